package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// arithmetic is the loops for one width of sum.
type arithmetic[T int32 | int64] struct {
	addRows   func(dst, weights []T, steps *vec.Steps)
	findSigns func(dst []board.Color, src []T)
	scale     func(dst []float32, src []T, units []float64)
}

var (
	narrow = arithmetic[int32]{vec.AddRows, vec.Signs, vec.Scale}
	// wide is for kernels whose weights span more than int32 can hold.
	wide = arithmetic[int64]{vec.AddWideRows, vec.WideSigns, scaleWide}
)

func scaleWide(dst []float32, src []int64, units []float64) {
	src, dst = src[:len(units)], dst[:len(units)]
	for p, unit := range units {
		dst[p] = float32(float64(src[p]) * unit)
	}
}

// sums is a map in fixed point. Its slices are padded for package vec.
type sums[T int32 | int64] struct {
	arithmetic[T]
	totals []T
	signs  []board.Color
	// units is the value of 1 at each point.
	units []float64
}

func newSums[T int32 | int64](loops arithmetic[T], units []float64) sums[T] {
	padded := vec.Padded(len(units))
	return sums[T]{loops, make([]T, padded), make([]board.Color, padded), units}
}

func uniformUnits(size board.Size, unit float64) []float64 {
	units := make([]float64, size.Points())
	for p := range units {
		units[p] = unit
	}
	return units
}

func (s *sums[T]) Reset() { clear(s.totals) }

func (s *sums[T]) Values(dst []float32) { s.scale(dst, s.totals, s.units) }

func (s *sums[T]) Signs() []board.Color {
	s.findSigns(s.signs, s.totals)
	return s.signs[:len(s.units)]
}

// tableMap adds up a row of weights for each stone, with vector instructions.
type tableMap[T int32 | int64] struct {
	sums[T]
	table *vec.Table[T]
	steps vec.Steps
}

// Weights lets a scorer follow a whole game without storing its maps.
func (m *tableMap[T]) Weights() *vec.Table[T] { return m.table }

func (m *tableMap[T]) Update(_ []board.Color, changes []board.Change) {
	cells, starts := m.table.Layout()
	m.steps.Reset()
	for _, change := range changes {
		m.steps.Add(starts[change.Point], int32(change.After-change.Before))
	}
	m.addRows(m.totals, cells, &m.steps)
}
