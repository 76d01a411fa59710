package score

import (
	"math/bits"

	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// This file tells where on the board a model's hits and misses lie.

// appendChosen appends the outcomes of the chosen positions, in the block last scored.
func (s *Sheet) appendChosen(outcomes []vec.Sides) []vec.Sides {
	for _, step := range s.ends {
		outcomes = append(outcomes, s.outcomes[step])
	}
	return outcomes
}

func (s *Sheet) keep(block int) {
	if s.kept[block] = s.appendChosen(s.kept[block][:0]); s.owners[block] == (vec.Sides{}) {
		clear(s.kept[block]) // A block with no owner leaves the outcomes of the one before it.
	}
}

// JudgedSet has the judged points of the ith chosen position.
func (s *Sheet) JudgedSet(i int) (points vec.Set) {
	for block, owned := range s.owners[:s.blocks] {
		points[block] = s.empty[block*len(s.steps)+int(s.ends[i])] & (owned[vec.Black] | owned[vec.White])
	}
	return points
}

// Within counts the model last scored at some points of the ith chosen position. The Sheet must be Pointwise.
func (s *Sheet) Within(i int, points *vec.Set) (hits, misses int) {
	for block, word := range points[:s.blocks] {
		outcome := s.kept[block][i]
		hits += bits.OnesCount64(outcome[vec.Hits] & word)
		misses += bits.OnesCount64(outcome[vec.Misses] & word)
	}
	return hits, misses
}

// AddByPoint adds the hits and misses of the model last scored to each point's tally. The Sheet must be Pointwise.
func (s *Sheet) AddByPoint(tallies []Tally) {
	for block, outcomes := range s.kept[:s.blocks] {
		points := tallies[block*vec.Block:]
		addEachBit(outcomes, vec.Hits, func(p int, count int64) { points[p].Hits += count })
		addEachBit(outcomes, vec.Misses, func(p int, count int64) { points[p].Misses += count })
	}
}

// AddJudgedByPoint adds to each point's tally how often it is judged in the loaded game.
func (s *Sheet) AddJudgedByPoint(tallies []Tally) {
	for block, owned := range s.owners[:s.blocks] {
		s.chosen = s.chosen[:0]
		for _, step := range s.ends {
			s.chosen = append(s.chosen, vec.Sides{s.empty[block*len(s.steps)+int(step)] & (owned[vec.Black] | owned[vec.White])})
		}
		addEachBit(s.chosen, 0, func(p int, count int64) { tallies[block*vec.Block+p].Judged += count })
	}
}

// addEachBit calls add with parts of the number of words that have each bit.
func addEachBit(words []vec.Sides, side int, add func(bit int, count int64)) {
	var digits [32]uint64
	for d, digit := range digits[:countEachBit(&digits, words, side)] {
		for ; digit != 0; digit &= digit - 1 {
			add(bits.TrailingZeros64(digit), 1<<d)
		}
	}
}
