package influence

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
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

// Classifier sorts the empty points of a position into classes. It is not safe for concurrent use.
type Classifier struct {
	grid *vec.Grid
	// inReach is, for each point, the points from which a stone would reach it.
	inReach []vec.Set
	// zones has, for each point, the points in each zone around it.
	zones   [][zones]vec.Set
	members [Pass]vec.Set
	// stones are Black's and White's.
	stones [2]vec.Set
}

// NewClassifier returns a classifier for the maps of one model on a valid size of board.
// It fails where [Spec.Resolve] does.
func NewClassifier(s Spec, size board.Size) (*Classifier, error) {
	s, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	c := &Classifier{grid: vec.NewGrid(size), inReach: make([]vec.Set, size.Points())}
	c.zones = make([][zones]vec.Set, size.Points())
	reaches := reachTest(s)
	for p := range size.Points() {
		x, y := size.XY(board.Point(p))
		for row := range size.Height {
			for column := range size.Width {
				o := offset{column - x, row - y}
				c.zones[p][zoneOf(o)].Add(row*size.Width + column)
				if reaches(o.dx, o.dy) {
					c.inReach[p].Add(row*size.Width + column)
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
	var own, other vec.Set
	blackStones, whiteStones := &c.stones[0], &c.stones[1]
	*blackStones, *whiteStones = c.grid.Split(stones)
	black, white := c.grid.Split(signs)
	var occupied vec.Set
	for i := range c.grid.Words {
		occupied[i] = blackStones[i] | whiteStones[i]
		own[i], other[i] = black[i]&^occupied[i]|blackStones[i], white[i]&^occupied[i]|whiteStones[i]
	}
	if mover == board.White {
		own, other = other, own
	}
	for i := range c.grid.Words {
		empty := c.grid.All[i] &^ occupied[i]
		c.members[OwnArea][i] = empty & own[i] &^ c.grid.Beside(&other, i)
		c.members[Invasion][i] = empty & other[i] &^ c.grid.Beside(&own, i)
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
		if c.members[class].Has(int(p)) {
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
	for _, word := range c.members[class][:c.grid.Words] {
		points += bits.OnesCount64(word)
	}
	return points
}

// outOfReach keeps those points of word i that no stone reaches.
func (c *Classifier) outOfReach(points uint64, i int, occupied *vec.Set) uint64 {
	for rest := points; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		var reaching uint64
		for j, word := range c.inReach[i*64+bit][:c.grid.Words] {
			reaching |= word & occupied[j]
		}
		if reaching != 0 {
			points &^= 1 << bit
		}
	}
	return points
}
