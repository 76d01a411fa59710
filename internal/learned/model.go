package learned

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// cell indexes a board with a border: a row above and below, and a column between rows.
type cell = int32

// firstCell is that of the top left point. It leaves room for the border above, and begins a word of bits.
const firstCell = vec.Block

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
	// span is how many cells from firstCell on a step of flow takes.
	span int
	// places is indexed by board.Point.
	places  []place
	placeOf [cells]place
	// shares has what each point takes from its four neighbours in a step of flow.
	shares        vec.Stencil
	support, halo *vec.Table[int32]
}

// place is a point, with its line as an index of ByLine.
type place struct{ point, cell, line int32 }

// NewModel needs a valid size.
func NewModel(p Params, size board.Size) *Model {
	m := &Model{params: p, stride: cell(size.Width + 1), span: vec.Padded((size.Width + 1) * size.Height)}
	for point := range board.Point(size.Points()) {
		x, y := size.XY(point)
		c := firstCell + cell(y)*m.stride + cell(x)
		m.placeOf[c] = place{point: int32(point), cell: c, line: int32(min(size.Line(point), len(ByLine{})) - 1)}
		m.places = append(m.places, m.placeOf[c])
		m.shares.Term(vec.Left)[c], m.shares.Term(vec.Right)[c] = p.share(x, x-1, size.Width), p.share(x, x+1, size.Width)
		m.shares.Term(vec.Up)[c], m.shares.Term(vec.Down)[c] = p.share(y, y-1, size.Height), p.share(y, y+1, size.Height)
	}
	m.support = kernel(size, vec.Exponential(float64(p.SupportBase)))
	middle := vec.Exponential(float64(p.HaloBase))
	near, far := vec.Exponential(nearBase), vec.Exponential(farBase)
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

func kernel(size board.Size, weight vec.Decay) *vec.Table[int32] {
	return vec.Strips(size, func(squared int) int32 {
		if squared == 0 {
			return 0
		}
		return int32(math.Round(weight(squared) * kernelOne))
	})
}

func beside(values *[cells]int8, c, stride cell) int8 {
	return (values[(c-1)&mask] + values[(c+1)&mask]) + (values[(c-stride)&mask] + values[(c+stride)&mask])
}

func diagonal(values *[cells]int8, c, stride cell) int8 {
	return values[(c-stride-1)&mask] + values[(c+stride+1)&mask] + values[(c-stride+1)&mask] + values[(c+stride-1)&mask]
}
