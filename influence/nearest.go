package influence

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// The nearest family gives each point the colour of the nearest other stone in reach, divided
// by its distance, and zero where both colours are equally near.
func init() {
	Register(Family{Name: "nearest", Parameters: []Parameter{radius}, New: func(s Spec) (Model, error) {
		tables := perSize(func(size board.Size) *vec.Table[int32] { return nearnessTable(size, s.Value(radius.Name)) })
		return modelFunc(func(size board.Size) Map {
			padded := vec.Padded(size.Points())
			return newLazyMap(size, &nearestMap{
				table:    tables(size),
				placed:   make([]board.Color, size.Points()),
				nearness: [2][]int32{make([]int32, padded), make([]int32, padded)},
				lead:     make([]int32, padded),
				signs:    make([]board.Color, padded),
			})
		}), nil
	}})
}

// beyondReach exceeds every squared distance on a board.
const beyondReach = 2 * board.MaxSide * board.MaxSide

// nearnessTable holds beyondReach less the squared distance, and 0 out of reach.
func nearnessTable(size board.Size, radius float64) *vec.Table[int32] {
	reach := reachOf(radius)
	return vec.Strips(size, func(squared int) int32 {
		if squared == 0 || squared > reach {
			return 0
		}
		return int32(beyondReach - squared)
	})
}

type nearestMap struct {
	table  *vec.Table[int32]
	placed []board.Color
	// nearness is that of each side's nearest stone among those placed.
	nearness [2][]int32
	lead     []int32
	signs    []board.Color
}

func (m *nearestMap) evaluate(stones []board.Color) {
	for p, color := range stones {
		if was := m.placed[p]; was != color && was != board.Empty {
			m.forget(was)
		}
	}
	for p, color := range stones {
		if m.placed[p] != color {
			m.placed[p] = color
			nearness := m.nearness[side(color)][:len(stones)]
			for q, near := range m.table.Row(board.Point(p))[:len(nearness)] {
				nearness[q] = max(nearness[q], near)
			}
		}
	}
}

// forget removes all stones of a colour, since a maximum cannot be undone for one.
func (m *nearestMap) forget(color board.Color) {
	clear(m.nearness[side(color)])
	for p, was := range m.placed {
		if was == color {
			m.placed[p] = board.Empty
		}
	}
}

func (m *nearestMap) Signs() []board.Color {
	copy(m.lead, m.nearness[side(board.Black)])
	vec.Sub(m.lead, m.nearness[side(board.White)])
	vec.Signs(m.signs, m.lead)
	return m.signs[:len(m.placed)]
}

func (m *nearestMap) Values(dst []float32) {
	for p, sign := range m.Signs() {
		squared := beyondReach - max(m.nearness[0][p], m.nearness[1][p])
		dst[p] = float32(float64(sign) / math.Sqrt(float64(squared)))
	}
}
