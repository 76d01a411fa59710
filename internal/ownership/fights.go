package ownership

import "slices"

const (
	// Each round of a fight has as many playouts as all before it. Only the last one sets the leans.
	firstRound, mostRounds = 8, 8
	// The first playouts of a fight only teach its trees.
	warmUp = 2
	// A fight is at least this many moves long.
	shortestFight = 12
)

// fight is a connected area in which the fate of doubtful stones is decided.
type fight struct {
	arena []spot
	// trees is indexed by who moves first, from Black.
	trees          [2]tree
	played, rounds int
}

// findFights needs the fates after the early playouts.
func (s *survey) findFights(f *fates) {
	var seeds []spot
	for _, one := range f.suspects {
		if one.worth() >= firstRound*shortestFight {
			seeds = append(seeds, one.stones...)
		}
	}
	if len(seeds) == 0 {
		return
	}
	inside := s.surroundings(seeds, &f.dead)
	s.wallIn(inside, seeds)
	var seen spotSet
	for _, p := range seeds {
		if !seen[p] {
			arena := s.position.flood(nil, p, &seen, func(q spot) bool { return inside[q&mask] })
			s.fights = append(s.fights, fight{arena: arena, trees: [2]tree{newTree(), newTree()}})
		}
	}
	s.playout.prepareFights()
}

// worth is the moves of playouts that a group deserves: more if it is large, and fewer the surer its fate.
// These numbers trade the time of a run against its large errors.
func (v *verdict) worth() int {
	const movesPerPoint, smallStake, largeStake = 400, 10, 50
	const doubledOdds = 69 * oddsUnit / 100
	stake := min(2*len(v.stones)+len(v.liberties), largeStake)
	moves := movesPerPoint * stake * min(stake, smallStake) / smallStake
	if v.clues == v.clues.WithoutAges() {
		// The network has learnt from games, and knows less about a diagram.
		moves *= 5
	}
	return moves >> (abs(v.odds) / doubledOdds)
}

// fightOn gives another round to each fight that is worth it, and reports whether there was one.
func (s *survey) fightOn(f *fates, most int) (fought bool) {
	for i := range s.fights {
		fight, worth := &s.fights[i], 0
		for _, one := range f.suspects {
			if slices.Contains(fight.arena, one.stones[0]) {
				worth = max(worth, one.worth())
			}
		}
		playouts := min(max(fight.played, firstRound), most)
		cost := (fight.played + playouts) * max(s.position.vacanciesIn(fight.arena), 1)
		if fight.rounds < mostRounds && cost <= worth {
			s.playRound(fight, playouts)
			fought = true
		}
	}
	if fought {
		s.weighChains()
	}
	return fought
}

func (s *survey) playRound(f *fight, playouts int) {
	f.rounds++
	for _, p := range f.arena {
		s.sums[0][p], s.sums[1][p], s.empties[p] = 0, 0, 0
		s.rounds[p] = uint8(f.rounds)
	}
	counted := 0
	for range playouts {
		starter := f.played % 2
		f.trees[starter].play(&s.playout, &s.start, f.arena, black+shade(starter))
		if f.played++; f.played > warmUp || playouts <= warmUp {
			s.record(f.arena, starter)
			counted++
		}
	}
	s.average(f.arena, counted)
}
