package influence

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

const (
	// maxRoundingError bounds the error of a sum, so that a value above 0.0001 keeps its sign.
	maxRoundingError = 0.00005
	// minFarthestWeight keeps three digits in the weights that decide the sign of a far point.
	minFarthestWeight = 1000
)

// shape is what a stone adds around it.
type shape struct {
	// reach is the largest squared distance that has a weight.
	reach int
	// weight takes a canonical offset within reach, and says whether it has a weight.
	weight func(offset) (float64, bool)
	// wholeAt is a power of ten that makes every weight a whole number, or 0.
	wholeAt float64
}

// falling is the shape of a decay.
func falling(decay vec.Decay, radius float64) shape {
	return shape{reach: reachOf(radius), weight: func(o offset) (float64, bool) { return decay(o.squared()), true }}
}

// kernel is a shape in fixed point, scaled for one size of board.
type kernel struct {
	size   board.Size
	mirror bool
	// byOffset holds the weights of canonical offsets, by dx and dy, and 0 for none.
	// Rounding once for each is what makes a symmetric tie exactly zero.
	byOffset [][]int64
	// unit is the value of 1 in a sum.
	unit float64
	// wide says that sums need int64, which is slower. At radius 13 that is so for exponents above about 5.
	wide bool
}

// offset is a step on the board, or from it into a mirror image of it.
type offset struct{ dx, dy int }

func (o offset) squared() int { return o.dx*o.dx + o.dy*o.dy }

// canonical is the one of an offset's eight rotations and reflections with dx >= dy >= 0.
func (o offset) canonical() offset {
	return offset{max(abs(o.dx), abs(o.dy)), min(abs(o.dx), abs(o.dy))}
}

// reachOf is the largest squared distance within a radius.
func reachOf(radius float64) int {
	reach := int(radius*radius) + 1
	for math.Sqrt(float64(reach)) > radius {
		reach--
	}
	return reach
}

// newKernel picks a scale at which no sum can overflow, when a whole stone is added
// with the factor fullCharge, a power of two.
func newKernel(size board.Size, s shape, mirror bool, fullCharge int) *kernel {
	k := &kernel{size: size, mirror: mirror, byOffset: make([][]int64, int(math.Sqrt(float64(s.reach)))+1)}
	exact := map[offset]float64{}
	for dx := range k.byOffset {
		k.byOffset[dx] = make([]int64, dx+1)
		for o := (offset{dx, 0}); dx > 0 && o.dy <= dx && o.squared() <= s.reach; o.dy++ {
			if weight, exists := s.weight(o); exists {
				exact[o], k.byOffset[dx][o.dy] = weight, 1
			}
		}
	}
	offsets, total, least := k.offsets(), 0.0, 1.0
	for _, o := range offsets {
		size := math.Abs(exact[o.canonical()])
		total, least = total+size, min(least, size)
	}
	// The margin covers weights that round up.
	_, totalBits := math.Frexp(max(total, 0x1p-20) * 1.01 * float64(fullCharge))
	scale, widest := math.Ldexp(1, 31-totalBits), math.Ldexp(1, 63-totalBits)
	switch {
	case s.wholeAt > 0 && s.wholeAt <= widest: // Decimals stay exact, so 0.1 and 0.2 tie with 0.3.
		k.wide, scale = s.wholeAt > scale, s.wholeAt
	case float64(len(offsets))/2 > maxRoundingError*scale || least*scale < minFarthestWeight:
		k.wide, scale = true, widest
	}
	for o, weight := range exact {
		k.byOffset[o.dx][o.dy] = int64(math.Copysign(max(1, math.Round(math.Abs(weight)*scale)), weight))
	}
	k.unit = 1 / (scale * float64(fullCharge))
	return k
}

// span is the longest step in each direction that stays in reach and on the board or its images.
func (k *kernel) span() offset {
	copies, longest := 1, len(k.byOffset)-1
	if k.mirror {
		copies = 2
	}
	return offset{min(longest, copies*k.size.Width-1), min(longest, copies*k.size.Height-1)}
}

// offsets lists every step over which a stone can have an effect.
func (k *kernel) offsets() []offset {
	span := k.span()
	offsets := make([]offset, 0, (2*span.dx+1)*(2*span.dy+1))
	for dy := -span.dy; dy <= span.dy; dy++ {
		for dx := -span.dx; dx <= span.dx; dx++ {
			if o := (offset{dx, dy}); k.weight(o) != 0 {
				offsets = append(offsets, o)
			}
		}
	}
	return offsets
}

func (k *kernel) weight(o offset) int64 {
	o = o.canonical()
	if o.dx >= len(k.byOffset) {
		return 0
	}
	return k.byOffset[o.dx][o.dy]
}

func newTable[T int32 | int64](k *kernel) *vec.Table[T] {
	if !k.mirror {
		return vec.StripsBy(k.size, func(dx, dy int) T { return T(k.weight(offset{dx, dy})) })
	}
	offsets := k.offsets()
	return vec.Rows(k.size, func(p board.Point, row []T) {
		for _, o := range offsets {
			if q, exists := k.fold(p, o); exists {
				row[q] += T(k.weight(o))
			}
		}
	})
}

// fold gives the point that lies, or whose image lies, at a step from p.
func (k *kernel) fold(p board.Point, o offset) (q board.Point, exists bool) {
	x, y := k.size.XY(p)
	x, y = x+o.dx, y+o.dy
	if k.mirror {
		x, y = mirrored(x, k.size.Width), mirrored(y, k.size.Height)
	}
	return k.size.Point(x, y), k.size.Contains(x, y)
}

// mirrored reflects a coordinate once, half a point outside the first line.
func mirrored(x, side int) int {
	switch {
	case x < 0:
		return -1 - x
	case x >= side:
		return 2*side - 1 - x
	}
	return x
}

// normalizers gives, for each point, one over the share of the whole kernel that lies on the board.
// Weights count by their size, so that a factor is never negative.
func normalizers(size board.Size, s shape) []float64 {
	side := int(math.Sqrt(float64(s.reach))) + 1
	whole := newKernel(board.Size{Width: side, Height: side}, s, false, 1)
	offsets, total := whole.offsets(), int64(0)
	for _, o := range offsets {
		total += abs(whole.weight(o))
	}
	factors := make([]float64, size.Points())
	for p := range factors {
		x, y := size.XY(board.Point(p))
		onBoard := int64(0)
		for _, o := range offsets {
			if size.Contains(x+o.dx, y+o.dy) {
				onBoard += abs(whole.weight(o))
			}
		}
		factors[p] = float64(total) / float64(max(onBoard, 1))
	}
	return factors
}
