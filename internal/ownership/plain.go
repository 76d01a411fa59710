package ownership

import "github.com/seiryoku-go/seiryoku/board"

// With roomPerStray more points for each, plain territory may hold mostStrays enemy stones, too few to live.
const roomPerStray, mostStrays = 4, 4

// plainRoom is the size from which an empty area, walled by one player, is territory without any playout.
func plainRoom(size board.Size) int { return min(max(size.Width, size.Height, 7)+1, 16) }

// plainOwners gives an owner to what needs no playouts: plain territory, and the chains that touch it.
func (g *grid) plainOwners() *ownerMap {
	var owners ownerMap
	if !g.hasWalls() {
		return &owners
	}
	var buffer [spots]spot
	for player := black; player <= white; player++ {
		var seen spotSet
		for p := g.first; p < g.end; p++ {
			if g.at(p) != vacant || seen[p] {
				continue
			}
			area := g.flood(buffer[:0], p, &seen, func(q spot) bool { return g.at(q) != player })
			strays := len(area) - g.vacanciesIn(area)
			if strays <= mostStrays && len(area) >= plainRoom(g.size)+roomPerStray*strays {
				g.claim(&owners, area, player)
			}
		}
	}
	return &owners
}

// claim gives the player an area, and the chains that have a liberty in it.
func (g *grid) claim(owners *ownerMap, area []spot, player shade) {
	for _, p := range area {
		owners[p] = player
		if g.at(p) != vacant {
			continue
		}
		for _, q := range g.beside(p) {
			for ; g.at(q) == player && owners[q] != player; q = g.next(q) {
				owners[q] = player
			}
		}
	}
}
