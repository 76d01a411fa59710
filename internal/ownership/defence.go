package ownership

import "math"

// defence is a move that the player needs to keep its living stones, or nowhere.
// Where one move is not enough, it plays a rescue itself.
func (c *counter) defence(player shade) spot {
	g := c.position()
	for p := g.first; p < g.end; p++ {
		if g.head(p) != p || !c.lives(p, player) || c.calm[p] == g.libertiesOf(p) {
			continue
		}
		if c.needsDefence(0, p) {
			if move := c.repair(p); move != nowhere {
				return move
			}
			c.rescue(p)
		}
		c.calm[p] = g.libertiesOf(p)
	}
	return nowhere
}

// needsDefence leaves out chains that touch no living enemy: if dead stones captured one, they would still be dead.
func (c *counter) needsDefence(depth int, chain spot) bool {
	g := &c.lines[depth]
	if g.libertiesOf(chain).surelyThree() {
		return false
	}
	for p := chain; !c.touchesLiving(p, g.at(chain).opponent()); {
		if p = g.next(p); p == chain {
			return false
		}
	}
	return c.threatened(depth, chain)
}

// repair is the move that saves a chain and leaves the fewest others in need, or nowhere.
// A dame is better than a spot of the player's own territory, which costs a point.
func (c *counter) repair(chain spot) spot {
	g, player := c.position(), c.position().at(chain)
	best, least := nowhere, math.MaxInt
	for _, move := range c.remedies(chain) {
		cost := 3 * oneIf(c.owners[move] == player)
		if cost >= least || !c.mayPlay(g, player, move) || !c.try(0, player, move) ||
			c.threatened(1, chain) || c.threatened(1, move) {
			continue
		}
		if cost += 2 * c.chainsInNeed(player, move); cost < least {
			best, least = move, cost
		}
	}
	return best
}

// remedies lists captures of the chain's neighbours, its one or two liberties, and the spots beside those.
func (c *counter) remedies(chain spot) []spot {
	g := c.position()
	moves := g.rescues(chain, c.moves[:0])
	liberties, two := g.twoLiberties(chain)
	if !two {
		liberties = [2]spot{g.libertiesOf(chain).only()}
	}
	for _, liberty := range liberties {
		if liberty != nowhere {
			near := g.beside(liberty)
			moves = append(append(moves, liberty), near[:]...)
		}
	}
	c.moves = moves
	return moves
}

// chainsInNeed counts the player's chains near the move just tried that still need a defence.
func (c *counter) chainsInNeed(player shade, move spot) (chains int) {
	const rows = 4
	g, after := c.position(), &c.lines[1]
	var seen spotSet
	for p := max(g.first, move-rows*g.stride); p < min(g.end, move+rows*g.stride); p++ {
		if head := after.head(p); c.lives(p, player) && !seen[head] {
			seen[head] = true
			if c.needsDefence(1, p) {
				chains++
			}
		}
	}
	return chains
}
