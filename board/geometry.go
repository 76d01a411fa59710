package board

import "fmt"

// MaxSide is the longest side of a supported board.
const MaxSide = 25 // Limit: Points on a side of the board

// Color is a stone or an owner. Positive always means Black.
type Color int8

// The three states of a point. Negating a Color gives the opponent.
const (
	White Color = -1
	Empty Color = 0
	Black Color = 1
)

// Point is y*width + x, counted from the top left as in SGF.
type Point int16

// Pass is the Point of a move that places no stone.
const Pass Point = -1

// Size is a board's number of columns and rows.
type Size struct {
	Width, Height int
}

// Validate reports a side that is not between 1 and MaxSide.
func (s Size) Validate() error {
	if s.Width < 1 || s.Height < 1 || s.Width > MaxSide || s.Height > MaxSide {
		return fmt.Errorf("board size %v is not between 1x1 and %dx%d", s, MaxSide, MaxSide)
	}
	return nil
}

// String gives columns then rows, as in "19x19".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Points is the number of points on the board.
func (s Size) Points() int { return s.Width * s.Height }

// Point is the point in column x and row y, both from 0.
func (s Size) Point(x, y int) Point { return Point(y*s.Width + x) }

// XY is the column and row of p, both from 0.
func (s Size) XY(p Point) (x, y int) {
	return int(int32(p) % int32(s.Width)), int(int32(p) / int32(s.Width))
}

// Contains reports whether column x and row y lie on the board.
func (s Size) Contains(x, y int) bool { return x >= 0 && y >= 0 && x < s.Width && y < s.Height }

// Line is 1 for a point on the edge, 2 for the next ring, and so on.
func (s Size) Line(p Point) int {
	x, y := s.XY(p)
	return 1 + min(x, y, s.Width-1-x, s.Height-1-y)
}

// Lines is the highest Line on the board.
func (s Size) Lines() int { return (min(s.Width, s.Height) + 1) / 2 }

// Symmetry is a rotation or reflection, from 0 (the identity) to Symmetries-1.
type Symmetry int

// Symmetries is the number of rotations and reflections of a board.
const Symmetries Symmetry = 8

const (
	flipColumns Symmetry = 1 << iota
	flipRows
	transpose
)

// Size is the size of the transformed board: a rectangle may swap its sides.
func (t Symmetry) Size(s Size) Size {
	if t&transpose != 0 {
		return Size{Width: s.Height, Height: s.Width}
	}
	return s
}

// Point carries p on a board of size s to the transformed board. Pass stays Pass.
func (t Symmetry) Point(s Size, p Point) Point {
	if p == Pass || t == 0 {
		return p
	}
	x, y := s.XY(p)
	if t&flipColumns != 0 {
		x = s.Width - 1 - x
	}
	if t&flipRows != 0 {
		y = s.Height - 1 - y
	}
	if t&transpose != 0 {
		x, y = y, x
	}
	return t.Size(s).Point(x, y)
}
