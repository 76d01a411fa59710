package score

import (
	"github.com/seiryoku-go/seiryoku/board"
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

// Outcomes has the hits and misses of the model last scored at the ith chosen position, by block.
// They are valid until the next call. The Sheet must be Pointwise.
func (s *Sheet) Outcomes(i int) []vec.Sides {
	s.chosen = s.chosen[:0]
	for _, kept := range s.kept[:s.blocks] {
		s.chosen = append(s.chosen, kept[i])
	}
	return s.chosen
}

// PointCounts has a Tally for each point, as binary digits: a word has one digit of a block's points.
type PointCounts struct {
	judged, hits, misses [vec.MaxBlocks]digits
}

type digits [40]uint64

// add takes a number's digits from the lowest.
func (d *digits) add(number []uint64) {
	var carry uint64
	for i := 0; i < len(number) || carry != 0; i++ {
		var digit uint64
		if i < len(number) {
			digit = number[i]
		}
		d[i], carry = addBits(d[i], digit, carry)
	}
}

// count adds how many words have each bit.
func (d *digits) count(words []vec.Sides, side int) {
	var number [32]uint64
	d.add(number[:countEachBit(&number, words, side)])
}

func (d *digits) at(bit int) (number int64) {
	for i, word := range d {
		number |= int64(word>>bit&1) << i
	}
	return number
}

// Add adds the counts of another.
func (c *PointCounts) Add(other *PointCounts) {
	for block := range c.judged {
		c.judged[block].add(other.judged[block][:])
		c.hits[block].add(other.hits[block][:])
		c.misses[block].add(other.misses[block][:])
	}
}

// Tallies is indexed by the points of a board.
func (c *PointCounts) Tallies(size board.Size) []Tally {
	tallies := make([]Tally, size.Points())
	for p := range tallies {
		block, bit := p/vec.Block, p%vec.Block
		tallies[p] = Tally{Judged: c.judged[block].at(bit), Hits: c.hits[block].at(bit), Misses: c.misses[block].at(bit)}
	}
	return tallies
}

// AddByPoint adds the hits and misses of the model last scored. The Sheet must be Pointwise.
func (s *Sheet) AddByPoint(to *PointCounts) {
	for block, outcomes := range s.kept[:s.blocks] {
		to.hits[block].count(outcomes, vec.Hits)
		to.misses[block].count(outcomes, vec.Misses)
	}
}

// AddJudgedByPoint adds how often each point is judged in the loaded game.
func (s *Sheet) AddJudgedByPoint(to *PointCounts) {
	for block, owned := range s.owners[:s.blocks] {
		s.chosen = s.chosen[:0]
		for _, step := range s.ends {
			s.chosen = append(s.chosen, vec.Sides{s.empty[block*len(s.steps)+int(step)] & (owned[vec.Black] | owned[vec.White])})
		}
		to.judged[block].count(s.chosen, 0)
	}
}
