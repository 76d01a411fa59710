package record

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// Draft is a game while its record is being read. Set its size before any stone.
type Draft struct {
	Game     game.Game
	Warnings Warnings
	Habits   Habits
	// Line is the line of the file that an error names, from 1.
	Line int
	// Encoding is the name of the one that the text was read in.
	Encoding string
	// lastNumber is that of the last move given to CheckNumber.
	lastNumber int
}

// Errorf is the *Error that refuses the game.
func (d *Draft) Errorf(reason, format string, args ...any) error {
	return &Error{Reason: reason, Line: d.Line, Message: fmt.Sprintf(format, args...)}
}

// Text makes a value of the header one line of at most MaxText bytes. A warning names the field.
func (d *Draft) Text(field, value string) string {
	value = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u00A0' {
			return ' '
		}
		return r
	}, value)
	return Text(field, value, d.Encoding, &d.Warnings)
}

// SetSize takes the board's sides as the record spells them.
func (d *Draft) SetSize(width, height string) error {
	// What is no number gives a side that is not valid.
	d.Game.Size.Width, _ = strconv.Atoi(width)
	d.Game.Size.Height, _ = strconv.Atoi(height)
	if d.Game.Size.Validate() != nil {
		return d.Errorf(ReasonBoardSize, "the board is %v by %v, and a side must be from 1 to %d",
			Excerpt(width), Excerpt(height), board.MaxSide)
	}
	return nil
}

// SetResult reads a result in any spelling that SGF records have.
func (d *Draft) SetResult(text string) {
	d.Game.Result = Result(d.Text("the result", text), d.Game.Rules, d.Habits, &d.Warnings)
}

// SetKomi reads a komi, and must follow SetResult.
func (d *Draft) SetKomi(text string) {
	d.Game.Komi, d.Game.HasKomi = Komi(d.Text("the komi", text), &d.Game, d.Habits, &d.Warnings)
}

// SetDate reads a date in any spelling that SGF records have.
func (d *Draft) SetDate(text string) {
	d.Game.Date, d.Game.Year = Date(d.Text("the date", text), &d.Warnings)
}

// SetHandicap reads a number of stones, once the game has its size and rules.
func (d *Draft) SetHandicap(text string) {
	d.Game.Handicap = Handicap(d.Text("the handicap", text), &d.Game, d.Habits, &d.Warnings)
}

// Place sets a stone after the moves so far. Columns and rows count from 0 at the top left.
func (d *Draft) Place(color board.Color, x, y int) error {
	g := &d.Game
	if !g.Size.Contains(x, y) {
		return d.Errorf(ReasonOffBoard, "a setup stone is off the %v board", g.Size)
	}
	if len(g.Setup) == MaxSetup {
		return d.Errorf(ReasonTooMuchSetup, "the game sets more than %d points", MaxSetup)
	}
	g.Setup = append(g.Setup, game.Placement{AfterMove: len(g.Moves), Color: color, Point: g.Size.Point(x, y)})
	return nil
}

// Play adds a move. Columns and rows count from 0 at the top left.
func (d *Draft) Play(color board.Color, x, y int) error {
	if !d.Game.Size.Contains(x, y) {
		return d.Errorf(ReasonOffBoard, "move %d is off the %v board", len(d.Game.Moves)+1, d.Game.Size)
	}
	return d.add(game.Move{Color: color, Point: d.Game.Size.Point(x, y)})
}

// Pass adds a pass.
func (d *Draft) Pass(color board.Color) error {
	return d.add(game.Move{Color: color, Point: board.Pass})
}

func (d *Draft) add(move game.Move) error {
	if len(d.Game.Moves) == MaxMoves {
		return d.TooManyMoves()
	}
	d.Game.Moves = append(d.Game.Moves, move)
	return nil
}

// TooManyMoves refuses a game that is past MaxMoves.
func (d *Draft) TooManyMoves() error {
	return d.Errorf(ReasonTooManyMoves, "the game has more than %d moves", MaxMoves)
}

// DamagedMove refuses a game whose next move cannot be read.
func (d *Draft) DamagedMove(text string) error {
	return d.Errorf(ReasonSyntax, "move %d is damaged: %v", len(d.Game.Moves)+1, Excerpt(text))
}

// CheckNumber takes the number, from 1, that the record gives its next move. Numbers must rise.
func (d *Draft) CheckNumber(number int) error {
	if number <= d.lastNumber {
		return d.Errorf(ReasonSyntax, "the move numbered %d follows move %d", number, d.lastNumber)
	}
	if number > d.lastNumber+1 {
		d.Warnings.Add(game.MovesMissing, "the move numbered %d follows move %d", number, d.lastNumber)
	}
	d.lastNumber = number
	return nil
}

// CheckCount warns if the header counts more moves than were read.
func (d *Draft) CheckCount(text string) {
	if count, err := strconv.Atoi(text); err == nil && count > len(d.Game.Moves) {
		d.Warnings.Add(game.MovesMissing, "the header counts %d moves, but the record has %d", count, len(d.Game.Moves))
	}
}

// Finish gives the game. The layouts are those that unlisted handicap stones may have, the likeliest first.
func (d *Draft) Finish(layouts ...Layout) *game.Game {
	SettleHandicap(&d.Game, d.Habits, &d.Warnings, layouts...)
	g := d.Game
	g.Warnings = d.Warnings
	return &g
}

// SetMarks takes the marked owner of each point.
func SetMarks(g *game.Game, owners []board.Color) {
	for p, owner := range owners {
		switch owner {
		case board.Black:
			g.BlackMarks = append(g.BlackMarks, board.Point(p))
		case board.White:
			g.WhiteMarks = append(g.WhiteMarks, board.Point(p))
		}
	}
}
