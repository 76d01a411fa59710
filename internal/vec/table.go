package vec

import (
	"github.com/seiryoku-go/seiryoku/board"
)

// Table holds, for each point, what a stone there adds to every point of the board.
type Table[T int32 | int64] struct {
	cells  []T
	starts []int32
	length int
}

// Row is as long as a padded board. Its padding holds junk.
func (t *Table[T]) Row(p board.Point) []T { return t.cells[t.starts[p]:][:t.length] }

func newWeightTable[T int32 | int64](size board.Size) *Table[T] {
	return &Table[T]{starts: make([]int32, size.Points()), length: Padded(size.Points())}
}

// Rows gives each point a row of its own, which fill finds zeroed.
func Rows[T int32 | int64](size board.Size, fill func(p board.Point, row []T)) *Table[T] {
	t := newWeightTable[T](size)
	t.cells = make([]T, len(t.starts)*t.length)
	for p := range board.Point(len(t.starts)) {
		t.starts[p] = int32(int(p) * t.length)
		fill(p, t.Row(p))
	}
	return t
}

// Strips is StripsBy for weights that depend on the squared distance alone.
func Strips[T int32 | int64](size board.Size, weight func(squared int) T) *Table[T] {
	return StripsBy(size, func(dx, dy int) T { return weight(dx*dx + dy*dy) })
}

// StripsBy is for weights that depend on the columns and rows between two points alone. The stones
// of a column share one strip of 2*height-1 rows, each reading it from its own offset. On 19x19 that
// takes 53 KB in place of 554 KB, and stays in cache.
func StripsBy[T int32 | int64](size board.Size, weight func(dx, dy int) T) *Table[T] {
	t, width, height := newWeightTable[T](size), size.Width, size.Height
	byStep := make([]T, size.Points())
	for i := range byStep {
		byStep[i] = weight(size.XY(board.Point(i)))
	}
	stripLength := (2*height - 1) * width
	t.cells = make([]T, 0, width*stripLength+t.length)
	for x := range width {
		for dy := 1 - height; dy < height; dy++ {
			for dx := -x; dx < width-x; dx++ {
				t.cells = append(t.cells, byStep[size.Point(max(dx, -dx), max(dy, -dy))])
			}
		}
		for y := range height {
			t.starts[size.Point(x, y)] = int32(x*stripLength + (height-1-y)*width)
		}
	}
	t.cells = t.cells[:cap(t.cells)]
	return t
}

// Layout gives all the weights, and where each point's row starts in them. The caller must not change them.
func (t *Table[T]) Layout() (cells []T, starts []int32) { return t.cells, t.starts }
