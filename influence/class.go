package influence

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/seiryoku-go/seiryoku/board"
)

// Class says where a move lies on the map before it, from the mover's side.
type Class uint8

// The classes. Each empty point has exactly one of the first four.
const (
	// Invasion is a point of the opponent's sign, away from the boundary.
	Invasion Class = iota
	// OwnArea is a point of the mover's sign, away from the boundary.
	OwnArea
	// Boundary is a tie within reach of a stone, or a point with one of its four
	// neighbours on the other side. A stone is on the side of its colour.
	Boundary
	// Open is a point with no influence and no stone in reach.
	Open
	// Pass is the class of a pass.
	Pass
)

// String gives "invasion", "own_area", "boundary", "open" or "pass".
func (c Class) String() string {
	if c > Pass {
		return fmt.Sprintf("Class(%d)", c)
	}
	return [...]string{"invasion", "own_area", "boundary", "open", "pass"}[c]
}

// pointSet has a bit for each point.
type pointSet [(board.MaxSide*board.MaxSide + 63) / 64]uint64

func (s *pointSet) add(p int)      { s[p/64] |= 1 << (p % 64) }
func (s *pointSet) has(p int) bool { return s[p/64]>>(p%64)&1 != 0 }

// Classifier sorts the empty points of a position into classes. It is not safe for concurrent use.
type Classifier struct {
	size  board.Size
	words int
	// inReach is, for each point, the points from which a stone would reach it.
	inReach []pointSet
	// zones has, for each point, the points in each zone around it.
	zones                  [][zones]pointSet
	all, hasLeft, hasRight pointSet
	members                [Pass]pointSet
	// stones are Black's and White's.
	stones [2]pointSet
}

// NewClassifier returns a classifier for the maps of one model on a valid size of board.
// It fails where [Spec.Resolve] does.
func NewClassifier(s Spec, size board.Size) (*Classifier, error) {
	s, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	c := &Classifier{size: size, words: (size.Points() + 63) / 64, inReach: make([]pointSet, size.Points())}
	c.zones = make([][zones]pointSet, size.Points())
	reaches := reachTest(s)
	for p := range size.Points() {
		x, y := size.XY(board.Point(p))
		c.all.add(p)
		if x > 0 {
			c.hasLeft.add(p)
		}
		if x < size.Width-1 {
			c.hasRight.add(p)
		}
		for row := range size.Height {
			for column := range size.Width {
				o := offset{column - x, row - y}
				c.zones[p][zoneOf(o)].add(row*size.Width + column)
				if reaches(o.dx, o.dy) {
					c.inReach[p].add(row*size.Width + column)
				}
			}
		}
	}
	return c, nil
}

// reachTest can ignore edges and walls: no image is nearer than its stone,
// and nothing can stand between a point and the stone nearest to it.
func reachTest(s Spec) func(dx, dy int) bool {
	switch reach := s.family().Reach; {
	case reach != nil:
		return reach(s)
	case s.Takes(radius.Name):
		return withinSquared(reachOf(s.Value(radius.Name)))
	}
	return withinSquared(math.MaxInt)
}

func withinSquared(reach int) func(dx, dy int) bool {
	return func(dx, dy int) bool { return dx*dx+dy*dy <= reach }
}

// Classify looks at the position before a move, the [Map.Signs] of it, and the colour to move.
func (c *Classifier) Classify(stones, signs []board.Color, mover board.Color) {
	var own, other pointSet
	blackStones, whiteStones := &c.stones[0], &c.stones[1]
	*blackStones, *whiteStones = split(stones[:c.size.Points()])
	black, white := split(signs[:c.size.Points()])
	var occupied pointSet
	for i := range c.words {
		occupied[i] = blackStones[i] | whiteStones[i]
		own[i], other[i] = black[i]&^occupied[i]|blackStones[i], white[i]&^occupied[i]|whiteStones[i]
	}
	if mover == board.White {
		own, other = other, own
	}
	for i := range c.words {
		empty := c.all[i] &^ occupied[i]
		c.members[OwnArea][i] = empty & own[i] &^ c.beside(&other, i)
		c.members[Invasion][i] = empty & other[i] &^ c.beside(&own, i)
		c.members[Open][i] = c.outOfReach(empty&^own[i]&^other[i], i, &occupied)
		c.members[Boundary][i] = empty &^ (c.members[OwnArea][i] | c.members[Invasion][i] | c.members[Open][i])
	}
}

// Class is the class of a move at p in the position last classified.
// A point that held a stone there counts as Boundary.
func (c *Classifier) Class(p board.Point) Class {
	if p == board.Pass {
		return Pass
	}
	for class := range Pass {
		if c.members[class].has(int(p)) {
			return class
		}
	}
	return Boundary
}

// Count is the number of empty points of a class in the position last classified.
func (c *Classifier) Count(class Class) (points int) {
	if class >= Pass {
		return 0
	}
	for _, word := range c.members[class][:c.words] {
		points += bits.OnesCount64(word)
	}
	return points
}

// beside is word i of the set of points with a neighbour in s.
func (c *Classifier) beside(s *pointSet, i int) uint64 {
	left, right, above, below := c.neighbors(s, i)
	return left | right | above | below
}

// neighbors gives word i of the sets of points whose neighbour on each side is in s.
func (c *Classifier) neighbors(s *pointSet, i int) (left, right, above, below uint64) {
	var before, after uint64
	if i > 0 {
		before = s[i-1]
	}
	if i+1 < len(s) {
		after = s[i+1]
	}
	width := uint(c.size.Width)
	return (s[i]<<1 | before>>63) & c.hasLeft[i], (s[i]>>1 | after<<63) & c.hasRight[i],
		s[i]<<width | before>>(64-width), s[i]>>width | after<<(64-width)
}

// outOfReach keeps those points of word i that no stone reaches.
func (c *Classifier) outOfReach(points uint64, i int, occupied *pointSet) uint64 {
	for rest := points; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		var reaching uint64
		for j, word := range c.inReach[i*64+bit][:c.words] {
			reaching |= word & occupied[j]
		}
		if reaching != 0 {
			points &^= 1 << bit
		}
	}
	return points
}

// split gives the Black and the White points. It takes eight at a time: both colours have
// their lowest bit set, only White its highest, and a product gathers one bit of each byte.
func split(colors []board.Color) (black, white pointSet) {
	const lowBits, gather = 0x0101010101010101, 0x0102040810204080
	for p := 0; p < len(colors); p += 8 {
		var c [8]board.Color
		if p+8 <= len(colors) {
			c = [8]board.Color(colors[p:])
		} else {
			copy(c[:], colors[p:])
		}
		eight := uint64(uint8(c[0])) | uint64(uint8(c[1]))<<8 | uint64(uint8(c[2]))<<16 | uint64(uint8(c[3]))<<24 |
			uint64(uint8(c[4]))<<32 | uint64(uint8(c[5]))<<40 | uint64(uint8(c[6]))<<48 | uint64(uint8(c[7]))<<56
		whites := eight >> 7 & lowBits
		white[p/64] |= whites * gather >> 56 << (p % 64)
		black[p/64] |= (eight & lowBits &^ whites) * gather >> 56 << (p % 64)
	}
	return black, white
}
