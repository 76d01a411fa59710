package ownership

import "slices"

// A chain is in a capturing race if it has racingStones, and no more than racingLiberties.
const racingStones, racingLiberties = 3, 4

// answerInRace fills a liberty of a rival, if the last move filled one of a chain that can still outrun it.
// A random player would lose most of the races that it leads by one move.
func (p *playout) answerInRace(player shade, last spot) spot {
	for chain := range p.each(last, p.sidesWith(last, player)) {
		p.choices = p.racingMoves(chain, p.choices[:0])
		if move := p.pick(player); move != nowhere {
			return p.bestInEye(player, move)
		}
	}
	return nowhere
}

// racingMoves appends the liberties of the chain's rivals, if it is in a race. A rival is an enemy chain beside
// it that has no more liberties. Those that the two share are left out, since filling one shortens both.
func (g *grid) racingMoves(chain spot, moves []spot) []spot {
	if g.chainSize(chain) < racingStones || !g.mayRace(chain) {
		return moves
	}
	own := g.listLiberties(chain, make([]spot, 0, racingLiberties+1))
	if len(own) > racingLiberties {
		return moves
	}
	met := make([]spot, 0, 8)
	for p, left := chain, g.chainSize(chain); left > 0; p, left = g.next(p), left-1 {
		for q := range g.each(p, g.sidesWith(p, g.at(chain).opponent())) {
			if !g.mayRace(q) || g.chainSize(q) == 1 || slices.Contains(met, g.head(q)) {
				continue
			}
			met = append(met, g.head(q))
			theirs := g.listLiberties(q, make([]spot, 0, racingLiberties+1))
			for _, liberty := range theirs {
				if len(theirs) <= len(own) && !slices.Contains(own, liberty) {
					moves = append(moves, liberty)
				}
			}
		}
	}
	return moves
}

// mayRace is a quick test that leaves out anchored chains, and most of those with many liberties.
func (g *grid) mayRace(chain spot) bool { return g.libertiesOf(chain).number() <= anchorLiberties }
