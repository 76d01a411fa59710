package ownership

import (
	"context"
	"slices"
)

// The whole board gets firstPlayouts. What they leave unconfirmed gets more, up to earlyPlayouts,
// or up to openPlayouts if it is a close call whether the game is finished.
const firstPlayouts, earlyPlayouts, openPlayouts = 2, 4, 8

// survey measures, by playouts, to whom each spot leans.
type survey struct {
	position *grid
	blocks   blocks
	// start is where playouts begin: the position, with the chains round the arena anchored.
	start   grid
	playout playout
	// arena lists the spots that the early playouts measure, and fights the areas that get more.
	arena  []spot
	fights []fight
	prover prover
	// proofs holds what is known for sure of each stone.
	proofs [spots]proof

	// sums is the playouts that gave a spot to Black, less those that gave it to White, by who moved first.
	sums [2][spots]int32
	// empties is the playouts that gave a spot to nobody, less the others.
	empties [spots]int32
	// leans are the latest, and earlyLeans those before any fight.
	leans, earlyLeans leanMap
	// tempo is half of how much more a spot leans to Black if Black moves first.
	tempo leanMap
	// rounds is how many rounds of a fight a spot has been in.
	rounds [spots]uint8
	// lives, by head, and dying follow from the leans.
	lives [spots]int32
	dying spotSet
	// reversed is working memory for clues.
	reversed homes

	// ages is how many moves ago each stone was played, from 1. It is 0 for a setup stone.
	ages [spots]int
	// asked, if set, is told of each question to the network.
	asked func(group, Clues)
}

// begin makes an arena of all but plain territory.
func (s *survey) begin(g *grid, seed random, bentFourDies bool) {
	s.position, s.arena, s.fights = g, s.arena[:0], s.fights[:0]
	s.start.copyFrom(g)
	s.blocks.load(g)
	clear(s.sums[:])
	clear(s.empties[:])
	clear(s.rounds[:])
	clear(s.proofs[:])
	clear(s.tempo[:])
	clear(s.leans[:])
	owners := s.blocks.plainOwners()
	plainOwner := func(p spot) shade { return owners[s.blocks.of[p&mask]] }
	var seen spotSet
	for p := g.first; p < g.end; p++ {
		switch {
		case g.at(p) == border || seen[p]:
		case plainOwner(p) != vacant:
			s.leans[p] = sure * int16(plainOwner(p).color())
		default:
			before := len(s.arena)
			s.arena = g.flood(s.arena, p, &seen, func(q spot) bool { return plainOwner(q) == vacant })
			if s.settleQuiet(s.arena[before:]) {
				s.arena = s.arena[:before]
			}
		}
	}
	s.playout.begin(g, s.arena, seed, bentFourDies)
}

// settleQuiet needs an area between safe chains. It reports whether that is mere dame, or one player's.
func (s *survey) settleQuiet(area []spot) bool {
	g := s.position
	walls, allDame := vacant, true
	for _, p := range area {
		if g.at(p) != vacant {
			return false
		}
		for player := black; player <= white; player++ {
			if g.touches(p, player) {
				walls |= player
			} else {
				allDame = false
			}
		}
	}
	if !walls.isStone() {
		return allDame
	}
	for _, p := range area {
		s.leans[p] = sure * int16(walls.color())
	}
	return true
}

// run plays the whole board, then what that leaves unconfirmed, and then the fights that the network has doubts
// about. Last it tries to prove the races. No round has over most playouts. It gives up on a board that is wide open.
func (s *survey) run(ctx context.Context, most int) (*fates, error) {
	first := min(firstPlayouts, most)
	s.sample(0, first)
	unconfirmed := s.surroundings(s.unconfirmed(), &s.dying)
	s.arena = slices.DeleteFunc(s.arena, func(p spot) bool { return !unconfirmed[p] })
	s.sample(first, min(earlyPlayouts, most))
	if open, limit := s.unsettled(), mostUndecided(s.position.size); open > limit && open <= wideOpen(limit) {
		s.sample(min(earlyPlayouts, most), min(openPlayouts, most))
	}
	s.earlyLeans = s.leans
	f := &fates{dead: s.dying}
	s.decide(f)
	if f.wideOpen {
		return f, nil
	}
	s.findFights(f)
	for s.fightOn(f, most) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.decide(f)
	}
	for s.proveRaces(f) {
		s.leanAsProven()
		s.weighChains()
		s.decide(f)
	}
	return f, nil
}

// sample plays the arena until there have been total playouts, alternating who starts.
func (s *survey) sample(played, total int) {
	for ; played < total && len(s.arena) > 0; played++ {
		s.playout.run(&s.start, s.arena, black+shade(played%2))
		s.record(s.arena, played%2)
	}
	s.average(s.arena, total)
	s.weighChains()
}

// record adds the last playout to the sums.
func (s *survey) record(arena []spot, starter int) {
	for _, p := range arena {
		holder := int32(s.playout.holder(p).color())
		s.sums[starter][p&mask] += holder
		s.empties[p&mask] += 1 - 2*holder*holder
	}
}

// average needs the number of playouts in the sums.
func (s *survey) average(arena []spot, playouts int) {
	for _, p := range arena {
		blackFirst, whiteFirst := int(s.sums[0][p&mask]), int(s.sums[1][p&mask])
		s.leans[p&mask] = int16((blackFirst + whiteFirst) * sure / playouts)
		s.tempo[p&mask] = int16((blackFirst - whiteFirst) * sure / playouts)
	}
}

func (s *survey) weighChains() {
	s.lives = *chainLives(s.position, &s.leans)
	s.dying = *dyingStones(s.position, &s.lives)
}

// staysEmpty reports a spot that most playouts leave to nobody: a shared liberty of a seki.
func (s *survey) staysEmpty(p spot) bool { return s.empties[p&mask] > 0 }
