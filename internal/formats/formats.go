// Package formats has the table from a file's suffix to its reader, and the readers of GIB, NGF, UGF and OGS's JSON.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// games yields each game of a file, or the error that refuses it.
type games = iter.Seq2[*game.Game, error]

// Format reads one kind of record file. Games and Stream keep the contracts of their namesakes in package sgfio,
// given options that are valid.
type Format struct {
	Games  func(o sgfio.Options, data []byte) games
	Stream func(o sgfio.Options, source io.Reader) games
	// Recognizes is nil unless the suffix also serves for files that hold no games.
	// It tells them apart by their first HeadSize bytes.
	Recognizes func(head []byte) bool
}

// HeadSize is how many bytes Recognizes needs.
const HeadSize = 64 << 10

var (
	// SGF is also the format of a file whose name tells nothing.
	SGF = &Format{Games: sgfio.Options.Games, Stream: sgfio.Options.Stream}

	tygem    = heldWhole(gibGames)
	wbaduk   = heldWhole(ngfGames)
	pandanet = heldWhole(ugfGames)
	onlineGo = &Format{
		Games: func(o sgfio.Options, data []byte) games {
			return limited(ogsGames(o, bytes.NewReader(data)), record.MaxGames)
		},
		Stream: func(o sgfio.Options, source io.Reader) games {
			return limited(ogsGames(o, source), math.MaxInt)
		},
		Recognizes: isOGS,
	}
)

var bySuffix = map[string]*Format{
	".sgf": SGF, ".sgfs": SGF, ".mgt": SGF,
	".gib": tygem,
	".ngf": wbaduk,
	".ugf": pandanet, ".ugi": pandanet,
	".json": onlineGo, ".jsonl": onlineGo, ".ndjson": onlineGo,
}

// Of is the format that the last suffix of a name says, in any letter case, or nil.
func Of(name string) *Format {
	return bySuffix[strings.ToLower(name[max(strings.LastIndexByte(name, '.'), 0):])]
}

// heldWhole is a format whose files hold a game or a few, and so need no streaming.
func heldWhole(read func(sgfio.Options, []byte) games) *Format {
	fromData := func(o sgfio.Options, data []byte) games {
		// An editor may have saved SGF under the file's old name.
		if bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("(;")) {
			return o.Games(data)
		}
		return limited(read(o, data), record.MaxGames)
	}
	fromSource := func(o sgfio.Options, source io.Reader) games {
		data, err := io.ReadAll(io.LimitReader(source, record.MaxGameSize+1))
		if len(data) > record.MaxGameSize {
			message := fmt.Sprintf("the file has more than %d MiB, and was not read", record.MaxGameSize>>20)
			err = &record.Error{Reason: record.ReasonTooLarge, Line: 1, Message: message}
		}
		if err != nil {
			return func(yield func(*game.Game, error) bool) { yield(nil, err) }
		}
		return fromData(o, data)
	}
	return &Format{Games: fromData, Stream: fromSource}
}

// limited ends a file that has too many games or errors, as package sgfio does.
func limited(all games, mostGames int) games {
	return func(yield func(*game.Game, error) bool) {
		accepted, refused, line := 0, 0, 1
		end := func(reason, format string, count int) {
			message := fmt.Sprintf(format+": the rest of the file was not read", count)
			yield(nil, &record.Error{Reason: reason, Line: line, Message: message})
		}
		for g, err := range all {
			if refusal, ok := errors.AsType[*record.Error](err); ok {
				line = refusal.Line
			}
			switch {
			case accepted+refused >= mostGames:
				end(record.ReasonTooManyGames, "more than %d games", mostGames)
				return
			case refused >= record.MaxRefused && refused > accepted:
				end(record.ReasonTooManyErrors, "%d games were refused", refused)
				return
			case !yield(g, err):
				return
			case err != nil:
				refused++
			default:
				accepted++
			}
		}
	}
}
