package learned

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// chain is a set of connected stones.
type chain struct {
	color  float32
	stones []place
	// enemies lists touching stones, some more than once.
	liberties, enemies []cell
	// build is what the lines and the number of the stones add to their safety.
	build, smallness float32
	// safety runs from -maxSafety (dead) to maxSafety.
	safety float32
	group  *run
}

// chains is a position, taken apart. The next position keeps the chains that no change touches.
type chains struct {
	colors [cells]board.Color
	// signed, occupied and vacant are 0 on the border, for counting neighbours.
	signed, occupied, vacant [cells]int8
	all, spare               []*chain
	chainOf                  [cells]*chain
	// loose are the cells that may hold a stone of no chain.
	loose []cell
	// visitor is, for each cell, the value of grown when a chain last visited it.
	visitor [cells]int64
	grown   int64
}

// put changes a cell, and takes apart the chains on and beside it.
func (c *chains) put(at, stride cell, color board.Color) {
	at &= mask
	c.colors[at], c.loose = color, append(c.loose, at)
	c.signed[at], c.occupied[at], c.vacant[at] = int8(color), int8(color&1), int8(^color&1)
	for _, near := range [...]cell{at, at - stride, at - 1, at + 1, at + stride} {
		if touched := c.chainOf[near&mask]; touched != nil {
			for _, stone := range touched.stones {
				c.chainOf[stone.cell&mask], c.loose = nil, append(c.loose, stone.cell)
			}
			touched.stones, c.spare = touched.stones[:0], append(c.spare, touched)
		}
	}
}

// mend puts every loose stone in a chain again.
func (c *chains) mend(m *Model) {
	c.all = slices.DeleteFunc(c.all, func(old *chain) bool { return len(old.stones) == 0 })
	for _, at := range c.loose {
		if c.occupied[at&mask] == 0 || c.chainOf[at&mask] != nil {
			continue
		}
		if len(c.spare) == 0 {
			c.spare = append(c.spare, new(chain))
		}
		last := len(c.spare) - 1
		c.grow(c.spare[last], m, at&mask)
		c.all, c.spare = append(c.all, c.spare[last]), c.spare[:last]
	}
	c.loose = c.loose[:0]
}

// grow makes found the chain of the stone at start.
func (c *chains) grow(found *chain, m *Model, start cell) {
	c.grown++
	c.visitor[start] = c.grown
	color, lines := c.colors[start], fixed(0)
	stones, liberties, enemies := append(found.stones, m.placeOf[start]), found.liberties[:0], found.enemies[:0]
	for i := 0; i < len(stones); i++ {
		at := stones[i].cell
		c.chainOf[at&mask] = found
		lines += toFixed(m.params.Safety.Line[stones[i].line])
		for _, near := range [4]cell{at - m.stride, at - 1, at + 1, at + m.stride} {
			near &= mask
			if c.visitor[near] == c.grown {
				continue
			}
			switch c.colors[near] {
			case board.Empty:
				c.visitor[near], liberties = c.grown, append(liberties, near)
			case color:
				c.visitor[near], stones = c.grown, append(stones, m.placeOf[near])
			case -color:
				enemies = append(enemies, near)
			}
		}
	}
	smallness := 1 / float32(len(stones))
	*found = chain{
		color: float32(color), stones: stones, liberties: liberties, enemies: enemies,
		build: mul(toFloat(lines)+m.params.Safety.Smallness, smallness), smallness: smallness,
	}
}

// libertyClass indexes ByLiberties. Setup stones can have no liberty at all.
func (c *chain) libertyClass() int { return min(max(len(c.liberties), 1), len(ByLiberties{})) - 1 }
