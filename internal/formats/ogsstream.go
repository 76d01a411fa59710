package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// This file reads the JSON of the Online Go Server: one game, or any number with one on each line.

// isOGS tells OGS's games from other JSON by the keys in the start of a file. It parses nothing,
// so that a damaged game is still refused, and not skipped.
func isOGS(head []byte) bool {
	if marked := record.MarkedCharset(head); marked != nil {
		head = marked.Decode(head)
	}
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	ownKeys := []string{
		"black_player_id", "white_player_id", "initial_player", "free_handicap_placement", "gamedata", "original_sgf",
	}
	return slices.ContainsFunc(ownKeys, has) && (has("game_id") || has("komi")) ||
		has("moves") && has("width") && has("komi")
}

// ogsGames yields each game of a file, or the *record.Error that refuses it, and holds one game at a time.
// If source fails, its error comes last, and stands for a game that it cut short.
func ogsGames(o sgfio.Options, source io.Reader) iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		text := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
		s, decoder := splitter{lines: bufio.NewReader(text)}, record.NewDecoder(o.Encoding)
		for s.end == nil {
			d := record.Draft{Line: s.linesRead + 1, Encoding: record.UTF8.Name}
			part, size := s.next()
			if size > record.MaxGameSize {
				if !yield(nil, s.tooLarge(d)) {
					return
				}
				continue
			}
			if c, _ := decoder.Choose(part, part, nil, record.UTF8); c != record.UTF8 {
				part, d.Encoding = c.Decode(part), c.Name
			}
			if !readPart(d, part, s.failed(), yield) {
				return
			}
		}
		if s.failed() {
			yield(nil, s.end)
		}
	}
}

// splitter cuts a file before each line that starts with "{". A game on one line is then a part, and so is
// an indented one on many. A damaged game costs no more than its part.
type splitter struct {
	lines     *bufio.Reader
	linesRead int
	part      []byte
	// end is nil while there is more to read, and then io.EOF or the source's failure.
	end error
	// gaveUp says that the rest of the file was not read.
	gaveUp bool
}

func (s *splitter) failed() bool { return s.end != nil && !errors.Is(s.end, io.EOF) }

// next returns a part, which is valid until the next call, and its size. It keeps none that is past the limit.
func (s *splitter) next() (part []byte, size int) {
	const limitsSearched = 4
	s.part = s.part[:0]
	for {
		piece, err := s.lines.ReadSlice('\n')
		if size += len(piece); size <= record.MaxGameSize {
			s.part = append(s.part, piece...)
		}
		switch {
		case size > limitsSearched*record.MaxGameSize:
			s.end, s.gaveUp = io.EOF, true
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil:
			s.end = err
		default:
			s.linesRead++
			var first []byte
			if first, s.end = s.lines.Peek(1); s.end == nil && first[0] != '{' {
				continue
			}
		}
		return s.part, size
	}
}

func (s *splitter) tooLarge(d record.Draft) error {
	message := "a game, or text with no game, has more than %d MiB; put each game on a line of its own"
	if s.gaveUp {
		message += ": the rest of the file was not read"
	}
	return d.Errorf(record.ReasonTooLarge, message, record.MaxGameSize>>20)
}

// readPart yields the games of a part, which may also be a list of them, and reports whether to go on.
// Each game starts as a copy of blank.
func readPart(blank record.Draft, part []byte, isCut bool, yield func(*game.Game, error) bool) bool {
	for {
		rest := bytes.TrimLeft(part, "[], \t\r\n\uFEFF")
		if len(rest) == 0 {
			return true
		}
		blank.Line += bytes.Count(part[:len(part)-len(rest)], []byte("\n"))
		var found wrapped
		decoder := json.NewDecoder(bytes.NewReader(rest))
		err := decoder.Decode(&found)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return isCut || yield(nil, blank.Errorf(record.ReasonTruncated, "the game stops inside its JSON"))
		}
		if damage, ok := errors.AsType[*json.SyntaxError](err); ok {
			blank.Line += bytes.Count(rest[:min(max(int(damage.Offset)-1, 0), len(rest))], []byte("\n"))
			return yield(nil, blank.Errorf(record.ReasonSyntax,
				`the JSON is damaged (%v): nothing more was read up to a line that starts with "{"`, damage))
		}
		if !yield(found.read(blank, err)) {
			return false
		}
		blank.Line += bytes.Count(rest[:decoder.InputOffset()], []byte("\n"))
		part = rest[decoder.InputOffset():]
	}
}
