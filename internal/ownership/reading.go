package ownership

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// reading is one opinion of a final position.
type reading struct {
	dead, doubtful *spotSet
	// owners adds to what is enclosed the territory behind open borders.
	enclosed, owners *ownerMap
}

func readingOf(g *grid, dead *spotSet, leans *leanMap) reading {
	enclosed := enclose(g, dead)
	return reading{dead: dead, enclosed: enclosed, owners: claimOpenSpots(g, enclosed, leans)}
}

// A middle game can lean clearly almost everywhere, so territory behind open borders is a little undecided too.
// A whole board of it counts as this many points.
const openBoardPoints = 18

// read gives the playouts' opinion, and how many points it leaves undecided:
// chiefly those without an owner, and the stones whose fate is a toss-up.
func (s *survey) read(fates *fates) (r reading, undecided int) {
	g := s.position
	r = readingOf(g, &fates.dead, &s.leans)
	r.doubtful = &fates.doubtful
	if !g.hasWalls() {
		return r, s.unsettled()
	}
	behindOpenBorders := g.unowned(r.enclosed) - g.unowned(r.owners)
	undecided = s.undecided(r.owners) + fates.tossUp.size() + g.openAfterRout(r.dead)
	return r, undecided + behindOpenBorders*openBoardPoints/g.size.Points()
}

// A player is routed if it has lost over two thirds of its stones, in routedChains or more.
const routedChains = 4

// openAfterRout counts, if one player is routed, the vacant spots that the other's stones do not touch.
// A rout makes the whole board one territory, so it would hide any number of open borders.
func (g *grid) openAfterRout(dead *spotSet) (open int) {
	var stones, lost, lostChains [border + 1]int
	for p := g.first; p < g.end; p++ {
		stones[g.at(p)]++
		lost[g.at(p)] += oneIf(dead[p])
		lostChains[g.at(p)] += oneIf(dead[p] && g.head(p) == p)
	}
	for player := black; player <= white; player++ {
		if lostChains[player] < routedChains || 3*lost[player] <= 2*stones[player] {
			continue
		}
		for p := g.first; p < g.end; p++ {
			open += oneIf(g.at(p) == vacant && !g.touches(p, player.opponent()))
		}
	}
	return open
}

// undecided counts the spots without an owner, apart from the shared liberties of sekis.
func (s *survey) undecided(owners *ownerMap) (n int) {
	g := s.position
	for p := g.first; p < g.end; p++ {
		if owners[p] == vacant && g.at(p) != border && !s.staysEmpty(p) {
			n++
		}
	}
	return n
}

// unsettled is what the leans alone leave undecided.
func (s *survey) unsettled() int { return s.undecided(settled(s.position, &s.leans, clearLean)) }

// wideOpen is so far beyond a limit of undecided points that no more playouts would bring a game within it.
func wideOpen(limit int) int { return 2 * limit }

// mostUndecided is the most that a finished game leaves: 46 on 19x19, and 15 on 9x9.
// Even a small board has room for a line of dame from side to side.
func mostUndecided(size board.Size) int {
	return min(size.Points()/13+(size.Width+size.Height)/2, size.Points()/3)
}

// undecidedLimit gives some benefit of the doubt to players who have both passed. On a small board, one
// capturing race that they left alone would otherwise be too much.
func undecidedLimit(g *game.Game) int {
	const benefit = 8
	if endsInPasses(g) {
		return min(mostUndecided(g.Size)+benefit, g.Size.Points()/2)
	}
	return mostUndecided(g.Size)
}

// hasWalls reports enough stones in chains of three or more to cross the board.
// With fewer, stones do not enclose the space around them, even if no enemy is in it.
func (g *grid) hasWalls() bool {
	stones := 0
	for p := g.first; p < g.end; p++ {
		if g.head(p) == p && g.chainSize(p) >= 3 {
			stones += g.chainSize(p)
		}
	}
	return stones >= min(g.size.Width, g.size.Height)
}
