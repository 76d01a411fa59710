package formats

import (
	"iter"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// This file reads the records of the Tygem server. The format has no published specification.
//
// A header of lines like `\[KEY=value\]` stands between `\HS` and `\HE`, and the moves between `\GS` and `\GE`.
// What follows is commentary, whose moves are not the game's.

// gibGames yields each game of a file, or the *record.Error that refuses it.
func gibGames(o sgfio.Options, data []byte) iter.Seq2[*game.Game, error] {
	return record.Decode(data, o.Encoding, nil, nil).Games(`\HS`, readGIB)
}

func readGIB(file record.File) (*game.Game, error) {
	d, lines := file.Draft()
	d.Habits = record.FixesSmallBoards
	values, inMoves := gibHeader{}, false
	for line := range lines {
		var err error
		switch {
		case line == `\GS`:
			inMoves, err = true, values.readHeader(d)
		case !inMoves:
			values.add(line)
		case strings.HasPrefix(line, `\GE`):
			d.CheckCount(values["TCNT"])
			return d.Finish(record.Usual, record.Turned), nil
		default:
			err = obey(d, line)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, d.Errorf(record.ReasonTruncated, `the game stops before its \GE, after move %d`, len(d.Game.Moves))
}

// obey carries out a line of the moves.
func obey(d *record.Draft, line string) error {
	const mostWords = 6
	var words [mostWords]string
	count := 0
	for word := range strings.FieldsSeq(line) {
		if count == mostWords {
			break
		}
		words[count] = word
		count++
	}
	switch command := words[0]; command {
	case "INI": // "INI 0 1 handicap"
		d.SetHandicap(words[3])
	case "STO": // "STO 0 number colour x y"
		color, isColor := colorByNumber[words[3]]
		x, errX := strconv.Atoi(words[4])
		y, errY := strconv.Atoi(words[5])
		if !isColor || errX != nil || errY != nil {
			return d.DamagedMove(line)
		}
		return d.Play(color, x, y)
	case "SKI":
		return d.Pass(turn(&d.Game))
	case "WIT":
		d.Warnings.Add(record.WarnMoveUndone, "took back move %d, for an undo in the record", len(d.Game.Moves))
		d.Game.Moves = d.Game.Moves[:max(len(d.Game.Moves)-1, 0)]
	case "", "SUR", "REM", "DSC": // A resignation, the removal of a dead stone and a disconnection are no moves.
	default:
		if _, err := strconv.Atoi(command); err != nil { // The moves start with two lines of numbers.
			d.Warnings.Add(record.WarnStrayText, "ignored a line among the moves: %v", record.Excerpt(line))
		}
	}
	return nil
}

// colorByNumber is the same in GIB and on OGS.
var colorByNumber = map[string]board.Color{"1": board.Black, "2": board.White}

// turn is the player to move.
func turn(g *game.Game) board.Color {
	switch {
	case len(g.Moves) > 0:
		return -g.Moves[len(g.Moves)-1].Color
	case g.Handicap > 0:
		return board.White
	}
	return board.Black
}
