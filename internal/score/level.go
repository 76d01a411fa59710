package score

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Level counts the empty points where a sum over the stones reaches some size. It sweeps a game as a Sheet
// does, after one more step that moves the level to zero. It is not safe for concurrent use.
type Level struct {
	// cells is a table's, and then a row that is one short of the level at each point.
	cells, starts []int32
	levelRow      int32

	steps         vec.Steps
	empty, counts []uint64
	outcomes      []vec.Sides
	reached       []Reached
}

// Reached is the points that reach a level for one colour, and those of them that the colour owns in the end.
type Reached struct{ Points, Owned int16 }

// NewLevel takes the least sum that counts at each point. Added to any sum, it must not overflow.
func NewLevel(table *vec.Table[int32], least []int32) *Level {
	cells, starts := table.Layout()
	row := make([]int32, vec.Padded(len(least)))
	for p, sum := range least {
		row[p] = sum - 1
	}
	return &Level{cells: slices.Concat(cells, row), starts: starts, levelRow: int32(len(cells))}
}

// Count gives an entry for each position that the sheet is loaded with. They are valid until the next call.
func (l *Level) Count(s *Sheet, color board.Color) []Reached {
	l.steps.Reset()
	l.steps.Add(l.levelRow, -1)
	for _, step := range s.steps {
		l.steps.Add(l.starts[step.Point], int32(color*(step.After-step.Before))) // So the colour's side is positive.
	}
	steps := 1 + len(s.steps)
	l.empty, l.counts, l.outcomes = zeroed(l.empty, steps), zeroed(l.counts, steps), zeroed(l.outcomes, steps)
	for block := range s.blocks {
		copy(l.empty[1:], s.ledger(block).Empty)
		ledger := vec.Ledger{Empty: l.empty, Counts: l.counts, Outcomes: l.outcomes}
		ledger.Owners[vec.Black] = s.owners[block][(1-color)/2]
		ledger.Sweep(l.cells[block*vec.Block:], &l.steps)
	}
	l.reached = l.reached[:0]
	for _, step := range s.ends {
		counts := l.counts[1+step]
		l.reached = append(l.reached, Reached{Points: int16(counts), Owned: int16(counts >> 32)})
	}
	return l.reached
}
