package learned

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Estimator is the working memory for one position at a time. It is not safe for concurrent use.
// Its answers depend on that position alone, but come sooner if it is much like the one before.
type Estimator struct {
	model *Model
	// position is the last one, and changed the cells in which it differed from the one before it.
	position []board.Color
	changed  []cell
	stones   int
	chains
	groups
	surroundings [cells]surroundings

	// flow is positive for Black. A step writes next, and the two then change places.
	flow, next *[cells]float32
	// held keeps each stone at its safety, and last is the flow that becomes influence. One step of contacts
	// takes what each stone feeds into that, which is its own Feed, to the empty points beside it.
	held, last, contacts *vec.Stencil
	support              [safetyRounds]stoneSums
	halo                 stoneSums
}

// surroundings is what the eight cells round a point add to the formulas for it.
type surroundings struct {
	// diagonal is a term of the influence. The others are features of a stone.
	diagonal, empty, friends, diagonals float32
}

// NewEstimator returns working memory for the model.
func (m *Model) NewEstimator() *Estimator {
	e := &Estimator{
		model: m, position: make([]board.Color, len(m.places)), flow: new([cells]float32), next: new([cells]float32),
		held: new(vec.Stencil), last: new(vec.Stencil), contacts: new(vec.Stencil), halo: newStoneSums(m.halo),
	}
	*e.held, *e.last = m.shares, m.shares
	for round := range e.support {
		e.support[round] = newStoneSums(m.support)
	}
	for c := range e.colors {
		e.colors[c] = border
	}
	for _, at := range m.places {
		for _, neighbour := range []int{vec.Left, vec.Right, vec.Up, vec.Down} {
			e.contacts.Term(neighbour)[at.cell] = 1
		}
		e.put(at.cell, m.stride, board.Empty)
	}
	for _, at := range m.places {
		e.survey(at.cell)
	}
	return e
}

// load moves to a position.
func (e *Estimator) load(position []board.Color) {
	m, before := e.model, e.position
	e.changed = e.changed[:0]
	for p, color := range position[:len(before)] {
		if color == before[p] {
			continue
		}
		e.stones += int(color&1 - before[p]&1)
		before[p], e.changed = color, append(e.changed, m.places[p].cell)
		e.put(m.places[p].cell, m.stride, color)
		e.halo.set(int32(p), 0)
		for round := range e.support {
			e.support[round].set(int32(p), 0)
		}
	}
	e.mend(m)
	for _, c := range e.changed {
		for _, row := range [...]cell{c - m.stride, c, c + m.stride} {
			e.survey(row - 1)
			e.survey(row)
			e.survey(row + 1)
		}
	}
}

// survey works out all that depends only on a cell and the eight round it.
func (e *Estimator) survey(c cell) {
	c &= mask
	if e.colors[c] == border {
		return
	}
	params, stride, color, vacant := &e.model.params, e.model.stride, float32(e.signed[c]), float32(e.vacant[c])
	diagonals := float32(diagonal(&e.signed, c, stride))
	e.surroundings[c] = surroundings{
		diagonal: mul(params.Diagonal, diagonals), empty: float32(beside(&e.vacant, c, stride)) / 4,
		friends: color * float32(beside(&e.signed, c, stride)) / 4, diagonals: color * diagonals / 4,
	}
	e.setShape(c)
	damping := mul(params.ContactDamping, float32(beside(&e.occupied, c, stride))) +
		mul(params.DiagonalDamping, float32(diagonal(&e.occupied, c, stride)))
	gain := vacant / (1 + damping)
	e.held.Term(vec.Gain)[c], e.held.Term(vec.Feed)[c] = vacant, 0
	e.contacts.Term(vec.Gain)[c], e.contacts.Term(vec.Feed)[c] = gain*params.Contact, 0
	e.last.Term(vec.Gain)[c] = gain
}

// spread lets the flow go on for flowSteps.
func (e *Estimator) spread(by *vec.Stencil) {
	for range flowSteps {
		by.Flow(e.next[:], e.flow[:], firstCell, e.model.span, int(e.model.stride))
		e.flow, e.next = e.next, e.flow
	}
}

// stoneSums adds up, at each point, a kernel round every stone times a factor. It is in whole numbers,
// so adding only what changed gives the same sums as adding afresh.
type stoneSums struct {
	cells, starts []int32
	// factors and sums are indexed by board.Point.
	factors, sums []int32
	pending       vec.Steps
}

func newStoneSums(kernel *vec.Table[int32]) stoneSums {
	cells, starts := kernel.Layout()
	sums := make([]int32, vec.Padded(len(starts)))
	return stoneSums{cells: cells, starts: starts, factors: slices.Clone(sums), sums: sums}
}

// set takes effect at the next add.
func (s *stoneSums) set(p int32, factor fixed) {
	if change := factor - s.factors[p]; change != 0 {
		s.pending.Add(s.starts[p], change)
		s.factors[p] = factor
	}
}

func (s *stoneSums) add() {
	vec.AddRows(s.sums, s.cells, &s.pending)
	s.pending.Reset()
}

func (s *stoneSums) at(p int32) float32 { return mul(float32(s.sums[p]), 1.0/(one*kernelOne)) }
