package predictor

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
	"github.com/seiryoku-go/seiryoku/internal/weights"
)

// cell indexes a board with a border: a row above and below, and a column between rows.
type cell = int32

// cells is a power of two that holds the largest board, so that masking an index proves it safe.
const (
	cells = 1024
	mask  = cells - 1
)

const (
	kernelOne         = 1 << 13
	nearBase, farBase = 0.2, 0.85
	// border is the colour of a cell that is off the board.
	border board.Color = 2
)

// Model is a set of parameters laid out for one size of board. It is safe for concurrent use.
type Model struct {
	params Params
	stride cell
	// places is indexed by board.Point.
	places        []place
	pointOf       [cells]board.Point
	support, halo *weights.Table[int32]
}

// place is a point, and the shares of its four neighbours that it takes in a step of flow.
type place struct {
	cell, line            int32
	left, right, up, down float32
}

// NewModel needs a valid size.
func NewModel(p Params, size board.Size) *Model {
	m := &Model{params: p, stride: cell(size.Width + 1)}
	for point := range board.Point(size.Points()) {
		x, y := size.XY(point)
		at := place{
			cell: cell(y+1)*m.stride + cell(x+1),
			line: int32(min(size.Line(point), len(ByLine{})) - 1),
			left: p.share(x, x-1, size.Width), right: p.share(x, x+1, size.Width),
			up: p.share(y, y-1, size.Height), down: p.share(y, y+1, size.Height),
		}
		m.places, m.pointOf[at.cell] = append(m.places, at), point
	}
	m.support = kernel(size, weights.Exponential(float64(p.SupportBase)))
	middle := weights.Exponential(float64(p.HaloBase))
	near, far := weights.Exponential(nearBase), weights.Exponential(farBase)
	m.halo = kernel(size, func(squared int) float64 {
		return middle(squared) + float64(float64(p.HaloNear)*near(squared)) + float64(float64(p.HaloFar)*far(squared))/100
	})
	return m
}

// share is what coordinate to takes from its neighbour from, along a side of the board.
func (p *Params) share(to, from, side int) float32 {
	line, fromLine := min(to, side-1-to), min(from, side-1-from)
	switch {
	case fromLine < 0:
		return 0
	case fromLine < line && line <= len(p.FromEdge):
		return p.FromEdge[line-1]
	}
	return p.FromCentre[min(line, len(p.FromCentre)-1)]
}

func kernel(size board.Size, weight weights.Decay) *weights.Table[int32] {
	return weights.Strips(size, func(squared int) int32 {
		if squared == 0 {
			return 0
		}
		return int32(math.Round(weight(squared) * kernelOne))
	})
}

// Estimator is the working memory for one position at a time. It is not safe for concurrent use.
// Its answers depend on that position alone.
type Estimator struct {
	model *Model
	chains
	groups
	// flow is positive for Black. A step writes next, and the two then change places.
	flow, next *[cells]float32
	// source is what each stone feeds in, and zero elsewhere.
	source [cells]float32
	// feed and gain are indexed by board.Point: what the last flow adds there, and its factor.
	feed, gain []float32
	// support and halo are indexed by board.Point, in units of 1/(one*kernelOne).
	support, halo []int32
}

// NewEstimator returns working memory for the model.
func (m *Model) NewEstimator() *Estimator {
	points := len(m.places)
	e := &Estimator{
		model: m,
		flow:  new([cells]float32), next: new([cells]float32),
		feed: make([]float32, points), gain: make([]float32, points),
		support: make([]int32, vec.Padded(points)), halo: make([]int32, vec.Padded(points)),
	}
	for c := range e.colors {
		e.colors[c] = border
	}
	return e
}

func kernelSum(sum int32) float32 { return mul(float32(sum), 1.0/(one*kernelOne)) }

// inflow is what a point takes from its neighbours in a step.
func (at *place) inflow(flow *[cells]float32, stride cell) float32 {
	c := at.cell
	return (float32(at.left*flow[(c-1)&mask]) + float32(at.right*flow[(c+1)&mask])) +
		(float32(at.up*flow[(c-stride)&mask]) + float32(at.down*flow[(c+stride)&mask]))
}

func beside[T float32 | int8](values *[cells]T, c, stride cell) T {
	return (values[(c-1)&mask] + values[(c+1)&mask]) + (values[(c-stride)&mask] + values[(c+stride)&mask])
}

func diagonal(values *[cells]int8, c, stride cell) int8 {
	return values[(c-stride-1)&mask] + values[(c+stride+1)&mask] + values[(c-stride+1)&mask] + values[(c+stride-1)&mask]
}
