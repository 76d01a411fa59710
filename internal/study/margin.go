package study

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// bin is a float32 rounded to the upper half of its bits, which keeps 8 significant ones.
type bin = uint16

// negative is the sign of a bin.
const negative = 1 << 15

func valueOf(b bin) float64 {
	return min(max(float64(math.Float32frombits(uint32(b)<<16)), -math.MaxFloat32), math.MaxFloat32)
}

// Margin is a model's value at a scored point, times the sign of the point's owner. It is the bin
// of that, followed by a bit that is set if the owner is White. Every measure of values starts from it.
type Margin uint32

func (m Margin) bin() bin { return bin(m >> 1) }

// marginsOf fills dst with those of some points.
func marginsOf(dst []Margin, values []float32, owners []board.Color, points *vec.Set) []Margin {
	const sign, half = 1 << 31, 1 << 15
	dst, owners = dst[:0], owners[:len(values)]
	for p := range points.All {
		white := uint32(owners[p]) & sign // White is -1.
		dst = append(dst, Margin((math.Float32bits(values[p])^white+half)>>16<<1|white>>31))
	}
	return dst
}

// combs divides a board's points into so many sets, by turns.
func combs(size board.Size, step int) []vec.Set {
	sets := make([]vec.Set, step)
	for p := range size.Points() {
		sets[p%step].Add(p)
	}
	return sets
}

// Shortfall adds up the sizes of the margins that are negative.
func Shortfall(margins []Margin) float64 {
	size := func(m Margin) float32 { return math.Float32frombits(uint32(m) >> 1 << 17 >> 1 & -(uint32(m) >> 16)) }
	var even, odd float32 // Two sums need not wait for each other.
	for ; len(margins) >= 2; margins = margins[2:] {
		even, odd = even+size(margins[0]), odd+size(margins[1])
	}
	for _, m := range margins {
		even += size(m)
	}
	return float64(even) + float64(odd)
}
