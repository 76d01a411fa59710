package ownership

import (
	"slices"
	"strings"
	"sync"

	"github.com/seiryoku-go/seiryoku/board"
)

// urgentShapes are 3x3 neighbourhoods whose centre either player wants when a stone lands nearby.
// They follow MoGo's patterns (Gelly and others, 2006), in the notation of Petr Baudiš's michi.
// X and O are the two colours, either way round; x is anything but X, and o anything but O;
// # is off the board, and ? is anything.
var urgentShapes = []string{
	// Bending round a stone.
	"XOX ... ???",
	"XO. ... ?.?",
	"XO? X.. ?.?",
	// Cutting, or connecting against a cut.
	"XO? O.o ?o?",
	"XO? O.X ???",
	// Pushing between two stones.
	"?X? O.O ooo",
	// Blocking, descending and cutting on the edge.
	"X.? O.? ###",
	"OX? X.O ###",
	"?X? x.O ###",
	"?XO x.x ###",
	"?OX X.O ###",
}

// shapeSet has a bit for each ring.
type shapeSet [1 << 16 / 64]uint64

var shapes = sync.OnceValue(func() *shapeSet {
	var set shapeSet
	square := board.Size{Width: 3, Height: 3}
	for _, shape := range urgentShapes {
		for t := range board.Symmetries {
			var turned [9]byte
			for p, symbol := range []byte(strings.ReplaceAll(shape, " ", "")) {
				turned[t.Point(square, board.Point(p))] = symbol
			}
			round := slices.Concat(turned[:4], turned[5:])
			slices.Reverse(round) // A ring has its first spot in its lowest bits.
			set.add(string(round), black, 0)
			set.add(string(round), white, 0)
		}
	}
	return &set
})

// add sets every code that starts with prefix and goes on as the symbols allow.
func (s *shapeSet) add(symbols string, x shade, prefix uint16) {
	if symbols == "" {
		s[prefix/64] |= 1 << (prefix % 64)
		return
	}
	for stone := range border + 1 {
		if fits(symbols[0], stone, x) {
			s.add(symbols[1:], x, prefix<<2|uint16(stone))
		}
	}
}

func fits(symbol byte, stone, x shade) bool {
	switch symbol {
	case 'X':
		return stone == x
	case 'O':
		return stone == x.opponent()
	case 'x':
		return stone != x
	case 'o':
		return stone != x.opponent()
	case '.':
		return stone == vacant
	case '#':
		return stone == border
	}
	return true
}

// shapePoints appends the vacant spots, of the eight round a stone, that are the centre of an urgent shape.
func (g *grid) shapePoints(stone spot, moves []spot) []spot {
	set := shapes()
	for p := range g.each(stone, g.roundWith(stone, vacant)) {
		if code := g.rings[p&mask]; set[code/64]>>(code%64)&1 != 0 {
			moves = append(moves, p)
		}
	}
	return moves
}
