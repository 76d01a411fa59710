package score

import (
	"math/bits"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// linePoints is the points of one block that lie on one line, from 0.
type linePoints struct {
	line   int
	points uint64
}

func linesByBlock(size board.Size) [][]linePoints {
	blocks := make([][]linePoints, vec.Padded(size.Points())/vec.Block)
	for p := range size.Points() {
		lines, line := &blocks[p/vec.Block], size.Line(board.Point(p))-1
		i := slices.IndexFunc(*lines, func(l linePoints) bool { return l.line == line })
		if i < 0 {
			i, *lines = len(*lines), append(*lines, linePoints{line: line})
		}
		(*lines)[i].points |= 1 << (p % vec.Block)
	}
	return blocks
}

// cell is a count for one phase and line, indexed like Targets.
type cell [len(Targets)]int32

// Cell gives the counts of the model last scored in one phase, on one line from 0. The Sheet must be Detailed.
func (s *Sheet) Cell(target, phase, line int) Tally {
	i := phase*s.size.Lines() + line
	return Tally{int64(s.judgedCells[i][target]), int64(s.hitCells[i][target]), int64(s.missCells[i][target])}
}

// Breakdown adds up each Cell.
func (s *Sheet) Breakdown() (b Breakdown) {
	for phase := range Phases {
		for line := range s.size.Lines() {
			b.ByPhase[Area][phase].Add(s.Cell(Area, phase, line))
			b.ByPhase[Territory][phase].Add(s.Cell(Territory, phase, line))
			b.ByLine[line].Add(s.Cell(Area, phase, line))
		}
	}
	return b
}

// addCells adds up one of a block's outcomes, by phase and line.
func (s *Sheet) addCells(cells []cell, block, outcome int) {
	if !s.Detailed {
		return
	}
	var digits [32]uint64
	territory, lines, start := s.territory[block], s.size.Lines(), 0
	outcomes, sparse := s.outcomes, s.stride.Every > 1
	if sparse { // The steps between the chosen positions have no outcome.
		s.chosen = s.appendChosen(s.chosen[:0])
		outcomes = s.chosen
	}
	for phase := range Phases {
		_, last := PhaseMoves(phase, s.size, s.game.Moves())
		if len(s.ends) == 0 || last < s.stride.First {
			continue
		}
		end := min((last-s.stride.First)/s.stride.Every+1, len(s.ends))
		if !sparse {
			end = int(s.ends[end-1]) + 1
		}
		used := countEachBit(&digits, outcomes[start:end], outcome)
		start = end
		for _, l := range s.lines[block] {
			all, some := 0, 0
			for d := used - 1; d >= 0; d-- {
				digit := digits[d&31] & l.points
				all, some = 2*all+bits.OnesCount64(digit), 2*some+bits.OnesCount64(digit&territory)
			}
			cells[phase*lines+l.line][Area] += int32(all)
			cells[phase*lines+l.line][Territory] += int32(some)
		}
	}
}

// countEachBit counts how often each of the 64 bits of one side is set, all at once: bit i of
// digits[d] is binary digit d of bit i's count. It returns the number of digits.
func countEachBit(digits *[32]uint64, words []vec.Sides, side int) (used int) {
	used = bits.Len(uint(len(words)))
	clear(digits[:max(used, 3)])
	var ones, twos, fours uint64
	var padded [8]vec.Sides
	for len(words) > 0 { // Carry-save adders take eight words at a time.
		if len(words) < 8 {
			copy(padded[:], words)
			words = padded[:]
		}
		w, side := (*[8]vec.Sides)(words), side&1
		var twosA, twosB, foursA, foursB, carry uint64
		ones, twosA = addBits(ones, w[0][side], w[1][side])
		ones, twosB = addBits(ones, w[2][side], w[3][side])
		twos, foursA = addBits(twos, twosA, twosB)
		ones, twosA = addBits(ones, w[4][side], w[5][side])
		ones, twosB = addBits(ones, w[6][side], w[7][side])
		twos, foursB = addBits(twos, twosA, twosB)
		fours, carry = addBits(fours, foursA, foursB)
		for d := 3; d < used; d++ {
			digits[d&31], carry = digits[d&31]^carry, digits[d&31]&carry
		}
		words = words[8:]
	}
	digits[0], digits[1], digits[2] = ones, twos, fours
	return used
}

func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
