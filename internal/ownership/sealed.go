package ownership

import "slices"

// sealedEye is an eye space with enemy stones in it and a solid wall, whose fate is the same
// whoever moves first. Playouts would often misplay it, so they leave it alone, and the table decides.
type sealedEye struct {
	space eyeSpace
	// wall is a stone of the wall.
	wall spot
	fate fate
	// disputed marks a bent four in the corner under rules that do not declare it dead.
	disputed bool
	// owner is who got the space in the last playout, or vacant if it was a seki.
	owner shade
}

// seal takes the space last solved out of play, if it can, and reports whether it did.
func (p *playout) seal(start *grid, defender shade, solution eyeSolution) bool {
	eye := sealedEye{space: p.eyes.space, fate: solution.attack.fate}
	stones := eye.space.shape.stones
	if solution.urgent() || stones == 0 {
		return false
	}
	// A small eye is played well enough, and its liberties must count in a capturing race.
	// Scattered stones can be crushed by a wall with liberties outside, which the table does not know.
	if eye.fate == oneEye && (stones.size() < 2 || eye.space.size < 5 || stones.joinedTo(stones.first()) != stones) {
		return false
	}
	wall, oneChain := start.solidWall(defender, eye.space.spots())
	if wall == nowhere || eye.fate == oneEye && !oneChain {
		return false
	}
	eye.wall = wall
	if eye.fate == inSeki && !p.eyes.bentFourDies {
		byRuling := eyeFinder{table: p.eyes.table, bentFourDies: true, space: eye.space}
		eye.disputed = byRuling.solve(start).attack.fate == oneEye
	}
	p.sealedEyes = append(p.sealedEyes, eye)
	p.sealed.put(eye.space.spots(), true)
	return true
}

// solidWall is the largest chain round a space, if the wall is as the table assumes: that chain touches every
// vacant spot, and any other is joined to it by whichever move captures. Otherwise it is nowhere.
func (g *grid) solidWall(defender shade, space []spot) (wall spot, oneChain bool) {
	var buffer [4 * largestEye]spot
	chains := buffer[:0]
	for _, p := range space {
		for _, q := range g.beside(p) {
			if g.at(q) == defender && !slices.Contains(chains, g.head(q)) {
				chains = append(chains, g.head(q))
			}
		}
	}
	if len(chains) == 0 {
		return nowhere, false
	}
	wall = slices.MaxFunc(chains, func(a, b spot) int { return g.chainSize(a) - g.chainSize(b) })
	for _, p := range space {
		if g.at(p) == vacant && g.libertiesWithout(wall, p) == g.libertiesOf(wall) {
			return nowhere, false
		}
	}
	for _, chain := range chains {
		pair, two := g.twoLiberties(chain)
		joins := two && g.vacanciesIn(space) == 2 && slices.Contains(space, pair[0]) && slices.Contains(space, pair[1])
		if chain != wall && !joins {
			return nowhere, false
		}
	}
	return wall, len(chains) == 1
}

// resolveSealedEyes ends a playout. It paints the owners over the stones, so the chains are no longer valid.
func (p *playout) resolveSealedEyes() {
	for i := range p.sealedEyes {
		eye := &p.sealedEyes[i]
		liberties, eyes := p.libertiesOutside(eye)
		switch {
		case eye.fate == inSeki && eyes == 0:
			eye.owner = vacant
		case eye.fate == oneEye && liberties == 0:
			eye.owner = p.at(eye.wall).opponent()
		default:
			eye.owner = p.at(eye.wall)
		}
	}
	for i := range p.sealedEyes {
		eye := &p.sealedEyes[i]
		if eye.owner == vacant {
			continue
		}
		for _, q := range eye.space.spots() {
			p.paint(q, eye.owner)
		}
		for q := eye.wall; p.at(q) == eye.owner.opponent(); q = p.next(q) {
			p.paint(q, eye.owner)
		}
	}
}

// libertiesOutside counts the wall's other liberties, and those that are eyes, once for each stone that they touch.
func (p *playout) libertiesOutside(eye *sealedEye) (liberties, eyes int) {
	defender := p.at(eye.wall)
	for q, left := eye.wall, p.chainSize(eye.wall); left > 0; q, left = p.next(q), left-1 {
		for _, r := range p.beside(q) {
			if p.at(r) != vacant || slices.Contains(eye.space.spots(), r) {
				continue
			}
			liberties++
			if !p.touches(r, defender.opponent()) || p.sealed[r] {
				eyes++
			}
		}
	}
	return liberties, eyes
}
