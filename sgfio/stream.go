package sgfio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// Stream is [Options.Games] for a file of any length, of which it holds a few MiB at a time.
// In place of MaxGames, it refuses a game of more than MaxGameSize bytes.
//
// If source fails, its error comes last, and stands for a game that it cut short.
func (o Options) Stream(source io.Reader) iter.Seq2[*game.Game, error] {
	return o.stream(source, windowSizes{step: 4 << 20, margin: 64 << 10, most: record.MaxGameSize})
}

// windowSizes are in bytes.
type windowSizes struct {
	// step is the least that is read at a time.
	step int
	// margin must follow the start of the next game, so that the window's end is not taken for the file's.
	margin int
	// most limits a game.
	most int
}

// window is a reader whose data slides over a file.
type window struct {
	reader
	windowSizes
	source io.Reader
	// end is nil while source has more, and then io.EOF or its failure.
	end error
}

func (o Options) stream(source io.Reader, sizes windowSizes) iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		if err := o.Validate(); err != nil {
			yield(nil, err)
			return
		}
		w := &window{windowSizes: sizes, source: source}
		w.open(o)
		for !w.done {
			g, f, fits := w.nextWhole()
			if !fits && !yield(nil, w.skipOversized()) {
				return
			}
			if !w.isCutByFailure(f) && !w.deliver(g, f, yield) {
				return
			}
		}
		if w.failed() {
			yield(nil, w.end)
		}
	}
}

// open settles the file's encoding by its first step.
func (w *window) open(o Options) {
	w.reset(nil, o, math.MaxInt)
	w.read(w.step)
	if c := w.findFileCharset(); c != nil {
		if w.end == nil {
			w.source = c.Encoding.NewDecoder().Reader(io.MultiReader(bytes.NewReader(w.data), w.source))
			w.data = nil
			w.read(w.step)
		} else {
			w.data = c.Decode(w.data)
		}
	}
	w.begin()
}

func (w *window) failed() bool { return w.end != nil && !errors.Is(w.end, io.EOF) }

func (w *window) isCutByFailure(f *fault) bool {
	isLast := f != nil && w.nextTree == len(w.data)
	return isLast && w.failed() && (f.reason == record.ReasonTruncated || f.reason == record.ReasonNotSGF)
}

// read adds count bytes to data, or all that are left. So the games do not depend on how source hands them out.
func (w *window) read(count int) {
	w.data = slices.Grow(w.data, count)
	for full := len(w.data) + count; len(w.data) < full && w.end == nil; {
		var n int
		n, w.end = w.source.Read(w.data[len(w.data):full])
		w.data = w.data[:len(w.data)+n]
	}
}

// slide drops what lies before pos, and reads on. It doubles the window for a long game.
func (w *window) slide() {
	dropped := max(w.pos-1, 0) // One byte stays, since a pos of 0 means the start of the file.
	w.lineAt(dropped)
	w.data = w.data[:copy(w.data, w.data[dropped:])]
	w.pos, w.counted = w.pos-dropped, 0
	kept := len(w.data)
	w.read(max(w.step, min(kept, w.most+w.margin-kept)))
	w.grew(len(w.data) - kept)
}

// nextWhole is next, tried again with more of the file for as long as the window's end may have decided it.
func (w *window) nextWhole() (g *game.Game, f *fault, fits bool) {
	for {
		before := w.reader
		w.lookedToEnd = false
		g, f = w.next()
		nearEnd := w.nextTree >= len(w.data)-w.margin
		isFull := len(w.data)-before.pos >= w.most+w.margin
		if w.end != nil || !nearEnd && (isFull || !w.lookedToEnd) {
			return g, f, true
		}
		// A whole game is not refused for what follows it.
		if isFull && before.pos < w.pos && w.pos < len(w.data)-w.margin {
			w.slide()
			return g, f, true
		}
		w.reader = before
		if isFull {
			return nil, nil, false
		}
		w.slide()
	}
}

// skipOversized refuses what fills the window, and goes on to the next game with a header if that is near.
func (w *window) skipOversized() *Error {
	const windowsSearched = 3
	start := w.nextTree
	if start >= len(w.data)-w.margin {
		start = w.pos
	}
	message := fmt.Sprintf("a game, or text with no game, has more than %d MiB", w.most>>20)
	refusal := w.locate(&fault{record.ReasonTooLarge, start, message})
	w.refused++
	w.pos = start + 1
	for limit := w.size + windowsSearched*w.most; !w.seekHeader(); w.slide() {
		if w.end != nil || w.size > limit {
			w.done = true
			refusal.Message += ": the rest of the file was not read"
			break
		}
	}
	return refusal
}

// seekHeader moves pos to the next tree that can only be a game's root, or else as far as it has searched.
func (w *window) seekHeader() bool {
	end := len(w.data)
	if w.end == nil {
		end -= w.margin
	}
	for tree := w.findTree(w.pos); tree < end; tree = w.findTree(tree + 1) {
		near := scanner{data: w.data[:min(tree+w.margin, len(w.data))]}
		if near.headerAt(tree+1)&(rootOnly|players) != 0 {
			w.pos, w.nextTree = tree, tree
			return true
		}
	}
	w.pos = max(w.pos, end)
	return false
}
