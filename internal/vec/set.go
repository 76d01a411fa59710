package vec

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/seiryoku-go/seiryoku/board"
)

// MaxBlocks is the most blocks of points on a board.
const MaxBlocks = (board.MaxSide*board.MaxSide + Block - 1) / Block

// Set has a bit for each point, with a word for each Block.
type Set [MaxBlocks]uint64

// Add adds a point.
func (s *Set) Add(p int) { s[p/Block] |= 1 << (p % Block) }

// Has reports whether a point is in the set.
func (s *Set) Has(p int) bool { return s[p/Block]>>(p%Block)&1 != 0 }

// All yields the points in order.
func (s *Set) All(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*Block + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// And gives the points that are in both sets.
func (s *Set) And(other *Set) (both Set) {
	for i := range s {
		both[i] = s[i] & other[i]
	}
	return both
}

// Grid works on the sets of one size of board, a word at a time. It is not safe for concurrent use.
type Grid struct {
	// Words is how many of a Set's words hold points.
	Words int
	All   Set

	width             uint
	hasLeft, hasRight Set
	padded            [MaxBlocks * Block]board.Color
	packed            [MaxBlocks]Sides
}

// NewGrid takes a valid size.
func NewGrid(size board.Size) *Grid {
	g := &Grid{Words: Padded(size.Points()) / Block, width: uint(size.Width)}
	for p := range size.Points() {
		g.All.Add(p)
		if p%size.Width > 0 {
			g.hasLeft.Add(p)
		}
		if p%size.Width < size.Width-1 {
			g.hasRight.Add(p)
		}
	}
	return g
}

// Split gives the Black and the White points of a board.
func (g *Grid) Split(colors []board.Color) (black, white Set) {
	copy(g.padded[:], colors)
	Pack(g.packed[:g.Words], g.padded[:])
	for i, sides := range g.packed[:g.Words] {
		black[i], white[i] = sides[Black]&g.All[i], sides[White]&g.All[i]
	}
	return black, white
}

// Join undoes Split. dst must be padded.
func (g *Grid) Join(dst []board.Color, black, white *Set) {
	bytes := unsafe.Slice((*uint8)(unsafe.Pointer(unsafe.SliceData(dst))), len(dst))
	for p := 0; p < g.Words*Block; p += 8 {
		binary.LittleEndian.PutUint64(bytes[p:], bytesOf(black[p/Block]>>(p%Block))|0xff*bytesOf(white[p/Block]>>(p%Block)))
	}
}

// bytesOf makes a byte, 0 or 1, of each of the lowest eight bits. The product copies them to every
// byte, the mask keeps one in each, and the sum carries that to the byte's top.
func bytesOf(word uint64) uint64 {
	const ones, diagonal = 0x0101010101010101, 0x8040201008040201
	return (word&0xff*ones&diagonal + 0x7f*ones) >> 7 & ones
}

// Neighbors gives word i of the sets of points whose neighbour on each side is in s.
func (g *Grid) Neighbors(s *Set, i int) (left, right, above, below uint64) {
	var before, after uint64
	if i > 0 {
		before = s[i-1]
	}
	if i+1 < len(s) {
		after = s[i+1]
	}
	word, row, rest := s[i], g.width&63, -g.width&63
	return (word<<1 | before>>63) & g.hasLeft[i], (word>>1 | after<<63) & g.hasRight[i],
		(word<<row | before>>rest) & g.All[i], word>>row | after<<rest
}

// Beside is word i of the set of points with a neighbour in s.
func (g *Grid) Beside(s *Set, i int) uint64 {
	left, right, above, below := g.Neighbors(s, i)
	return left | right | above | below
}

// CountOfFour gives the binary digits of how many of four words have each bit.
func CountOfFour(a, b, c, d uint64) (ones, twos, fours uint64) {
	return a ^ b ^ c ^ d, a&b ^ c&d | (a^b)&(c^d), a & b & c & d
}

// Widen adds to a set the points to the left and right of its own.
func (g *Grid) Widen(s *Set) {
	var before uint64
	for i, word := range s[:g.Words] {
		s[i] |= (word<<1|before>>63)&g.hasLeft[i] | (word>>1|s[min(i+1, len(s)-1)]<<63)&g.hasRight[i]
		before = word
	}
}

// Flank makes s the points of middle, and those above and below its own.
func (g *Grid) Flank(s, middle *Set) {
	var before uint64
	row, rest := g.width&63, -g.width&63
	for i, word := range s[:g.Words] {
		s[i] = (middle[i] | word<<row | before>>rest | word>>row | s[min(i+1, len(s)-1)]<<rest) & g.All[i]
		before = word
	}
}

// CountWithin counts the points of one side that are in a set. sides has an entry for each block.
func CountWithin(sides []Sides, side int, s *Set) (count int64) {
	for i, word := range s[:len(sides)] {
		count += int64(bits.OnesCount64(sides[i][side&1] & word))
	}
	return count
}
