package influence

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// The nearest family gives each point the colour of the nearest other stone in reach, divided
// by its distance, and zero where both colours are equally near.
func init() {
	Register(Family{Name: "nearest", Parameters: []Parameter{radius}, New: func(s Spec) (Model, error) {
		rings := perSize(func(size board.Size) []ring { return ringsOf(size, reachOf(s.Value(radius.Name))) })
		return modelFunc(func(size board.Size) Map { return newLazyMap(size, &nearestMap{newFloatMap(size), rings(size)}) }), nil
	}})
}

// ring is the offsets at one distance. Each stands for its reflections in a row and in a column too.
type ring struct {
	offsets []offset
	value   float32
}

// ringsOf lists those within a squared distance, the nearest first.
func ringsOf(size board.Size, reach int) (rings []ring) {
	bySquare := map[int][]offset{}
	for p := range board.Point(size.Points()) {
		dx, dy := size.XY(p)
		if o := (offset{dx, dy}); p > 0 && o.squared() <= reach {
			bySquare[o.squared()] = append(bySquare[o.squared()], o)
		}
	}
	for _, squared := range slices.Sorted(maps.Keys(bySquare)) {
		rings = append(rings, ring{bySquare[squared], float32(1 / math.Sqrt(float64(squared)))})
	}
	return rings
}

// nearestMap widens the rings round all points of a row at once, with a bit for each. The tests have its plain twin.
type nearestMap struct {
	floatMap
	rings []ring
}

func (m *nearestMap) evaluate(stones []board.Color) {
	// A margin of empty rows lies above and below the board.
	const margin = board.MaxSide
	var black, white [3 * margin]uint32
	width := m.size.Width
	for y := range m.size.Height {
		var either, negative uint32
		for _, stone := range slices.Backward(stones[y*width:][:width]) {
			either, negative = either<<1|uint32(stone)&1, negative<<1|uint32(stone)>>31
		}
		black[margin+y], white[margin+y] = either&^negative, negative
	}
	clear(m.values)
	clear(m.signs)
	for y := range m.size.Height {
		values, signs := m.values[y*width:][:width], m.signs[y*width:][:width]
		open := uint32(1)<<width - 1
		for i := 0; open != 0 && i < len(m.rings); i++ {
			var nearBlack, nearWhite uint32
			for _, o := range m.rings[i].offsets {
				above, below, dx := margin+y-o.dy, margin+y+o.dy, o.dx&31
				b, w := black[above]|black[below], white[above]|white[below]
				nearBlack, nearWhite = nearBlack|b<<dx|b>>dx, nearWhite|w<<dx|w>>dx
			}
			for decided := open & (nearBlack ^ nearWhite); decided != 0; decided &= decided - 1 {
				x := bits.TrailingZeros32(decided)
				signs[x] = board.Color(nearBlack>>x&1)*2 - 1
				values[x] = float32(signs[x]) * m.rings[i].value
			}
			open &^= nearBlack | nearWhite
		}
	}
}
