package predictor

import "github.com/seiryoku-go/seiryoku/board"

// chain is a set of connected stones. Its slices point into those of chains.
type chain struct {
	color float32
	// enemies lists touching stones, some more than once.
	stones, liberties, enemies []cell
	// safety runs from -maxSafety (dead) to maxSafety.
	safety float32
}

// chains is a position, taken apart.
type chains struct {
	colors [cells]board.Color
	// signed, occupied and vacant are 0 on the border, for counting neighbours.
	signed, occupied, vacant [cells]int8
	empty                    []place
	all                      []chain
	// visitor is one more than the index of the last chain to visit a cell.
	visitor                    [cells]int16
	stones, liberties, enemies [4 * cells]cell
}

func (c *chains) load(m *Model, position []board.Color) {
	empty, count := append(c.empty[:0], m.places...), 0
	for p, color := range position[:len(m.places)] {
		at := m.places[p].cell & mask
		c.colors[at], c.visitor[at] = color, 0
		c.signed[at], c.occupied[at], c.vacant[at] = int8(color), int8(color&1), int8(^color&1)
		empty[count] = m.places[p]
		count += int(^color & 1)
	}
	c.empty, c.all = empty[:count], c.all[:0]
	stones, liberties, enemies := c.stones[:0], c.liberties[:0], c.enemies[:0]
	for p, color := range position[:len(m.places)] {
		if start := m.places[p].cell; color != board.Empty && c.visitor[start&mask] == 0 {
			found := chain{color: float32(color), stones: append(stones, start), liberties: liberties, enemies: enemies}
			c.grow(&found, m.stride)
			c.all = append(c.all, found)
			stones, liberties, enemies = unused(found.stones), unused(found.liberties), unused(found.enemies)
		}
	}
}

func unused(list []cell) []cell { return list[len(list):] }

// grow completes a chain from its first stone.
func (c *chains) grow(found *chain, stride cell) {
	visitor, color := int16(len(c.all)+1), c.colors[found.stones[0]&mask]
	c.visitor[found.stones[0]&mask] = visitor
	for i := 0; i < len(found.stones); i++ {
		at := found.stones[i]
		for _, near := range [4]cell{at - stride, at - 1, at + 1, at + stride} {
			near &= mask
			if c.visitor[near] == visitor {
				continue
			}
			switch c.colors[near] {
			case board.Empty:
				c.visitor[near], found.liberties = visitor, append(found.liberties, near)
			case color:
				c.visitor[near], found.stones = visitor, append(found.stones, near)
			case -color:
				found.enemies = append(found.enemies, near)
			}
		}
	}
}

// libertyClass indexes ByLiberties. Setup stones can have no liberty at all.
func (c *chain) libertyClass() int { return min(max(len(c.liberties), 1), len(ByLiberties{})) - 1 }
