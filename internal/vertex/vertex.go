// Package vertex names points and colours as Go players and engines do: A1 is the bottom left.
package vertex

import (
	"errors"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// Columns has the letters of the columns, which skip I.
const Columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

// ErrSyntax is the error of Parse for a word that names no point of any board.
var ErrSyntax = errors.New("syntax error")

// Name gives a point such as "D4", or "pass".
func Name(size board.Size, p board.Point) string {
	if p == board.Pass {
		return "pass"
	}
	x, y := size.XY(p)
	return Columns[x:x+1] + strconv.Itoa(size.Height-y)
}

// Parse reads what Name writes, in either case. It fails with ErrSyntax or board.ErrOffBoard.
func Parse(size board.Size, word string) (board.Point, error) {
	word = strings.ToUpper(word)
	if word == "PASS" {
		return board.Pass, nil
	}
	if word == "" {
		return board.Pass, ErrSyntax
	}
	x := strings.IndexByte(Columns, word[0])
	row, err := strconv.ParseUint(word[1:], 10, 31)
	if x < 0 || err != nil {
		return board.Pass, ErrSyntax
	}
	if !size.Contains(x, size.Height-int(row)) {
		return board.Pass, board.ErrOffBoard
	}
	return size.Point(x, size.Height-int(row)), nil
}

// Letter is "B" for Black, and otherwise "W".
func Letter(color board.Color) string {
	if color == board.Black {
		return "B"
	}
	return "W"
}
