package influence

import (
	"math/bits"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// A move is no random empty point. Most moves touch stones and answer the move before, and lie on the
// boundary by that alone. So the fair chance level for a move is the points like it.

// zones counts the results of zoneOf.
const zones = 3

// zoneOf tells offsets of up to 2 lines, of 3 to 5 lines, and of more apart.
func zoneOf(o offset) int { return min(max(abs(o.dx), abs(o.dy))/3, zones-1) }

// Matched counts, by class, the empty points that are like a move in the position last classified. They have as
// many Black and as many White stones beside them, and lie as far from the last move: within 2 lines, within 5,
// or farther. The move's own point is one of them. If last is board.Pass, any distance will do.
func (c *Classifier) Matched(move, last board.Point) (points [Pass]int) {
	if move == board.Pass {
		return points
	}
	zone := &c.grid.All
	for i := 0; last != board.Pass && i < zones; i++ {
		if c.zones[last][i].Has(int(move)) {
			zone = &c.zones[last][i]
		}
	}
	// The move's count of each colour, with each binary digit spread over a word.
	var wanted [2][3]uint64
	for color := range wanted {
		for digit, word := range c.countBeside(&c.stones[color], int(move)/64) {
			wanted[color][digit] = -(word >> (move % 64) & 1)
		}
	}
	for i, like := range zone[:c.grid.Words] {
		for color := 0; like != 0 && color < len(wanted); color++ {
			for digit, word := range c.countBeside(&c.stones[color], i) {
				like &^= word ^ wanted[color][digit]
			}
		}
		for class := range points {
			points[class] += bits.OnesCount64(like & c.members[class][i])
		}
	}
	return points
}

// countBeside gives the binary digits, lowest first, of how many neighbours each point of word i has in s.
func (c *Classifier) countBeside(s *vec.Set, i int) [3]uint64 {
	ones, twos, fours := vec.CountOfFour(c.grid.Neighbors(s, i))
	return [3]uint64{ones, twos, fours}
}
