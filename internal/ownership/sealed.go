package ownership

import "slices"

// sealedEye is an eye space with enemy stones in it and a solid wall, whose fate is the same
// whoever moves first. Playouts would often misplay it, so they leave it alone, and the table decides.
type sealedEye struct {
	space eyeSpace
	// wall is a stone of the wall.
	wall     spot
	defender shade
	fate     fate
	// disputed marks a bent four in the corner under rules that do not declare it dead.
	disputed bool
	// owner is who got the space in the last playout, or vacant if it was a seki.
	owner shade
}

// More than crushingLiberties outside a wall do not change the fate of its eye space.
const crushingLiberties = 3

// seal takes the space last solved out of play, if it can, and reports whether it did.
func (p *playout) seal(start *grid, defender shade, solution eyeSolution) bool {
	eye := sealedEye{space: p.eyes.space, defender: defender}
	shape := eye.space.shape
	if shape.stones == 0 {
		return false
	}
	wall, oneChain := start.solidWall(defender, eye.space.spots())
	if wall == nowhere {
		return false
	}
	if solution.attack.fate != twoEyes {
		inside := start.vacanciesIn(eye.space.spots())
		shape.outside = len(start.listLiberties(wall, make([]spot, 0, inside+crushingLiberties))) - inside
		if withRoom := p.eyes.table.solve(shape); !withRoom.urgent() {
			solution = withRoom
		}
	}
	eye.fate = solution.attack.fate
	// A small eye is played well enough. Scattered stones can be crushed by a wall that gains liberties.
	solidNakade := oneChain && eye.space.size >= 5 && shape.stones.size() >= 2 &&
		shape.stones.joinedTo(shape.stones.first()) == shape.stones
	if solution.urgent() || eye.fate == oneEye && !solidNakade {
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
// An anchor counts as an eye.
func (p *playout) libertiesOutside(eye *sealedEye) (liberties, eyes int) {
	defender, anchors := p.at(eye.wall), p.libertiesOf(eye.wall)
	for q, left := eye.wall, p.chainSize(eye.wall); left > 0; q, left = p.next(q), left-1 {
		anchors -= p.libertiesBeside(q)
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
	return liberties + oneIf(anchors != 0), eyes + oneIf(anchors != 0)
}

// prepareFights puts back in play the spaces that make one eye, since their liberties count in a capturing race.
func (p *playout) prepareFights() {
	p.fighting = true
	p.sealedEyes = slices.DeleteFunc(p.sealedEyes, func(eye sealedEye) bool {
		if eye.fate == oneEye {
			for _, q := range eye.space.spots() {
				p.sealed[q] = false
				p.nests[q] |= eye.defender
			}
		}
		return eye.fate == oneEye
	})
}
