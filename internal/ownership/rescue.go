package ownership

// A chain is given longestRescue moves to get out of danger, with widestRescue choices for each.
const longestRescue, widestRescue = 4, 6

// rescue saves a chain that no single move can. The players saw its danger sooner than the reader does,
// so its owner is given several moves in a row: to capture dead stones, or to connect twice.
func (c *counter) rescue(chain spot) {
	player := c.position().at(chain)
	var line [longestRescue]spot
	for length := 2; length <= longestRescue; length++ {
		if c.findRescue(0, chain, line[:length]) {
			for _, move := range line[:length] {
				c.fill(player, move)
			}
			return
		}
	}
}

// findRescue fills in the line from depth on.
func (c *counter) findRescue(depth int, chain spot, line []spot) bool {
	if depth == len(line) {
		return !c.threatened(depth, chain)
	}
	g := &c.lines[depth]
	player := g.at(chain)
	var buffer [widestRescue]spot
	for _, move := range c.rescueMoves(g, chain, buffer[:0]) {
		line[depth] = move
		if c.mayPlay(g, player, move) && c.try(depth, player, move) && c.findRescue(depth+1, chain, line) {
			return true
		}
	}
	return false
}

// rescueMoves appends, as far as there is room, the liberties of the dead stones beside a chain, and then its own.
func (c *counter) rescueMoves(g *grid, chain spot, moves []spot) []spot {
	var seen spotSet
	addLiberties := func(of spot) {
		for p := of; !seen[p]; p = g.next(p) {
			seen[p] = true
			for _, q := range g.beside(p) {
				if g.at(q) == vacant && !seen[q] && len(moves) < cap(moves) {
					seen[q] = true
					moves = append(moves, q)
				}
			}
		}
	}
	player := g.at(chain)
	for p, left := chain, g.chainSize(chain); left > 0; p, left = g.next(p), left-1 {
		for _, q := range g.beside(p) {
			if g.at(q) == player.opponent() && c.owners[q] == player {
				addLiberties(q)
			}
		}
	}
	addLiberties(chain)
	return moves
}
