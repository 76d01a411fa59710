package ownership

// smallSacrifice is the most stones that leave one eye whatever their shape.
const smallSacrifice = 3

// isQuietEye reports an eye, true or false, that neither player has a reason or a right to fill.
func (g *grid) isQuietEye(p spot) bool {
	owner := g.eyeOf(p)
	return owner != vacant && g.sidesInAtari(p)&g.sidesWith(p, owner) == 0
}

// consider gives a move drawn at random, or a better one nearby, or nowhere.
func (p *playout) consider(player shade, drawn spot) spot {
	move := p.sensible(player, drawn)
	if move == drawn {
		move = p.bestInEye(player, move)
	}
	if move == nowhere || p.sealed[move&mask] || p.refrains(player, move) {
		return nowhere
	}
	return move
}

// sensible gives the move itself, or the connection that must come before it, or nowhere.
// It refuses illegal moves, and self-atari that is neither a throw-in nor a sacrifice that leaves one eye.
func (p *playout) sensible(player shade, move spot) spot {
	g := &p.grid
	if g.koForbids(player, move) {
		return nowhere
	}
	if g.sidesWith(move, vacant).several() { // Two liberties need no closer look.
		return move
	}
	o := g.foresee(player, move)
	switch {
	case !o.selfAtari():
		return move
	case o.suicide():
		return nowhere
	case o.stones == 1:
		return move
	}
	last := o.liberties.only()
	if o.stones < largestEye && g.sharesLastLiberties(player.opponent(), move, last) {
		if o.stones <= smallSacrifice || p.spoilsEye(player, move) {
			return move
		}
	}
	if g.sound(player, last) && g.foresee(player, last).stones > o.stones {
		return last
	}
	return nowhere
}

// sharesLastLiberties reports a chain of the player whose only liberties are the two spots.
func (g *grid) sharesLastLiberties(player shade, one, other spot) bool {
	for _, q := range g.beside(one) {
		if g.at(q) == player {
			if rest := g.libertiesWithout(q, one); rest.atMostOne() && rest.only() == other {
				return true
			}
		}
	}
	return false
}

// sound reports a move on a vacant spot that is legal and no self-atari.
func (g *grid) sound(player shade, move spot) bool {
	return !g.koForbids(player, move) && (g.sidesWith(move, vacant).several() || !g.foresee(player, move).selfAtari())
}

func (p *playout) refrains(player shade, move spot) bool {
	return p.restraint.refrains(&p.grid, player, move, &p.random)
}
