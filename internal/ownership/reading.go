package ownership

import "github.com/seiryoku-go/seiryoku/board"

// reading is one opinion of a final position.
type reading struct {
	dead, doubtful *spotSet
	// owners includes the territory behind open borders.
	owners *ownerMap
}

func readingOf(g *grid, dead *spotSet, leans *leanMap) reading {
	return reading{dead: dead, owners: claimOpenSpots(g, enclose(g, dead), leans)}
}

// A middle game can lean clearly almost everywhere, so territory behind open borders is a little undecided too.
const openPointsPerUndecided = 20

// read gives the playouts' opinion, and how many points it leaves undecided:
// chiefly those without an owner, and the stones whose fate is a toss-up.
func (s *survey) read() (r reading, undecided int) {
	g, fates := s.position, s.fates()
	r = readingOf(g, &fates.dead, &s.leans)
	r.doubtful = &fates.doubtful
	if !g.hasWalls() {
		return r, s.undecided(settled(g, &s.leans, clearLean))
	}
	behindOpenBorders := g.unowned(enclose(g, r.dead)) - g.unowned(r.owners)
	return r, s.undecided(r.owners) + fates.tossUp.size() + behindOpenBorders/openPointsPerUndecided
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

// mostUndecided is the most that a finished game leaves: 46 on 19x19, and 15 on 9x9.
// Even a small board has room for a line of dame from side to side.
func mostUndecided(size board.Size) int {
	return min(size.Points()/13+(size.Width+size.Height)/2, size.Points()/3)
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
