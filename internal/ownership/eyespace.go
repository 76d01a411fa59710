package ownership

import "math/bits"

const (
	// largestEye is the most points in an eye space that playouts take care over: a seki round six stones.
	largestEye = 8
	// A space larger than any dead shape is safe enough while it has over mostOpenPoints, and slow to solve.
	largestDeadShape, mostOpenPoints = 6, 3
)

// eyeSpace is a small area that one player's stones enclose. It may hold stones of the other.
type eyeSpace struct {
	members [largestEye]spot
	size    int
	// origin is the spot of bit 0 in the shape's patches.
	origin spot
	shape  eyeShape
}

func (s *eyeSpace) spots() []spot { return s.members[:s.size] }

// eyeFinder finds eye spaces and best play in them.
type eyeFinder struct {
	table eyeTable
	// bentFourDies is the Japanese ruling on bent four in the corner.
	bentFourDies bool
	// visited[p] is the number of the last search to reach p.
	visited [spots]uint64
	search  uint64
	space   eyeSpace
}

// find reports whether start, which holds no stone of the defender, lies in one of its eye spaces.
func (f *eyeFinder) find(g *grid, defender shade, start spot) bool {
	s := &f.space
	f.search++
	f.visited[start&mask], s.members[0], s.size = f.search, start, 1
	for i := 0; i < s.size; i++ {
		near := g.beside(s.members[i])
		for _, q := range &near {
			// This holds for the defender's stones and for the border.
			if g.at(q)&defender != 0 || f.visited[q&mask] == f.search {
				continue
			}
			if s.size == largestEye || g.chainSize(q) >= largestEye {
				return false
			}
			f.visited[q&mask], s.members[s.size] = f.search, q
			s.size++
		}
	}
	return s.size < g.size.Points() && (s.size <= largestDeadShape || g.vacanciesIn(s.spots()) <= mostOpenPoints)
}

// solve gives best play in the space last found.
func (f *eyeFinder) solve(g *grid) eyeSolution {
	s := &f.space
	left, top := g.stride, g.end
	for _, p := range s.spots() {
		x, y := g.xy(p)
		left, top = min(left, x), min(top, y)
	}
	s.origin, s.shape = top*g.stride+left, eyeShape{}
	for _, p := range s.spots() {
		point := s.patchOf(g, p)
		s.shape.space |= point
		if g.at(p) != vacant {
			s.shape.stones |= point
		}
		if f.bentFourDies && g.isCorner(p) {
			s.shape.corner = point
		}
	}
	return f.table.solve(s.shape)
}

func (s *eyeSpace) patchOf(g *grid, p spot) patch {
	x, y := g.xy(p - s.origin)
	return 1 << (8*y + x)
}

func (s *eyeSpace) spotOf(g *grid, point patch) spot {
	at := spot(bits.TrailingZeros64(uint64(point)))
	return s.origin + at/8*g.stride + at%8
}

// central appends those of the moves that have the most neighbours in the space.
func (s *eyeSpace) central(g *grid, moves patch, choices []spot) []spot {
	from, most := len(choices), 0
	for ; moves != 0; moves &= moves - 1 {
		degree := (moves.first().beside() & s.shape.space).size()
		if degree > most {
			choices, most = choices[:from], degree
		}
		if degree == most {
			choices = append(choices, s.spotOf(g, moves.first()))
		}
	}
	return choices
}

func (g *grid) isCorner(p spot) bool {
	return (g.at(p-1) == border || g.at(p+1) == border) && (g.at(p-g.stride) == border || g.at(p+g.stride) == border)
}
