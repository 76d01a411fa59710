package influence

import "github.com/seiryoku-go/seiryoku/board"

// Zobrist's and Bouzy's maps grow from the stones, one step to the four neighbours at a time.
//
// Albert Zobrist, "A model of visual organization for the game of GO", 1969.
// Bruno Bouzy, "Mathematical Morphology Applied to Computer Go", 2003, as the GNU Go manual has it.
const (
	zobristStone = 64
	zobristSteps = 4
	bouzyStone   = 128
)

func init() {
	Register(Family{
		Name: "zobrist",
		New: func(Spec) (Model, error) {
			return morphology(zobristStone, func(g *growth) {
				for range zobristSteps {
					g.spread()
				}
			}), nil
		},
		Reach: func(Spec) func(dx, dy int) bool { return withinSteps(zobristSteps) },
	})
	Register(Family{
		Name: "bouzy", Parameters: []Parameter{dilations, erosions},
		New: func(s Spec) (Model, error) {
			dilate, erode := int(s.Value(dilations.Name)), int(s.Value(erosions.Name))
			return morphology(bouzyStone, func(g *growth) {
				for range dilate {
					g.dilate()
				}
				g.erode(erode)
			}), nil
		},
		Reach: func(s Spec) func(dx, dy int) bool { return withinSteps(int(s.Value(dilations.Name))) },
	})
}

func withinSteps(steps int) func(dx, dy int) bool {
	return func(dx, dy int) bool { return abs(dx)+abs(dy) <= steps }
}

func morphology(stone int32, steps func(*growth)) Model {
	return modelFunc(func(size board.Size) Map {
		return newLazyMap(size, &growth{
			sums:   newSums(narrow, uniformUnits(size, 1)),
			size:   size,
			stone:  stone,
			steps:  steps,
			kinds:  make([]census, (size.Width+1)*(size.Height+2)),
			around: make([]census, size.Points()),
			rates:  make([]int32, size.Points()),
		})
	})
}

// census counts points by sign, in four bits each, so that one addition counts all three.
type census uint16

// censusOf is indexed by sign + 1.
var censusOf = [4]census{1, 1 << 4, 1 << 8}

func (c census) negative() int32 { return int32(c & 15) }
func (c census) zero() int32     { return int32(c >> 4 & 15) }
func (c census) positive() int32 { return int32(c >> 8) }

// growth changes all points at once in each step, so the order of the scan does not matter.
type growth struct {
	sums[int32]
	size  board.Size
	stone int32
	steps func(*growth)
	// kinds has a border that counts as nothing.
	kinds, around []census
	// rates is what an erosion takes from each value, and ended lists those that it took to zero.
	rates []int32
	ended []board.Point
}

func (g *growth) evaluate(stones []board.Color) {
	for p, color := range stones {
		g.totals[p] = int32(color) * g.stone
	}
	g.steps(g)
}

// survey returns the values, and the census of each point's neighbours.
func (g *growth) survey() ([]int32, []census) {
	signs, width, stride := g.Signs(), g.size.Width, g.size.Width+1
	for y := range g.size.Height {
		kinds := g.kinds[(y+1)*stride:][:width]
		for x, sign := range signs[y*width:][:width] {
			kinds[x] = censusOf[(sign+1)&3]
		}
	}
	for y := range g.size.Height {
		row := g.kinds[(y+1)*stride-1:]
		up, left, right, down := g.kinds[y*stride:][:width], row[:width], row[2:][:width], row[stride+1:][:width]
		around := g.around[y*width:][:width]
		for x := range around {
			around[x] = up[x] + left[x] + right[x] + down[x]
		}
	}
	return g.totals[:len(g.around)], g.around
}

// spread lets each point send its sign to its neighbours.
func (g *growth) spread() {
	values, around := g.survey()
	for p, near := range around {
		values[p] += near.positive() - near.negative()
	}
}

// dilate is spread, except that a point stays as it is where both signs meet.
func (g *growth) dilate() {
	values, around := g.survey()
	for p, near := range around {
		value, gain, loss := values[p], near.positive(), near.negative()
		if max(value, gain) > 0 {
			loss = 0
		}
		if max(-value, near.negative()) > 0 {
			gain = 0
		}
		values[p] = value + gain - loss
	}
}

// erode moves each value towards zero, each time by one for each neighbour that lacks its sign.
// That rate changes only when a neighbour reaches zero, so one survey serves for all times.
func (g *growth) erode(times int) {
	if times == 0 {
		return
	}
	values, around := g.survey()
	rates, signs := g.rates[:len(values)], g.signs[:len(values)]
	for p, near := range around {
		sign := int32(signs[p])
		rates[p] = sign*near.zero() + max(sign, 0)*near.negative() + min(sign, 0)*near.positive()
	}
	for range times {
		ended := g.ended[:0]
		for p, rate := range rates {
			// This finds a size from 1 to that of the rate, in one test that is seldom true.
			before := values[p]
			values[p] = before - rate
			if uint32(before*int32(signs[p])-1) < uint32(rate*int32(signs[p])) {
				ended = append(ended, board.Point(p))
			}
		}
		for _, p := range ended {
			g.end(p)
		}
		g.ended = ended
	}
}

// end takes a point to zero, and so speeds the erosion of the neighbours that had its sign.
func (g *growth) end(p board.Point) {
	sign := g.signs[p]
	g.totals[p], g.rates[p], g.signs[p] = 0, 0, board.Empty
	x, y := g.size.XY(p)
	for _, near := range [4]offset{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
		if q := g.size.Point(near.dx, near.dy); g.size.Contains(near.dx, near.dy) && g.signs[q] == sign {
			g.rates[q] += int32(sign)
		}
	}
}
