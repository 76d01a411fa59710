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
type fates struct {
	dead, doubtful, tossUp spotSet
	suspects               []verdict
	// wideOpen means that the board is so far from finished that more playouts would be wasted.
	wideOpen bool
}

// verdict is the network's log odds that a group lives.
type verdict struct {
	group
	odds  int
	clues Clues
}

// decide renews the fates from the latest leans. The clues to each suspect take the other suspects' fates as they were.
func (s *survey) decide(f *fates) {
	var h homes
	h.find(&s.blocks, &s.dying, &noSpots)
	suspects, guess := s.suspects(&h), s.dying
	for _, one := range suspects {
		guess.put(one.stones, f.dead[one.stones[0]])
	}
	if guess != s.dying {
		h.find(&s.blocks, &guess, &noSpots)
	}
	*f = fates{dead: s.dying, suspects: f.suspects[:0]}
	for _, one := range suspects {
		if s.proofs[s.position.largestChain(one.stones)].settles() {
			continue
		}
		clues := s.clues(one, &guess, &h)
		if s.asked != nil {
			s.asked(one, clues)
		}
		odds := fitted().LogOdds(clues)
		f.suspects = append(f.suspects, verdict{one, odds, clues})
		f.dead.put(one.stones, odds < 0)
		f.doubtful.put(one.stones, abs(odds) < doubtfulOdds || s.contested(one, odds < 0))
		f.tossUp.put(one.stones, abs(odds) < tossUpOdds)
	}
	limit := wideOpen(mostUndecided(s.position.size))
	f.wideOpen = h.unowned > limit && s.unsettled() > limit
	s.doubtBentFours(f)
}

// contested reports a group whose fate hangs on who moves first, is too deep to prove,
// or went clearly against the verdict in its fight.
func (s *survey) contested(one group, dead bool) bool {
	const decisiveTempo = 750
	p := one.stones[0]
	support := s.leans.toward(one.player, p)
	if dead {
		support = -support
	}
	fightDiffers := abs(int(s.tempo[p])) >= decisiveTempo || support <= -clearLife
	return s.proofs[p] == openEnded || s.rounds[p] > 0 && fightDiffers
}

// doubtBentFours marks the walls that live only because the rules do not declare bent four dead.
func (s *survey) doubtBentFours(f *fates) {
	for _, eye := range s.playout.sealedEyes {
		if eye.disputed && !f.dead[eye.wall] && slices.ContainsFunc(eye.space.spots(), s.staysEmpty) {
			for p, left := eye.wall, s.position.chainSize(eye.wall); left > 0; p, left = s.position.next(p), left-1 {
				f.doubtful[p] = true
			}
		}
	}
}

// leastCramped is the fewest stones that are suspect merely for living without two eyes.
const leastCramped = 4

// suspects are the groups whose life is not clear, and those whose clear life or death is surprising.
// h holds the homes if the dying stones are dead.
func (s *survey) suspects(h *homes) []group {
	g := s.position
	unclear := stonesWithin(g, &s.lives, -clearLife, clearLife)
	var odd spotSet
	for _, p := range s.arena {
		odd[p] = g.at(p).isStone() && !unclear[p] && (s.dying[p] || !h.secure(p))
	}
	// Stones often live in playouts in a large territory, and leave it without an owner.
	open := h.unowned > mostUndecided(g.size)
	suspects := g.groups(unclear, &s.lives, lifeSpread)
	for _, one := range g.groups(&odd, &s.lives, lifeSpread) {
		p := one.stones[0]
		surprising := len(one.stones) >= leastCramped || open || s.rounds[p] > 0
		if s.dying[p] {
			surprising = g.hasChance(one) || !h.secure(p) || s.earlyLeans.toward(one.player, p) > -clearLife
		}
		if surprising {
			suspects = append(suspects, one)
		}
	}
	return suspects
}

// Suspect is a group whose fate is left to the Network.
type Suspect struct {
	Stones []board.Point
	Clues  Clues
}

// Suspects gives the examples to fit a Network on: each question that judging g puts to the present one.
// It needs r loaded with g, and fails only if ctx ends.
func (j *Judge) Suspects(ctx context.Context, g *game.Game, r *game.Replay) (suspects []Suspect, err error) {
	j.final.load(g.Size, r.Final())
	j.begin(g)
	s := &j.survey
	s.asked = func(one group, clues Clues) {
		suspect := Suspect{Clues: clues}
		for _, p := range one.stones {
			suspect.Stones = append(suspect.Stones, s.position.pointOf(p))
		}
		suspects = append(suspects, suspect)
	}
	defer func() { s.asked = nil }()
	if f, err := s.run(ctx, j.settings.Playouts); err != nil || f.wideOpen {
		return nil, err
	}
	return suspects, nil
}

func abs(n int) int { return max(n, -n) }
