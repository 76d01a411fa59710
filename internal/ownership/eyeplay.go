package ownership

import "slices"

// findEyes notes the eye spaces of the position that playouts start from.
// Looking for new ones at every move would double the cost of a playout.
func (p *playout) findEyes(start *grid, arena []spot) {
	clear(p.nests[:])
	clear(p.sealed[:])
	p.sealedEyes = p.sealedEyes[:0]
	for defender := black; defender <= white; defender++ {
		var seen spotSet
		for _, q := range arena {
			mayBeInEye := start.at(q) == vacant && !seen[q] && start.touches(q, defender) && start.eyeOf(q) == vacant
			if !mayBeInEye || !p.eyes.find(start, defender, q) {
				continue
			}
			seen.put(p.eyes.space.spots(), true)
			p.noteEye(start, defender)
		}
	}
}

// noteEye seals the space last found, or makes it a nest if it is worth attacking.
func (p *playout) noteEye(start *grid, defender shade) {
	members := p.eyes.space.spots()
	if len(members) < 3 || slices.ContainsFunc(members, func(q spot) bool { return p.sealed[q] }) {
		return
	}
	solution := p.eyes.solve(start)
	if p.seal(start, defender, solution) || solution.attack.fate == twoEyes {
		return
	}
	for _, member := range members {
		p.nests[member] |= defender
	}
}

func (p *playout) inNest(defender shade, q spot) bool {
	return p.nests[q&mask]&defender != 0 && p.eyes.find(&p.grid, defender, q) && p.eyes.space.size >= 3
}

// bestInEye corrects a move inside the opponent's eye space. It gives the move, a better one, or nowhere.
func (p *playout) bestInEye(player shade, move spot) spot {
	if !p.inNest(player.opponent(), move) {
		return move
	}
	plan := p.eyes.solve(&p.grid).attack
	if plan.moves&p.eyes.space.patchOf(&p.grid, move) != 0 || p.foresee(player, move).captures {
		return move
	}
	return p.follow(player, plan)
}

// answerInEye takes the vital point of the player's eye space, if the last move threatens to.
func (p *playout) answerInEye(player shade, last spot) spot {
	if !p.inNest(player, last) {
		return nowhere
	}
	solution := p.eyes.solve(&p.grid)
	if !solution.urgent() {
		return nowhere
	}
	return p.follow(player, solution.defence)
}

// follow picks a move of the plan for the space last solved.
func (p *playout) follow(player shade, plan eyePlan) spot {
	p.choices = p.eyes.space.central(&p.grid, plan.moves, p.choices[:0])
	return p.pick(player)
}

// spoilsEye reports a self-atari inside an eye space that leaves its wall one eye.
func (p *playout) spoilsEye(player shade, move spot) bool {
	eyes := &p.eyes
	if !eyes.find(&p.grid, player.opponent(), move) {
		return false
	}
	plan := eyes.solve(&p.grid).attack
	return plan.fate == oneEye && plan.moves&eyes.space.patchOf(&p.grid, move) != 0
}

// ruleOnBentFour removes the wall round a bent four in the corner that the last move has completed.
func (p *playout) ruleOnBentFour(last spot) {
	eyes, defender := &p.eyes, p.at(last).opponent()
	if !eyes.bentFourDies || p.chainSize(last) != 4 || !p.inAtari(last) || !eyes.find(&p.grid, defender, last) {
		return
	}
	eyes.solve(&p.grid)
	if !eyes.space.shape.stones.isBentFour(eyes.space.shape.corner) {
		return
	}
	for _, q := range p.beside(p.libertiesOf(last).only()) {
		if p.at(q) == defender && !p.inAtari(q) {
			return
		}
	}
	for _, q := range p.beside(p.libertiesOf(last).only()) {
		if p.at(q) == defender {
			p.taken = p.remove(q, p.taken)
		}
	}
}
