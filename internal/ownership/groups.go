package ownership

// A chain's life is the mean lean of its stones toward their own player.

// chainLives gives each chain's life, by head.
func chainLives(g *grid, leans *leanMap) *[spots]int32 {
	var lives [spots]int32
	for p := g.first; p < g.end; p++ {
		lives[g.head(p)] += int32(leans.toward(g.at(p), p))
	}
	for p := g.first; p < g.end; p++ {
		if g.head(p) == p {
			lives[p] /= int32(g.chainSize(p))
		}
	}
	return &lives
}

// stonesWithin finds the chains whose life is at least low, and under high.
func stonesWithin(g *grid, lives *[spots]int32, low, high int32) *spotSet {
	var stones spotSet
	for p := g.first; p < g.end; p++ {
		life := lives[g.head(p)]
		stones[p] = g.at(p).isStone() && life >= low && life < high
	}
	return &stones
}

// dyingStones finds the chains that lean to the opponent.
func dyingStones(g *grid, lives *[spots]int32) *spotSet { return stonesWithin(g, lives, -2*sure, 0) }

// group is chains of one player that shared liberties link, and that are taken to live or die together.
type group struct {
	player            shade
	stones, liberties []spot
}

// groups splits a set of whole chains into groups, whose lives are all near that of their first chain.
func (g *grid) groups(stones *spotSet, lives *[spots]int32, spread int) (groups []group) {
	left := *stones
	var buffer [spots]spot
	for p := g.first; p < g.end; p++ {
		if !left[p] {
			continue
		}
		found := group{player: g.at(p)}
		member := func(q spot) bool {
			return left[q&mask] && g.at(q) == found.player && abs(int(lives[g.head(q)]-lives[g.head(p)])) <= spread
		}
		linked := g.flood(buffer[:0], p, &spotSet{}, func(q spot) bool {
			if g.at(q) == vacant {
				return member(q-g.stride) || member(q-1) || member(q+1) || member(q+g.stride)
			}
			return member(q)
		})
		for _, q := range linked {
			if g.at(q) == vacant {
				found.liberties = append(found.liberties, q)
			} else {
				found.stones = append(found.stones, q)
			}
		}
		left.put(found.stones, false)
		groups = append(groups, found)
	}
	return groups
}

// eitherWay gives the owners if the group lives and if it dies, with the other dead stones as they are.
func (g *grid) eitherWay(one group, dead *spotSet) (ifAlive, ifDead *ownerMap) {
	trial := *dead
	trial.put(one.stones, false)
	ifAlive = enclose(g, &trial)
	trial.put(one.stones, true)
	return ifAlive, enclose(g, &trial)
}

// hanging counts the points that hang on the fate of the doubtful stones: those that
// would go from one player to the other, and the liberties that would gain or lose an owner.
func (g *grid) hanging(doubtful, dead *spotSet) (points int) {
	var hangs spotSet
	for _, one := range g.groups(doubtful, new([spots]int32), 0) {
		ifAlive, ifDead := g.eitherWay(one, dead)
		for p := g.first; p < g.end; p++ {
			hangs[p] = hangs[p] || ifAlive[p] == one.player && ifDead[p] == one.player.opponent()
		}
		for _, p := range one.liberties {
			hangs[p] = hangs[p] || ifAlive[p] != ifDead[p]
		}
	}
	return hangs.size()
}
