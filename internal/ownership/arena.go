package ownership

// unconfirmed lists the spots on which the first playouts differ, or agree on what a finished board
// seldom shows: stones outside a secure home, a dead group that had a chance, or an open area.
func (s *survey) unconfirmed() (seeds []spot) {
	g := s.position
	var h homes
	h.find(&s.blocks, &s.dying, &noSpots)
	var dead spotSet
	for _, p := range s.arena {
		switch life := int(s.lives[g.head(p)]); {
		case g.at(p) == vacant:
			if h.owner(p) == vacant && (!g.touches(p, black) || !g.touches(p, white)) {
				seeds = append(seeds, p)
			}
		case abs(life) < sure || !h.secure(p):
			seeds = append(seeds, p)
		case life < 0:
			dead[p] = true
		}
	}
	for _, one := range g.groups(&dead, &s.lives, 0) {
		if g.hasChance(one) {
			seeds = append(seeds, one.stones...)
		}
	}
	return seeds
}

// A dead group with this many stones and liberties may have died only because playouts are careless.
const chanceStones, chanceLiberties = 6, 3

// hasChance reports a dead group that is large, or that does not trail in a capturing race.
func (g *grid) hasChance(one group) bool {
	if len(one.stones) >= chanceStones && len(one.liberties) >= chanceLiberties {
		return true
	}
	for _, p := range one.stones {
		if g.head(p) == p && !g.inAtari(p) && len(g.racingMoves(p, nil)) > 0 {
			return true
		}
	}
	return false
}

// A chain is safe if its home is secure, it has this life, and its stones touch this many vacant spots.
const safeLife, safeLiberties = 700, 6

// surroundings finds the seeds, and all that they reach before the first chains that would be safe even if
// the seeds lived. It anchors those chains in the start, since playouts no longer defend their other sides.
func (s *survey) surroundings(seeds []spot, dead *spotSet) *spotSet {
	g, others := s.position, *dead
	s.start.copyFrom(g)
	var apart, inside spotSet
	apart.put(seeds, true)
	others.put(seeds, false)
	var h homes
	h.find(&s.blocks, &others, &apart)
	unsafe := func(p spot) bool {
		safe := g.at(p) != vacant && !others[p&mask] && s.lives[g.head(p)] >= safeLife &&
			g.libertiesOf(p).number() >= safeLiberties && h.secure(p)
		if safe && s.start.libertiesOf(p) == g.libertiesOf(p) {
			s.start.anchor(p)
		}
		return !safe
	}
	var buffer [spots]spot
	for _, p := range seeds {
		if !inside[p] {
			g.flood(buffer[:0], p, &inside, unsafe)
		}
	}
	return &inside
}

// fightReach is how many steps from its doubtful stones a fight is played. A whole chain is one step.
const fightReach = 3

// wallIn takes out of an area the territory that is beyond the reach of the seeds, and fills it with anchored
// stones of its owner. Moves there would only waste turns of the fight.
func (s *survey) wallIn(area *spotSet, seeds []spot) {
	g := &s.start
	near := g.within(fightReach, seeds, area)
	var walls []spot
	for p := g.first; p < g.end; p++ {
		owner := s.leans.ownerAt(p, sure)
		if area[p] && !near[p] && g.at(p) == vacant && owner != vacant && !g.touches(p, owner.opponent()) {
			g.place(owner, p)
			area[p], walls = false, append(walls, p)
		}
	}
	var anchored spotSet
	for _, p := range walls {
		if !anchored[g.head(p)] {
			anchored[g.head(p)] = true
			g.anchor(p)
		}
	}
}

// within finds the spots of an area that are at most some steps from the seeds, which are whole chains.
func (g *grid) within(steps int, seeds []spot, area *spotSet) *spotSet {
	var near spotSet
	near.put(seeds, true)
	for ; steps > 0; steps-- {
		var next []spot
		for _, p := range seeds {
			for _, q := range g.beside(p) {
				if area[q] && !near[q] {
					next = g.flood(next, q, &near, func(r spot) bool { return g.at(q) != vacant && g.at(r) == g.at(q) })
				}
			}
		}
		seeds = next
	}
	return &near
}
