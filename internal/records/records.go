// Package records is the one way from paths to games. It numbers the files that package corpus finds,
// and has package sgfio read them.
package records

import (
	"errors"
	"fmt"
	"iter"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/corpus"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// The reasons for refusing a game that was read well enough.
const (
	ReasonOccupied = "occupied_point"
	ReasonInternal = "internal_error"
)

// IndexBits is the number of low bits of a game_id that hold the game's index in its file.
const IndexBits = 20

// Item is one game tree of a file: a Game, or the Err that refuses it.
type Item struct {
	ID     int64
	Source string
	Game   *game.Game
	Err    error
}

// Index is the item's place in its file, from 0.
func (item Item) Index() int32 { return int32(item.ID & (1<<IndexBits - 1)) }

// Play loads the item's game into a replay. It fails if the item is refused, or a move cannot be played.
func (item Item) Play(replay *game.Replay) error {
	if item.Err != nil {
		return item.Err
	}
	err := replay.Load(item.Game)
	if failed, ok := errors.AsType[*game.MoveError](err); ok { // Name the point as the record spells it.
		move := item.Game.Moves[failed.Move-1]
		x, y := item.Game.Size.XY(move.Point)
		message := fmt.Sprintf("move %d, %c[%c%c]: %v", failed.Move, "W B"[move.Color+1], 'a'+x, 'a'+y, failed.Err)
		return &corpus.Error{Reason: ReasonOccupied, Message: message}
	}
	return err
}

// Reason is the stable code of an error that refuses a game.
func Reason(err error) string {
	if refused, ok := errors.AsType[*sgfio.Error](err); ok {
		return refused.Reason
	}
	if refused, ok := errors.AsType[*corpus.Error](err); ok {
		return refused.Reason
	}
	return ReasonInternal
}

// Items yields every game tree of the inputs, in order of game_id.
func (in Inputs) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for f := range in.Files(Place{}) {
			if f.Skipped {
				continue
			}
			for item := range f.Read().Items() {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// Place is a file on disk to start from, so that those before it need not be opened.
type Place struct {
	// Source counts the records and archives on disk before it, and SourceFirstFile the record files in them.
	Source          int64 `json:"source"`
	SourceFirstFile int64 `json:"source_first_file"`
}

// File is an entry of the inputs and its place among them.
type File struct {
	corpus.Entry
	Place
	// Number counts the record files before it.
	Number int64
	// Bytes is its share of the inputs on disk.
	Bytes   int64
	options sgfio.Options
}

// Files yields every entry from a place on. It is for callers that read on one goroutine and parse on others.
func (in Inputs) Files(from Place) iter.Seq[File] {
	return func(yield func(File) bool) {
		f := File{Number: from.SourceFirstFile, options: in.Options}
		for source := range in.sources(in.Paths) {
			if f.Source >= from.Source && !f.walk(source, yield) {
				return
			}
			if !source.IsSkipped() {
				f.Source++
			}
		}
	}
}

// walk makes f each entry of a source in turn, and reports whether to go on.
func (f *File) walk(source corpus.Source, yield func(File) bool) bool {
	f.SourceFirstFile = f.Number
	var offset int64
	for f.Entry = range source.Entries() {
		f.Bytes = max(f.Offset-offset, 0)
		offset += f.Bytes
		if !yield(*f) {
			return false
		}
		if !f.Skipped {
			f.Number++
		}
	}
	return true
}

// Record is a record file, read. A file that ends early has both data and an error.
type Record struct {
	File
	Data []byte
	err  error
}

// Read must be called before the iteration that gave f goes on.
func (f File) Read() Record {
	data, err := f.Entry.Read()
	return Record{f, data, err}
}

// Items yields each game tree, and then the file's own error if it has one.
func (r Record) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		id := r.Number << IndexBits
		if r.err == nil || len(r.Data) > 0 {
			for g, err := range r.options.Games(r.Data) {
				if r.err != nil && (Reason(err) == sgfio.ReasonTruncated || Reason(err) == sgfio.ReasonNotSGF) {
					continue // The file's error is the true cause of a game cut short.
				}
				if !yield(Item{id, r.Name, g, err}) {
					return
				}
				id++
			}
		}
		if r.err != nil {
			yield(Item{ID: id, Source: r.Name, Err: r.err})
		}
	}
}
