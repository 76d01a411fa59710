package ownership

import "github.com/seiryoku-go/seiryoku/board"

const mostBlocks = board.MaxSide * board.MaxSide

// blocks splits a position into its chains and its connected vacant areas. A board has a third as many blocks
// as spots, so many guesses at the dead stones can be tried on them.
type blocks struct {
	position *grid
	list     []block
	// of is the index of each spot's block.
	of [spots]uint16
	// contacts has each pair of blocks that touch, once.
	contacts [][2]uint16
	// pinched lists the spots that stones on their diagonals may turn into false eyes.
	pinched []spot
}

type block struct {
	shade shade
	size  int
	first spot
}

func (b *blocks) load(g *grid) {
	b.position, b.list, b.contacts, b.pinched = g, b.list[:0], b.contacts[:0], b.pinched[:0]
	var seen spotSet
	var buffer [spots]spot
	// lastContact holds, for each block, one more than the index of the last block that was found to touch it.
	var lastContact [mostBlocks]uint16
	for p := g.first; p < g.end; p++ {
		if seen[p] || g.at(p) == border {
			continue
		}
		index, shade := uint16(len(b.list)), g.at(p)
		members := append(buffer[:0], p)
		seen[p] = true
		for i := 0; i < len(members); i++ {
			q := members[i]
			b.of[q&mask] = index
			for _, step := range &g.steps {
				switch r := (q + step) & mask; {
				case g.at(r) == shade && !seen[r]:
					seen[r], members = true, append(members, r)
				case g.at(r) != shade && seen[r] && lastContact[b.of[r]] != index+1:
					lastContact[b.of[r]] = index + 1
					b.contacts = append(b.contacts, [2]uint16{b.of[r], index})
				}
			}
		}
		b.list = append(b.list, block{shade, len(members), p})
		// A larger chain is no throw-in, and cannot be all that falsifies an eye.
		for _, q := range members {
			if (shade == vacant || len(members) <= 2) && (g.mayBeFalse(q, black) || g.mayBeFalse(q, white)) {
				b.pinched = append(b.pinched, q)
			}
		}
	}
}

// diagonalStones finds the player's stones on the diagonals of p.
func (g *grid) diagonalStones(p spot, player shade) compass { return g.roundWith(p, player) &^ sides }

// mayBeFalse reports enough of the enemy's stones on the diagonals of p to make an eye there false.
func (g *grid) mayBeFalse(p spot, enemy shade) bool {
	return g.falsifies(p, g.diagonalStones(p, enemy))
}

func (g *grid) falsifies(p spot, diagonals compass) bool {
	return diagonals.several() || diagonals != 0 && g.touches(p, border)
}

// partition puts blocks into disjoint sets. Each entry is one more than the block's parent, or 0 for a root.
type partition [mostBlocks]uint16

func (p *partition) root(i uint16) uint16 {
	root := i
	for p[root] != 0 {
		root = p[root] - 1
	}
	if root != i {
		p[i] = root + 1
	}
	return root
}

func (p *partition) join(a, b uint16) {
	if a, b = p.root(a), p.root(b); a != b {
		p[max(a, b)] = min(a, b) + 1
	}
}
