package ownership

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

const (
	// Beyond this life, either way, the playouts alone decide.
	clearLife = 900
	// Chains whose lives differ by more than this do not share a fate.
	lifeSpread = 250
	// Within these log odds, either way, a group is doubtful, and then a toss-up.
	doubtfulOdds, tossUpOdds = 3 * oddsUnit, oddsUnit
)

// fates is what the playouts and the network make of the stones.
type fates struct{ dead, doubtful, tossUp spotSet }

func (s *survey) fates() *fates {
	lives := chainLives(s.position, &s.leans)
	dying := dyingStones(s.position, lives)
	f := fates{dead: *dying}
	for _, one := range s.suspects(lives, dying) {
		odds := fitted().LogOdds(s.clues(one, lives, dying))
		f.dead.put(one.stones, odds < 0)
		f.doubtful.put(one.stones, abs(odds) < doubtfulOdds)
		f.tossUp.put(one.stones, abs(odds) < tossUpOdds)
	}
	for _, eye := range s.playout.sealedEyes {
		if eye.disputed && !f.dead[eye.wall] && slices.ContainsFunc(eye.space.spots(), s.staysEmpty) {
			for p, left := eye.wall, s.position.chainSize(eye.wall); left > 0; p, left = s.position.next(p), left-1 {
				f.doubtful[p] = true
			}
		}
	}
	return &f
}

// suspects are the groups whose life is not clear. If the board is left wide open, so are one or
// two stones on their own, since they often live in playouts in a large territory.
func (s *survey) suspects(lives *[spots]int32, dying *spotSet) []group {
	g := s.position
	stones := stonesWithin(g, lives, -clearLife, clearLife)
	if g.unowned(enclose(g, dying)) > mostUndecided(g.size) {
		for p := g.first; p < g.end; p++ {
			stones[p] = stones[p] || g.at(p).isStone() && !dying[p] && g.chainSize(p) <= 2
		}
	}
	return g.groups(stones, lives, lifeSpread)
}

// Suspect is a group whose fate is left to the Network.
type Suspect struct {
	Stones []board.Point
	Clues  Clues
}

// Suspects gives the examples to fit a Network on. They do not depend on the present one.
// It needs r loaded with g, and fails only if ctx ends.
func (j *Judge) Suspects(ctx context.Context, g *game.Game, r *game.Replay) (suspects []Suspect, err error) {
	j.begin(g, r)
	s := &j.survey
	if finished, err := s.run(ctx, j.settings.Playouts); err != nil || !finished {
		return nil, err
	}
	lives := chainLives(s.position, &s.leans)
	dying := dyingStones(s.position, lives)
	for _, one := range s.suspects(lives, dying) {
		suspect := Suspect{Clues: s.clues(one, lives, dying)}
		for _, p := range one.stones {
			suspect.Stones = append(suspect.Stones, s.position.pointOf(p))
		}
		suspects = append(suspects, suspect)
	}
	return suspects, nil
}

func abs(n int) int { return max(n, -n) }
