package ownership

// enclose gives each living stone to its player, and each region of vacant spots and dead
// stones to the one player whose living stones border it. Where both do, only dead stones have an owner.
func enclose(g *grid, dead *spotSet) *ownerMap {
	owners := new(ownerMap)
	g.encloseInto(owners, dead)
	return owners
}

// encloseInto lets enclose be inlined, so that its map can stay on the caller's stack.
func (g *grid) encloseInto(owners *ownerMap, dead *spotSet) {
	var seen spotSet
	var buffer [spots]spot
	for p := g.first; p < g.end; p++ {
		if g.at(p) == border || seen[p] {
			continue
		}
		if g.at(p) != vacant && !dead[p] {
			owners[p] = g.at(p)
			continue
		}
		walls := vacant
		region := g.flood(buffer[:0], p, &seen, func(q spot) bool {
			if !dead[q&mask] {
				walls |= g.at(q)
			}
			return g.at(q) == vacant || dead[q&mask]
		})
		for _, q := range region {
			if dead[q] {
				owners[q] = g.at(q).opponent()
			} else if walls.isStone() {
				owners[q] = walls
			}
		}
	}
}

// clearLean is enough to give an owner to a spot that is not enclosed.
const clearLean = 600

// claimOpenSpots adds the territory behind an open border: spots that clearly
// lean to one player, and touch no living stone of the other.
func claimOpenSpots(g *grid, enclosed *ownerMap, leans *leanMap) *ownerMap {
	owners := *enclosed
	for p := g.first; p < g.end; p++ {
		if g.at(p) != vacant || owners[p] != vacant {
			continue
		}
		owners[p] = leans.ownerAt(p, clearLean)
		for _, q := range g.beside(p) {
			if g.at(q) == owners[p].opponent() && owners[q] == g.at(q) {
				owners[p] = vacant
			}
		}
	}
	return &owners
}

// leastOpenTerritory is the smallest area behind an open border that the count leaves to its owner.
const leastOpenTerritory = 4

// secured is where the count starts from: what is enclosed, and the larger areas that have an owner
// behind an open border. Filling those as dame would hand half of them to the opponent.
func (r reading) secured(g *grid) *ownerMap {
	start, owners := *r.enclosed, r.owners
	var seen spotSet
	var buffer [spots]spot
	for p := g.first; p < g.end; p++ {
		if seen[p] || start[p] != vacant || owners[p] == vacant {
			continue
		}
		area := g.flood(buffer[:0], p, &seen, func(q spot) bool { return start[q] == vacant && owners[q] == owners[p] })
		if len(area) >= leastOpenTerritory {
			for _, q := range area {
				start[q] = owners[p]
			}
		}
	}
	return &start
}

// settled gives an owner to the spots that lean by at least the threshold.
func settled(g *grid, leans *leanMap, threshold int) *ownerMap {
	var owners ownerMap
	for p := g.first; p < g.end; p++ {
		owners[p] = leans.ownerAt(p, threshold)
	}
	return &owners
}

// unowned counts the spots of the board that have no owner.
func (g *grid) unowned(owners *ownerMap) (n int) {
	for p := g.first; p < g.end; p++ {
		if owners[p&mask] == vacant && g.at(p) != border {
			n++
		}
	}
	return n
}
