package fit

import (
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// offset has dx >= dy >= 0, and stands for its rotations and reflections too.
type offset struct{ dx, dy int }

func (o offset) distance() float64 { return math.Sqrt(float64(o.dx*o.dx + o.dy*o.dy)) }

// layout is the offsets that get a weight, on a board with a margin as wide as the longest of them.
type layout struct {
	size    board.Size
	mirror  bool
	margin  int
	offsets []offset
	// steps has, for each offset, the distances in cells to its images.
	steps [][]int
}

// newLayout takes the offsets within the radius by which a stone, or its mirror image, can be from a point.
func newLayout(size board.Size, options influence.Spec) *layout {
	l := &layout{size: size, mirror: options.Text("edge") == "mirror"}
	long, short := max(size.Width, size.Height), min(size.Width, size.Height)
	if l.mirror {
		long, short = 2*long, 2*short
	}
	l.margin = min(int(options.Value("radius")), long-1)
	for dx := 1; dx <= l.margin; dx++ {
		for o := (offset{dx, 0}); o.dy <= min(dx, short-1) && o.distance() <= options.Value("radius"); o.dy++ {
			l.offsets = append(l.offsets, o)
		}
	}
	slices.SortStableFunc(l.offsets, func(a, b offset) int { return a.dx*a.dx + a.dy*a.dy - b.dx*b.dx - b.dy*b.dy })
	for _, o := range l.offsets {
		var steps []int
		for _, image := range []offset{{o.dx, o.dy}, {-o.dx, o.dy}, {o.dy, o.dx}, {-o.dy, o.dx}} {
			step := image.dy*l.stride() + image.dx
			steps = append(steps, step, -step)
		}
		l.steps = append(l.steps, slices.Compact(slices.Sorted(slices.Values(steps))))
	}
	return l
}

func (l *layout) stride() int { return l.size.Width + 2*l.margin }

// plane holds what each stone counts for, with the board's margin.
type plane struct {
	*layout
	cells []float64
	// estimator is nil unless stones count by their chance to live.
	estimator *learned.Estimator
	charges   []int8
}

func (l *layout) newPlane(strength *learned.Model) *plane {
	p := &plane{layout: l, cells: make([]float64, l.stride()*(l.size.Height+2*l.margin))}
	if strength != nil {
		p.estimator = strength.NewEstimator()
	}
	return p
}

func (p *plane) load(stones []board.Color) {
	if p.estimator != nil {
		p.charges = p.estimator.Charges(stones)
	}
	width, height := p.size.Width, p.size.Height
	for point, stone := range stones {
		charge := float64(stone)
		if p.estimator != nil {
			charge = float64(p.charges[point]) / learned.WholeStone
		}
		x, y := p.size.XY(board.Point(point))
		p.set(x, y, charge)
		if p.mirror { // The mirror stands half a point outside the first line.
			for _, row := range [3]int{y, -1 - y, 2*height - 1 - y} {
				for _, column := range [3]int{x, -1 - x, 2*width - 1 - x} {
					p.set(column, row, charge)
				}
			}
		}
	}
}

func (p *plane) set(x, y int, charge float64) {
	if x >= -p.margin && y >= -p.margin && x < p.size.Width+p.margin && y < p.size.Height+p.margin {
		p.cells[(y+p.margin)*p.stride()+x+p.margin] = charge
	}
}

// features writes the sum of the stones at each offset from a point. A kernel's influence there
// is the dot product of those with its weights.
func (p *plane) features(point board.Point, dst []float64) {
	x, y := p.size.XY(point)
	centre := (y+p.margin)*p.stride() + x + p.margin
	for i, steps := range p.steps {
		sum := 0.0
		for _, step := range steps {
			sum += p.cells[centre+step]
		}
		dst[i] = sum
	}
}

// normalizers gives, for each point, one over the share of the weights, by size, that lies on the board.
func (l *layout) normalizers(weights []float64) []float64 {
	full := l.newPlane(nil)
	full.load(slices.Repeat([]board.Color{board.Black}, l.size.Points()))
	factors, counts := make([]float64, l.size.Points()), make([]float64, len(weights))
	for point := range factors {
		full.features(board.Point(point), counts)
		whole, onBoard := 1e-300, 1e-300
		for i, weight := range weights {
			whole, onBoard = whole+math.Abs(weight)*float64(len(l.steps[i])), onBoard+math.Abs(weight)*counts[i]
		}
		factors[point] = min(whole/onBoard, 1e6)
	}
	return factors
}
