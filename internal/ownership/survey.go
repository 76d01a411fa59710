package ownership

import (
	"context"
	"slices"
)

const (
	// firstRound is the playouts of the whole board. Each later round doubles the total.
	firstRound = 8
	// A chain is in doubt while its life is within this many hundredths of a standard error of none.
	doubtfulErrors = 240
	// playoutsPerStone limits the effort for a small group in doubt.
	playoutsPerStone = 8
	// A dying group with this many stones and liberties gets secondChance playouts, in which to learn restraint.
	chanceStones, chanceLiberties, secondChance = 6, 3, 32
	// Stones need no more playouts if they never died, and have this much room and this many liberties.
	safeRoom, safeLiberties = 6, 4
)

// survey measures, by playouts, to whom each spot leans.
type survey struct {
	position *grid
	playout  playout
	// arena lists the spots that are still being measured. It only ever shrinks.
	arena []spot
	// Of the playouts played, those counted are in the sums.
	played, counted int
	// sums is the playouts that gave a spot of the arena to Black, less those that gave it to White.
	sums [spots]int32
	// empties is the playouts that gave a spot to nobody, less the others.
	empties [spots]int32
	// earlyLeans are those of the first round.
	leans, earlyLeans leanMap
}

// begin makes an arena of all but plain territory.
func (s *survey) begin(g *grid, seed random, bentFourDies bool) {
	s.position, s.played, s.arena = g, 0, s.arena[:0]
	s.forget()
	clear(s.leans[:])
	plain := g.plainOwners()
	var seen spotSet
	for p := g.first; p < g.end; p++ {
		if plain[p] != vacant {
			s.leans[p] = sure * int16(plain[p].color())
		}
		if g.at(p) == border || plain[p] != vacant || seen[p] {
			continue
		}
		before := len(s.arena)
		s.arena = g.flood(s.arena, p, &seen, func(q spot) bool { return plain[q&mask] == vacant })
		if s.settleQuiet(s.arena[before:]) {
			s.arena = s.arena[:before]
		}
	}
	clear(s.empties[:])
	s.playout.begin(g, s.arena, seed, bentFourDies)
}

func (s *survey) forget() {
	s.counted = 0
	clear(s.sums[:])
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

// run plays the whole board, and then around the groups in doubt, until none is left or there have been
// most playouts. It gives up on a board that is wide open, which more playouts would not finish.
func (s *survey) run(ctx context.Context, most int) (finished bool, err error) {
	if err := s.sample(ctx, min(firstRound, most)); err != nil {
		return false, err
	}
	s.earlyLeans = s.leans
	if s.wideOpen() {
		return false, nil
	}
	for s.played < most {
		s.narrow()
		if len(s.arena) == 0 {
			break
		}
		if s.played == firstRound && most >= 2*firstRound {
			// The first round knew no restraint.
			s.forget()
		}
		if err := s.sample(ctx, min(2*s.played, most)); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *survey) wideOpen() bool {
	g := s.position
	limit := 2 * mostUndecided(g.size)
	if s.undecided(settled(g, &s.leans, clearLean)) <= limit {
		return false
	}
	return s.undecided(readingOf(g, dyingStones(g, chainLives(g, &s.leans)), &s.leans).owners) > limit
}

// sample plays until there have been total playouts, alternating who starts.
func (s *survey) sample(ctx context.Context, total int) error {
	p := &s.playout
	for ; s.played < total; s.played++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.run(s.position, s.arena, black+shade(s.played%2))
		for _, q := range s.arena {
			holder := int32(p.holder(q).color())
			s.sums[q&mask] += holder
			s.empties[q&mask] += 1 - 2*holder*holder
		}
		s.counted++
	}
	for _, q := range s.arena {
		s.leans[q] = int16(int(s.sums[q]) * sure / s.counted)
	}
	return nil
}

// staysEmpty reports a spot that most playouts leave to nobody: a shared liberty of a seki.
func (s *survey) staysEmpty(p spot) bool { return s.empties[p&mask] > 0 }

// narrow keeps of the arena the surroundings of the chains that need more playouts, as far as the first safe stones.
func (s *survey) narrow() {
	g := s.position
	lives := chainLives(g, &s.leans)
	var unsure spotSet
	for _, p := range s.arena {
		unsure[p] = g.at(p).isStone() && lives[g.head(p)] < sure
	}
	var needy []spot
	for _, one := range g.groups(&unsure, lives, 2*sure) {
		needy = append(needy, s.needy(one, lives)...)
	}
	if len(needy) == 0 {
		s.arena = s.arena[:0]
		return
	}
	safe := s.safeStones()
	var open, kept spotSet
	for _, p := range s.arena {
		open[p] = !safe[p]
	}
	var buffer [spots]spot
	for _, p := range needy {
		if !kept[p] {
			g.flood(buffer[:0], p, &kept, func(q spot) bool { return open[q&mask] })
		}
	}
	s.arena = slices.DeleteFunc(s.arena, func(p spot) bool { return !kept[p] })
}

// needy gives the stones of a group that are dying or in doubt, if they deserve more playouts.
func (s *survey) needy(one group, lives *[spots]int32) (stones []spot) {
	// The standard error of a toss-up's life is sure / sqrt(counted).
	const limit = doubtfulErrors * sure / 100
	inDoubt := 0
	for _, p := range one.stones {
		life := int64(lives[s.position.head(p)])
		if life*life*int64(s.counted) < limit*limit {
			inDoubt++
		} else if life > 0 {
			continue
		}
		stones = append(stones, p)
	}
	large := len(stones) >= chanceStones && len(one.liberties) >= chanceLiberties
	if inDoubt > 0 && s.played < playoutsPerStone*len(stones) || large && s.played < secondChance {
		return stones
	}
	return nil
}

func (s *survey) safeStones() *spotSet {
	g := s.position
	var safe, seen spotSet
	var buffer [spots]spot
	for _, p := range s.arena {
		player := g.at(p)
		held := func(q spot) bool { return s.leans.toward(player, q) == sure }
		if !player.isStone() || seen[p] || !held(p) {
			continue
		}
		group := g.flood(buffer[:0], p, &seen, held)
		if g.room(group, player) >= safeRoom {
			for _, q := range group {
				safe[q] = g.at(q) == player && g.libertiesOf(q).number() >= safeLiberties
			}
		}
	}
	return &safe
}
