// Package sgfio reads the main lines of SGF records as archives really hold them:
// in legacy encodings, with loose syntax, and with komi, results and dates in many spellings.
//
// A record is read as it stands, repaired with a warning on the game, or refused with an
// [Error]. docs/reading.md lists the rules.
//
// The source follows a file's way. stream.go holds a window on it, which games.go cuts into trees.
// parse.go reads one tree's bytes with the help of scan.go, and recover.go says what broken syntax
// means. charset.go settles the encoding, and build.go turns the raw main line of tree.go into a game,
// allowing for the habits of the programs in writers.go.
package sgfio

import (
	"bytes"
	"iter"
	"sync"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// Options changes how files are read. The zero value is ready to use.
type Options struct {
	// Encoding names the encoding of text that has no usable CA and is not UTF-8, by a label
	// of the WHATWG Encoding Standard such as "gbk" or "shift_jis". If it is empty, the
	// encoding is detected, and the game gets the warning encoding_guessed.
	Encoding string
}

// Validate refuses an encoding that cannot be used.
func (o Options) Validate() error { return record.CheckEncoding(o.Encoding) }

// Games is [Options.Games] with the default options.
func Games(data []byte) iter.Seq2[*game.Game, error] { return Options{}.Games(data) }

// Games yields one pair for each game tree of a file, in order: a game, or an [*Error].
// A file with no game yields one error, and so does the rest of a file that passes
// MaxGames or MaxRefused. Games share no memory with data or with each other.
//
// Every point is on the board, but moves are not played: [game.Replay] finds a move
// on an occupied point.
//
// If the options are not valid, it yields only the error of [Options.Validate].
func (o Options) Games(data []byte) iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		if err := o.Validate(); err != nil {
			yield(nil, err)
			return
		}
		r := readers.Get().(*reader)
		defer r.release()
		r.reset(data, o, record.MaxGames)
		if c := r.findFileCharset(); c != nil {
			r.data = c.Decode(r.data)
		}
		r.begin()
		for !r.done {
			g, f := r.next()
			if !r.deliver(g, f, yield) {
				return
			}
		}
	}
}

// deliver yields a game or a fault, if there is either, and reports whether to go on.
func (r *reader) deliver(g *game.Game, f *fault, yield func(*game.Game, error) bool) bool {
	if f != nil {
		return yield(nil, r.locate(f))
	}
	return g == nil || yield(g, nil)
}

// readers keeps the parser's buffers from one file to the next.
var readers = sync.Pool{New: func() any { return new(reader) }}

// reader cuts a file into games.
type reader struct {
	parser
	// pos is where the last game ended, and nextTree is where the next one starts.
	pos, nextTree     int
	done              bool
	accepted, refused int
	mostGames         int
	// size is the bytes of the file so far, of which data may hold only the last.
	size    int
	decoder record.Decoder
	// decodedFrom is the file's charset if all of it was turned into UTF-8 first, which may have been guessed.
	decodedFrom *record.Charset
	guessed     bool
	// reread counts the bytes that were parsed in vain under a wrong encoding.
	reread int
	// linesBefore is the number of line breaks before the offset counted.
	linesBefore, counted int
	lineBreak            byte
}

func (r *reader) reset(data []byte, o Options, mostGames int) {
	*r = reader{parser: parser{tree: r.tree}, mostGames: mostGames, decoder: record.NewDecoder(o.Encoding)}
	r.data = data
}

// begin takes data for the start of the file, decoded if its encoding hides the syntax.
func (r *reader) begin() {
	r.lineBreak = '\n'
	head := r.data[:min(len(r.data), 4096)]
	if bytes.IndexByte(head, '\n') < 0 && bytes.IndexByte(head, '\r') >= 0 {
		r.lineBreak = '\r'
	}
	r.grew(len(r.data))
}

// grew takes note of bytes that were added to data.
func (r *reader) grew(added int) {
	r.size += added
	r.lookahead += 4 * added
	r.nextTree = r.findGame(r.pos)
}

func (r *reader) release() {
	r.data = nil
	r.tree.reset(0)
	readers.Put(r)
}

// next returns the next game or its fault, or neither at the end of the file.
func (r *reader) next() (g *game.Game, f *fault) {
	orphan := r.findOrphan(r.pos, r.nextTree)
	if orphan < 0 && r.nextTree == len(r.data) {
		r.done = true
		if r.accepted+r.refused == 0 {
			return nil, r.notSGF()
		}
		return nil, nil
	}
	f = r.passedLimit()
	if f != nil {
		r.done = true
		return nil, f
	}
	if orphan >= 0 {
		r.parse(orphan, nil) // This finds its end, so that its variations are not taken for games.
		r.pos, r.nextTree = r.tree.end, r.findGame(r.tree.end)
		f = faultf(record.ReasonSyntax, orphan, `a record stands outside any game tree: its opening "(;" is missing`)
	} else {
		g, f = r.readGame()
	}
	if f != nil {
		r.refused++
	} else {
		r.accepted++
	}
	return g, f
}

func (r *reader) notSGF() *fault {
	if text := bytes.TrimSpace(r.data); len(text) > 0 {
		return faultf(record.ReasonNotSGF, 0, "no SGF game in a file that starts with %v", record.Excerpt(text))
	}
	return faultf(record.ReasonNotSGF, 0, "the file is empty")
}

// passedLimit is the fault that ends a file with too many games or errors, or nil.
func (r *reader) passedLimit() *fault {
	const unread = "the rest of the file was not read"
	switch {
	case r.accepted+r.refused >= r.mostGames:
		return faultf(record.ReasonTooManyGames, r.nextTree, "more than %d games: %s; split it", r.mostGames, unread)
	case r.refused >= record.MaxRefused && r.refused > r.accepted:
		return faultf(record.ReasonTooManyErrors, r.nextTree, "%d games were refused: %s", r.refused, unread)
	case r.reread > 16*r.size+1<<20:
		return faultf(record.ReasonTooManyErrors, r.nextTree, "game after game has no clear end: %s", unread)
	}
	return nil
}

func (r *reader) readGame() (*game.Game, *fault) {
	text := r.parseInCharset(r.nextTree)
	r.pos, r.nextTree = r.tree.end, r.findGame(r.tree.end)
	if r.tree.fault != nil {
		return nil, r.tree.fault
	}
	if move := r.findMove(r.pos, r.nextTree); move >= 0 && r.findOrphan(r.pos, r.nextTree) < 0 {
		ignored := record.Excerpt(r.data[move:r.nextTree])
		r.tree.warnings.Add(record.WarnMovesAfterEnd, `ignored moves after the game's last ")": %v`, ignored)
	}
	if r.accepted+r.refused > 0 && r.tree.seen == 0 {
		r.tree.warnings.Add(record.WarnNoHeader, "this tree has no header, and may be a variation of the game before it")
	}
	return r.tree.build(text)
}

func (r *reader) locate(f *fault) *Error {
	return &Error{Reason: f.reason, Line: r.lineAt(f.offset), Message: f.message}
}

// lineAt counts lines from its last call on, so that many faults cost one pass.
func (r *reader) lineAt(offset int) int {
	if offset >= r.counted {
		r.linesBefore += bytes.Count(r.data[r.counted:offset], []byte{r.lineBreak})
	} else {
		r.linesBefore -= bytes.Count(r.data[offset:r.counted], []byte{r.lineBreak})
	}
	r.counted = offset
	return r.linesBefore + 1
}
