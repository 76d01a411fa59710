package vec

// The terms of a Stencil.
const (
	Left = iota
	Right
	Up
	Down
	Gain
	Feed
)

// StencilCells is a little over a power of two, so that a cell's terms fall in different sets of the CPU's cache.
const StencilCells = 1024 + 16

// Stencil says how each cell of a grid follows from its four neighbours.
type Stencil [6 * StencilCells]float32

// Term has one of the terms for each cell.
func (s *Stencil) Term(term int) *[StencilCells]float32 {
	return (*[StencilCells]float32)(s[term*StencilCells:])
}

// Flow takes one step on a grid whose rows are stride apart, for the cells c from first up to first+n:
//
//	next[c] = Feed + Gain*((Left*from[c-1] + Right*from[c+1]) + (Up*from[c-stride] + Down*from[c+stride]))
//
// Each operation is rounded by itself. next and from must not overlap.
func (s *Stencil) Flow(next, from []float32, first, n, stride int) {
	if stride < 1 || first+whole(n) > StencilCells {
		panic("vec: the grid does not fit a stencil")
	}
	active.flow(next[first:first+n], from[first-stride:first+n+stride], s[first:], stride)
}
