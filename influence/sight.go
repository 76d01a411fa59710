package influence

import (
	"cmp"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// sight holds the geometry of walls for one kernel. A stone sends one ray along each of the
// kernel's offsets, and a set of rays is a bit set. Rays are numbered by angle, so that the
// shadow of a blocker falls in a word or two.
type sight struct {
	size  board.Size
	span  offset
	rays  []ray
	words int
	// landing holds, for each point, the set of rays that end on the board or on an image of it.
	landing []uint64
	// shadows is indexed by cell: the rays that an enemy stone at that offset stops.
	shadows [][]shadow
	// images lists where each point and its images lie.
	images [][]offset
	// The point at x, y, perhaps in an image, is columns[x+span.dx] + rows[y+span.dy].
	columns, rows []board.Point
}

type ray struct {
	weight int64
	offset
}

// shadow is a part of a set of rays.
type shadow struct {
	word int
	rays uint64
	// The rays stop only if there is an enemy stone at the offset partner too. For rays that
	// cross the blocker's square, that is the blocker itself.
	partner offset
}

func newSight(k *kernel) *sight {
	offsets := k.offsets()
	slices.SortStableFunc(offsets, func(a, b offset) int {
		return cmp.Compare(math.Atan2(float64(a.dy), float64(a.dx)), math.Atan2(float64(b.dy), float64(b.dx)))
	})
	s := &sight{size: k.size, span: k.span(), words: (len(offsets) + 63) / 64}
	s.shadows = make([][]shadow, s.cell(s.span)+1)
	s.landing = make([]uint64, k.size.Points()*s.words)
	for i, o := range offsets {
		s.rays = append(s.rays, ray{k.weight(o), o})
		s.trace(i)
		for p := range k.size.Points() {
			if _, exists := k.fold(board.Point(p), o); exists {
				s.landing[p*s.words+i/64] |= 1 << (i % 64)
			}
		}
	}
	columns, rows := foldAxis(k.size.Width, s.span.dx, k.mirror), foldAxis(k.size.Height, s.span.dy, k.mirror)
	s.images = make([][]offset, k.size.Points())
	for j, y := range rows {
		s.rows = append(s.rows, board.Point(y*k.size.Width))
		for i, x := range columns {
			if k.size.Contains(x, y) {
				p := k.size.Point(x, y)
				s.images[p] = append(s.images[p], offset{i - s.span.dx, j - s.span.dy})
			}
		}
	}
	for _, x := range columns {
		s.columns = append(s.columns, board.Point(x))
	}
	return s
}

// foldAxis gives the coordinate on the board, if there is one, of each from -span to side+span-1.
func foldAxis(side, span int, mirror bool) []int {
	folded := make([]int, side+2*span)
	for i := range folded {
		folded[i] = i - span
		if mirror {
			folded[i] = reflect(i-span, side)
		}
	}
	return folded
}

func (s *sight) cell(o offset) int { return (o.dy+s.span.dy)*(2*s.span.dx+1) + o.dx + s.span.dx }

// at is the point at a step from column x and row y. The step must be that of a landing ray.
func (s *sight) at(x, y int, o offset) board.Point {
	return s.columns[x+o.dx+s.span.dx] + s.rows[y+o.dy+s.span.dy]
}

// trace walks a ray from square to square, and puts it in the shadow of each.
func (s *sight) trace(ray int) {
	end := s.rays[ray].offset
	stepX, stepY := cmp.Compare(end.dx, 0), cmp.Compare(end.dy, 0)
	for here := (offset{}); ; {
		sideways, upright := offset{here.dx + stepX, here.dy}, offset{here.dx, here.dy + stepY}
		// Compare how far along the ray the next column and the next row begin.
		switch cmp.Compare((2*abs(here.dx)+1)*abs(end.dy), (2*abs(here.dy)+1)*abs(end.dx)) {
		case -1:
			here = sideways
		case 1:
			here = upright
		default: // Exactly through the corner between two squares.
			s.shade(ray, sideways, upright)
			s.shade(ray, upright, sideways)
			here = offset{sideways.dx, upright.dy}
		}
		if here == end {
			return
		}
		s.shade(ray, here, here)
	}
}

func (s *sight) shade(ray int, blocker, partner offset) {
	shadows := &s.shadows[s.cell(blocker)]
	i := slices.IndexFunc(*shadows, func(sh shadow) bool { return sh.word == ray/64 && sh.partner == partner })
	if i < 0 {
		i, *shadows = len(*shadows), append(*shadows, shadow{word: ray / 64, partner: partner})
	}
	(*shadows)[i].rays |= 1 << (ray % 64)
}

func abs[T int | int32 | int64](v T) T { return max(v, -v) }
