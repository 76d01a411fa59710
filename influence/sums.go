package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
	"github.com/seiryoku-go/seiryoku/internal/weights"
)

// arithmetic is the loops for one width of sum.
type arithmetic[T int32 | int64] struct {
	add, sub  func(dst, src []T)
	addScaled func(dst, src []T, factor int32)
	findSigns func(dst []board.Color, src []T)
}

var (
	narrow = arithmetic[int32]{vec.Add, vec.Sub, vec.AddScaled, vec.Signs}
	// wide is for kernels whose weights span more than int32 can hold.
	wide = arithmetic[int64]{vec.AddWide, vec.SubWide, addScaledWide, wideSigns}
)

func addScaledWide(dst, src []int64, factor int32) {
	for i, weight := range src[:len(dst)] {
		dst[i] += int64(factor) * weight
	}
}

func wideSigns(dst []board.Color, src []int64) {
	for p, total := range src[:len(dst)] {
		dst[p] = board.Color(total>>63 - -total>>63)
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

func (s *sums[T]) Values(dst []float32) {
	totals, dst := s.totals[:len(s.units)], dst[:len(s.units)]
	for p, unit := range s.units {
		dst[p] = float32(float64(totals[p]) * unit)
	}
}

func (s *sums[T]) Signs() []board.Color {
	s.findSigns(s.signs, s.totals)
	return s.signs[:len(s.units)]
}

// tableMap adds up a row of weights for each stone, with vector instructions.
type tableMap[T int32 | int64] struct {
	sums[T]
	table *weights.Table[T]
}

// Weights lets a scorer follow a whole game without storing its maps.
func (m *tableMap[T]) Weights() *weights.Table[T] { return m.table }

func (m *tableMap[T]) Update(_ []board.Color, changes []board.Change) {
	for _, change := range changes {
		m.charge(change.Point, int32(change.After-change.Before))
	}
}

func (m *tableMap[T]) charge(p board.Point, amount int32) {
	switch row := m.table.Row(p); amount {
	case 1:
		m.add(m.totals, row)
	case -1:
		m.sub(m.totals, row)
	default:
		m.addScaled(m.totals, row, amount)
	}
}
