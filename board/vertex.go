package board

import (
	"errors"
	"strconv"
	"strings"
)

// VertexColumns has the letters of the columns, which skip I.
const VertexColumns = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

// ErrVertex is the error of ParseVertex for a word that names no point of any board.
var ErrVertex = errors.New("syntax error")

// VertexName gives a point such as "D4", or "pass".
func VertexName(size Size, p Point) string {
	if p == Pass {
		return "pass"
	}
	x, y := size.XY(p)
	return VertexColumns[x:x+1] + strconv.Itoa(size.Height-y)
}

// ParseVertex reads what VertexName writes, in either case. It fails with ErrVertex or ErrOffBoard.
func ParseVertex(size Size, word string) (Point, error) {
	word = strings.ToUpper(word)
	if word == "PASS" {
		return Pass, nil
	}
	if word == "" {
		return Pass, ErrVertex
	}
	x := strings.IndexByte(VertexColumns, word[0])
	row, err := strconv.ParseUint(word[1:], 10, 31)
	if x < 0 || err != nil {
		return Pass, ErrVertex
	}
	if !size.Contains(x, size.Height-int(row)) {
		return Pass, ErrOffBoard
	}
	return size.Point(x, size.Height-int(row)), nil
}

// ColorLetter is "B" for Black, and otherwise "W".
func ColorLetter(color Color) string {
	if color == Black {
		return "B"
	}
	return "W"
}
