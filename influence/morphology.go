package influence

import (
	"math/bits"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Zobrist's and Bouzy's maps grow from the stones, one step to the four neighbours at a time.
//
// Albert Zobrist, "A model of visual organization for the game of GO", 1969.
// Bruno Bouzy, "Mathematical Morphology Applied to Computer Go", 2003, as the GNU Go manual has it.

const (
	zobristStone = 64
	zobristSteps = 4
	// zobristZero is added to Zobrist's values, which are all smaller, so that no counter is negative.
	zobristZero = 1 << zeroDigit
	zeroDigit   = 7
	bouzyStone  = 128
)

func init() {
	Register(Family{
		Name:  "zobrist",
		New:   func(Spec) (Model, error) { return morphology(zobristZero, (*growth).zobrist), nil },
		Reach: func(Spec) func(dx, dy int) bool { return withinSteps(zobristSteps) },
	})
	Register(Family{
		Name: "bouzy", Parameters: []Parameter{dilations, erosions},
		New: func(s Spec) (Model, error) {
			dilate, erode := int(s.Value(dilations.Name)), int(s.Value(erosions.Name))
			return morphology(0, func(g *growth) { g.bouzy(dilate, erode) }), nil
		},
		Reach: func(s Spec) func(dx, dy int) bool { return withinSteps(int(s.Value(dilations.Name))) },
	})
}

func withinSteps(steps int) func(dx, dy int) bool {
	return func(dx, dy int) bool { return abs(dx)+abs(dy) <= steps }
}

// morphology takes the counter that stands for a value of 0.
func morphology(zero int, grow func(*growth)) Model {
	var sizes [1 << 8]float32
	for counter := range sizes {
		sizes[counter] = float32(abs(counter - zero))
	}
	return modelFunc(func(size board.Size) Map {
		signs := make([]board.Color, size.Points(), vec.Padded(size.Points()))
		return newLazyMap(size, &growth{Grid: vec.NewGrid(size), sizes: &sizes, grow: grow, signs: signs})
	})
}

// counters holds a whole number for each of 64 points: word d has binary digit d of them all.
// Nine digits hold a stone of Bouzy's after the most dilations.
type counters [9]uint64

// set gives some points, whose counters are zero, a value.
func (c *counters) set(points uint64, value uint) {
	for ; value != 0; value &= value - 1 {
		c[bits.TrailingZeros(value)] |= points
	}
}

// add takes a number of three binary digits for each point.
func (c *counters) add(ones, twos, fours uint64) {
	carry := c[0] & ones
	c[0] ^= ones
	c[1], carry = c[1]^twos^carry, c[1]&twos|(c[1]^twos)&carry
	c[2], carry = c[2]^fours^carry, c[2]&fours|(c[2]^fours)&carry
	for d := 3; d < len(c) && carry != 0; d++ {
		c[d], carry = c[d]^carry, c[d]&carry
	}
}

// subtract is like add, and gives the points whose counters are still above zero.
func (c *counters) subtract(ones, twos, fours uint64) (positive uint64) {
	borrow := ones &^ c[0]
	c[0] ^= ones
	c[1], borrow = c[1]^twos^borrow, twos&^c[1]|borrow&^(c[1]^twos)
	c[2], borrow = c[2]^fours^borrow, fours&^c[2]|borrow&^(c[2]^fours)
	positive = c[0] | c[1] | c[2]
	for d := 3; d < len(c); d++ {
		c[d], borrow = c[d]^borrow, borrow&^c[d]
		positive |= c[d]
	}
	return positive &^ borrow
}

// growth changes all points at once in each step, 64 to a word. The tests have its plain twin.
type growth struct {
	*vec.Grid
	grow func(*growth)
	// black and white are the points of positive and of negative value.
	black, white vec.Set
	// sizes gives the size of a value by its counter, wherever it has a sign.
	counts [vec.MaxBlocks]counters
	sizes  *[1 << 8]float32
	signs  []board.Color
}

func (g *growth) evaluate(stones []board.Color) {
	g.black, g.white = g.Split(stones)
	clear(g.counts[:g.Words])
	g.grow(g)
	g.Join(g.signs[:cap(g.signs)], &g.black, &g.white)
}

func (g *growth) Signs() []board.Color { return g.signs }

func (g *growth) Values(dst []float32) {
	var own [vec.Block]float32
	for block := range g.Words {
		low, signs := [8]uint64(g.counts[block][:8]), (*[vec.Block]board.Color)(g.signs[block*vec.Block:cap(g.signs)])
		transpose(&low)
		for k, bytes := range &low {
			for p := k; p < vec.Block; p, bytes = p+8, bytes>>8 {
				own[p&63] = g.sizes[uint8(bytes)] * signAsFloat[signs[p&63]&3]
			}
		}
		for high := g.counts[block][8]; high != 0; high &= high - 1 {
			p := bits.TrailingZeros64(high)
			own[p] += 1 << 8 * float32(signs[p])
		}
		copy(dst[block*vec.Block:len(g.signs)], own[:])
	}
}

// signAsFloat is indexed by the last two bits of a sign.
var signAsFloat = [4]float32{0, 1, 0, -1}

// transpose turns eight binary digits of 64 points into bytes: byte j of word k is then that of point 8j+k.
func transpose(words *[8]uint64) {
	for level, mask := range [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f} {
		for k, step := 0, 1<<level; k < len(words); k = (k + step + 1) &^ step {
			swapped := (words[k]>>step ^ words[k+step]) & mask
			words[k], words[k+step] = words[k]^swapped<<step, words[k+step]^swapped
		}
	}
}

// zobrist lets each point send its sign to its neighbours.
func (g *growth) zobrist() {
	for i := range g.Words {
		g.counts[i].set(g.black[i], zobristZero+zobristStone)
		g.counts[i].set(g.white[i], zobristZero-zobristStone)
		g.counts[i].set(^(g.black[i] | g.white[i]), zobristZero)
	}
	for range zobristSteps {
		black, white := g.black, g.white
		for i := range g.Words {
			c := &g.counts[i]
			c.add(vec.CountOfFour(g.Neighbors(&black, i)))
			c.subtract(vec.CountOfFour(g.Neighbors(&white, i)))
			var lower uint64
			for _, digit := range c[:zeroDigit] {
				lower |= digit
			}
			g.black[i], g.white[i] = c[zeroDigit]&lower, ^c[zeroDigit]
		}
	}
}

func (g *growth) bouzy(dilations, erosions int) {
	for i := range g.Words {
		g.counts[i].set(g.black[i]|g.white[i], bouzyStone)
	}
	for range dilations {
		g.dilate()
	}
	for range erosions {
		g.erode()
	}
}

// dilate moves a value away from zero by one for each neighbour that has a sign, except where both signs meet.
func (g *growth) dilate() {
	black, white := g.black, g.white
	for i := range g.Words {
		b1, b2, b3, b4 := g.Neighbors(&black, i)
		w1, w2, w3, w4 := g.Neighbors(&white, i)
		nearBlack, nearWhite := black[i]|b1|b2|b3|b4, white[i]|w1|w2|w3|w4
		grows := nearBlack ^ nearWhite
		g.counts[i].add(vec.CountOfFour((b1|w1)&grows, (b2|w2)&grows, (b3|w3)&grows, (b4|w4)&grows))
		g.black[i], g.white[i] = black[i]|nearBlack&grows, white[i]|nearWhite&grows
	}
}

// erode moves each value towards zero, by one for each neighbour that lacks its sign.
func (g *growth) erode() {
	var notBlack, notWhite vec.Set
	for i := range g.Words {
		notBlack[i], notWhite[i] = g.All[i]&^g.black[i], g.All[i]&^g.white[i]
	}
	for i := range g.Words {
		b1, b2, b3, b4 := g.Neighbors(&notBlack, i)
		w1, w2, w3, w4 := g.Neighbors(&notWhite, i)
		b, w := g.black[i], g.white[i]
		left := g.counts[i].subtract(vec.CountOfFour(b&b1|w&w1, b&b2|w&w2, b&b3|w&w3, b&b4|w&w4))
		g.black[i], g.white[i] = b&left, w&left
	}
}
