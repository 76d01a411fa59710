package ownership

// leastTerritory is the smallest space that a filling move may turn into territory. Players
// do not stop while a point can still be made, so a smaller space is dame like the rest.
const leastTerritory = 3

func (c *counter) isDame(p spot) bool {
	return c.position().at(p) == vacant && c.owners[p&mask] == vacant
}

// closeBorders plays, out of turn, each single stone that closes a territory, the largest first.
// The players took such a border to be closed already.
func (c *counter) closeBorders() {
	for {
		best, bestFor, most := nowhere, vacant, leastTerritory-1
		for _, p := range c.dame {
			for player := black; player <= white; player++ {
				if n := len(c.closedBy(player, p)); n > most && c.mayFill(player, p) {
					best, bestFor, most = p, player, n
				}
			}
		}
		if best == nowhere {
			return
		}
		c.fill(bestFor, best)
	}
}

// closedBy lists the open spots that a stone on move cuts off from the opponent's living stones.
func (c *counter) closedBy(player shade, move spot) []spot {
	g, closed := c.position(), c.region[:0]
	var seen *spotSet
	for _, start := range g.beside(move) {
		if !c.isDame(start) || c.touchesLiving(start, player.opponent()) {
			continue
		}
		if seen == nil {
			seen = &spotSet{}
			seen[move] = true
		}
		if seen[start] {
			continue
		}
		before, open := len(closed), false
		closed = g.flood(closed, start, seen, func(p spot) bool {
			open = open || c.lives(p, player.opponent())
			return g.at(p) == vacant || c.owners[p&mask] != g.at(p)
		})
		if open {
			closed = closed[:before]
		}
	}
	c.region = closed
	return closed
}

// bestDame is the most urgent dame that the player can fill safely, or nowhere.
func (c *counter) bestDame(player shade) spot {
	best, most := nowhere, 0
	for _, p := range c.dame {
		if urgency := c.urgency(player, p); (best == nowhere || urgency > most) && c.mayFill(player, p) {
			best, most = p, urgency
		}
	}
	return best
}

func (c *counter) urgency(player shade, p spot) (urgency int) {
	if closed := len(c.closedBy(player, p)); closed >= leastTerritory {
		urgency += 8 * closed
	} else {
		urgency -= 8 * closed
	}
	if c.touchesLiving(p, player) {
		urgency++
	}
	if c.touchesLiving(p, player.opponent()) {
		urgency += 2
	}
	if c.forces(player, p) {
		urgency += 8
	}
	if c.forces(player.opponent(), p) {
		urgency += 4
	}
	return urgency
}

// forcing is an answer of forces. It stands until a chain beside the move gains or loses a liberty.
type forcing struct {
	liberties libertySum
	forces    bool
}

// forces reports whether a move would threaten a living chain beside it.
func (c *counter) forces(player shade, move spot) bool {
	g, liberties := c.position(), libertySum(1)
	for _, q := range g.beside(move) {
		if g.at(q).isStone() {
			liberties += g.libertiesOf(q)
		}
	}
	known := &c.forcing[player&1][move&mask]
	if known.liberties != liberties {
		*known = forcing{liberties, c.readForces(player, move)}
	}
	return known.forces
}

func (c *counter) readForces(player shade, move spot) bool {
	g := c.position()
	for q := range g.each(move, g.sidesWith(move, player.opponent())) {
		if c.lives(q, player.opponent()) && g.libertiesWithout(q, move).number() <= 3 && g.countLiberties(q, 4) < 4 &&
			c.try(0, player, move) && c.lines[1].at(q) != vacant && c.threatened(1, q) {
			return true
		}
	}
	return false
}

// mayFill reports whether a stone on a dame would be safe.
func (c *counter) mayFill(player shade, move spot) bool {
	if !c.mayPlay(c.position(), player, move) {
		return false
	}
	if c.position().foresee(player, move).liberties.surelyThree() {
		return true
	}
	c.owners[move] = player
	safe := c.try(0, player, move) && !c.threatened(1, move)
	c.owners[move] = vacant
	return safe
}
