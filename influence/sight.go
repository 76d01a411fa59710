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
	// shadows[shadowAt[blocker-source]] is the rays of a stone that a blocker stops. See position.
	shadowAt []int32
	shadows  []shadow
	// extent is the longest step from a stone to a blocker.
	extent offset
	// images lists where each point and its images lie.
	images [][]offset
	// The point at x, y, perhaps in an image, is columns[x+span.dx] + rows[y+span.dy].
	columns, rows []board.Point
}

type ray struct {
	weight int64
	offset
	// path has the positions of the blockers that would stop the ray, the nearest first.
	path []int32
}

// shadow is a set of rays. Only the nearest blockers have more than two words of it.
type shadow struct {
	first, second rayWord
	more          *[]rayWord
}

// rayWord is a part of a set of rays.
type rayWord struct {
	word int
	rays uint64
}

// The kinds of blocker: a stone's square, and the corner between two diagonal stones,
// of which the left one is the upper in a falling pair. A pair lies at its left stone.
const (
	square = iota
	fallingPair
	risingPair
)

func newSight(k *kernel) *sight {
	offsets := k.offsets()
	slices.SortStableFunc(offsets, func(a, b offset) int {
		return cmp.Compare(math.Atan2(float64(a.dy), float64(a.dx)), math.Atan2(float64(b.dy), float64(b.dx)))
	})
	s := &sight{size: k.size, span: k.span(), words: (len(offsets) + 63) / 64}
	s.extent = offset{k.size.Width + s.span.dx, k.size.Height + s.span.dy}
	s.shadowAt, s.shadows = make([]int32, s.position(risingPair, s.extent)+1), make([]shadow, 1)
	s.landing = make([]uint64, k.size.Points()*s.words)
	for i, o := range offsets {
		s.rays = append(s.rays, ray{weight: k.weight(o), offset: o})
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
			folded[i] = mirrored(i-span, side)
		}
	}
	return folded
}

// position numbers a blocker, so that taking away a stone's origin gives the position at the step between them.
func (s *sight) position(kind int, o offset) int {
	return s.origin(offset{o.dx + s.extent.dx, o.dy + s.extent.dy + kind*(2*s.extent.dy+1)})
}

func (s *sight) origin(o offset) int { return o.dy*(2*s.extent.dx+1) + o.dx }

// pair is the position of the corner between two diagonal squares.
func (s *sight) pair(a, b offset) int {
	if a.dx > b.dx {
		a, b = b, a
	}
	if a.dy < b.dy {
		return s.position(fallingPair, a)
	}
	return s.position(risingPair, a)
}

// pointAt gives the point that lies, or whose image lies, at a place that some ray can reach.
func (s *sight) pointAt(o offset) (p board.Point, exists bool) {
	column, row := o.dx+s.span.dx, o.dy+s.span.dy
	if column < 0 || column >= len(s.columns) || row < 0 || row >= len(s.rows) {
		return 0, false
	}
	x, start := int(s.columns[column]), int(s.rows[row])
	return board.Point(start + x), x >= 0 && x < s.size.Width && start >= 0 && start < s.size.Points()
}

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
			s.shade(ray, s.pair(sideways, upright))
			here = offset{sideways.dx, upright.dy}
		}
		if here == end {
			return
		}
		s.shade(ray, s.position(square, here))
	}
}

// shade must be given the rays in order.
func (s *sight) shade(ray, position int) {
	s.rays[ray].path = append(s.rays[ray].path, int32(position))
	if s.shadowAt[position] == 0 {
		s.shadowAt[position], s.shadows = int32(len(s.shadows)), append(s.shadows, shadow{})
	}
	sh, word := &s.shadows[s.shadowAt[position]], ray/64
	fits := func(w *rayWord) bool { return w.rays == 0 || w.word == word }
	into := &sh.first
	if !fits(into) {
		into = &sh.second
	}
	if !fits(into) {
		sh.more = cmp.Or(sh.more, &[]rayWord{{}})
		if !fits(&(*sh.more)[len(*sh.more)-1]) {
			*sh.more = append(*sh.more, rayWord{})
		}
		into = &(*sh.more)[len(*sh.more)-1]
	}
	*into = rayWord{word, into.rays | 1<<(ray%64)}
}

func abs[T int | int32 | int64](v T) T { return max(v, -v) }
