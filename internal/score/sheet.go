package score

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Sheet scores the chosen positions of one game at a time, for one board size: Load a game, then
// Score any number of models. It works through the game once for each vec.Block of points, with a bit
// for each point. It is not safe for concurrent use.
type Sheet struct {
	// Detailed asks Load and Score to fill in Cell too.
	Detailed bool
	// Pointwise asks Score to keep the outcome at each point, for Outcomes and AddByPoint.
	Pointwise bool

	size   board.Size
	blocks int
	lines  [][]linePoints
	// padded lets colours be packed from a slice that has no room beyond the board.
	padded []board.Color

	game   *Game
	stride Stride
	// The game is a series of steps: one for each change, and one that changes nothing where a chosen
	// position follows only passes. The ith chosen position comes with step ends[i].
	steps []board.Change
	ends  []int32
	// These are indexed by block.
	owners    [vec.MaxBlocks]vec.Sides
	territory [vec.MaxBlocks]uint64
	// empty is indexed by block and then step, and has points only at the steps of ends.
	empty []uint64
	// These are indexed by step.
	judged   []int32
	counts   []uint64
	outcomes []vec.Sides
	// kept is indexed by block and then chosen position.
	kept [vec.MaxBlocks][]vec.Sides
	// chosen is scratch for the outcomes at ends.
	chosen []vec.Sides
	// These are indexed by phase and then line.
	judgedCells, hitCells, missCells []cell

	// sweep is planned for tables whose rows start at planned, as those of most models do alike.
	sweep   vec.Steps
	planned []int32
	// signs is indexed by chosen position and then block.
	signs []vec.Sides
}

// NewSheet is ready for Load.
func NewSheet(size board.Size) *Sheet {
	padded, cells := vec.Padded(size.Points()), len(Phases)*size.Lines()
	return &Sheet{
		size: size, blocks: padded / vec.Block, lines: linesByBlock(size), padded: make([]board.Color, padded),
		judgedCells: make([]cell, cells), hitCells: make([]cell, cells), missCells: make([]cell, cells),
	}
}

func zeroed[T any](slice []T, n int) []T {
	slice = slices.Grow(slice[:0], n)[:n]
	clear(slice)
	return slice
}

// pack turns colours into bits, and may leave any bits beyond the last point.
func (s *Sheet) pack(dst []vec.Sides, colors []board.Color) {
	if cap(colors) < len(s.padded) {
		copy(s.padded, colors)
		colors = s.padded
	}
	vec.Pack(dst[:s.blocks], colors)
}

// Load takes a game, the positions to score, and the owners to judge by, which may be nil.
func (s *Sheet) Load(g *Game, stride Stride, owners []board.Color) {
	s.game, s.stride, s.planned = g, stride, nil
	s.findSteps()
	steps := len(s.steps)
	s.judged, s.counts, s.outcomes = zeroed(s.judged, steps), zeroed(s.counts, steps), zeroed(s.outcomes, steps)
	s.findEmpty()
	clear(s.owners[:])
	clear(s.judgedCells)
	if owners != nil {
		s.countJudged(owners)
	}
}

func (s *Sheet) findSteps() {
	g, steps, ends, taken := s.game, s.steps[:0], s.ends[:0], int32(0)
	for move := range s.stride.Moves(g) {
		if taken == g.ends[move] {
			steps = append(steps, board.Change{})
		}
		for ; taken < g.ends[move]; taken++ {
			steps = append(steps, g.changes[taken])
		}
		ends = append(ends, int32(len(steps)-1))
	}
	s.steps, s.ends = steps, ends
}

func (s *Sheet) findEmpty() {
	var now [vec.MaxBlocks]uint64
	for block := range s.blocks {
		now[block] = ^uint64(0) >> max((block+1)*vec.Block-s.size.Points(), 0)
	}
	steps, taken := s.steps, 0
	empty := zeroed(s.empty, s.blocks*len(steps))
	for _, end := range s.ends {
		for ; taken <= int(end); taken++ { // A stone is odd, so this flips the point where one came or went.
			step := steps[taken]
			p := uint(step.Point)
			now[p/vec.Block] ^= uint64((step.Before^step.After)&1) << (p % vec.Block)
		}
		for block, points := range now[:s.blocks] {
			empty[block*len(steps)+int(end)] = points
		}
	}
	s.empty = empty
}

func (s *Sheet) ledger(block int) vec.Ledger {
	empty := s.empty[block*len(s.steps):][:len(s.steps)]
	return vec.Ledger{Empty: empty, Owners: s.owners[block], Counts: s.counts, Outcomes: s.outcomes}
}

func (s *Sheet) countJudged(owners []board.Color) {
	var final [vec.MaxBlocks]vec.Sides
	s.pack(s.owners[:], owners)
	s.pack(final[:], s.game.Final)
	for block, owned := range s.owners[:s.blocks] {
		s.territory[block] = owned[vec.Black]&^final[block][vec.Black] | owned[vec.White]&^final[block][vec.White]
		empty, either := s.ledger(block).Empty, owned[vec.Black]|owned[vec.White]
		outcomes, judged := s.outcomes[:len(empty)], s.judged[:len(empty)]
		for _, step := range s.ends {
			points := empty[step] & either
			outcomes[step][vec.Hits] = points
			judged[step] += int32(bits.OnesCount64(points))
		}
		s.addCells(s.judgedCells, block, vec.Hits)
	}
}

// additive is a Map that is a sum of one row of weights for each stone.
type additive interface {
	Weights() *vec.Table[int32]
}

// Score counts the cursor's model on the loaded positions. If visit is not nil, it is called
// with the cursor at each of them. It fails only if the model does.
func (s *Sheet) Score(ctx context.Context, c *Cursor, visit func(move int)) error {
	clear(s.counts)
	clear(s.hitCells)
	clear(s.missCells)
	var table []int32
	if sum, ok := c.m.(additive); ok && visit == nil && len(s.steps) > 0 {
		table = s.planSweep(sum.Weights())
	} else if err := s.follow(ctx, c, visit); err != nil {
		return err
	}
	for block := range s.blocks {
		ledger := s.ledger(block)
		if table != nil {
			ledger.Sweep(table[block*vec.Block:], &s.sweep)
		} else {
			clear(s.outcomes)
			for i, step := range s.ends {
				ledger.Record(int(step), s.signs[i*s.blocks+block])
			}
		}
		if s.Pointwise {
			s.keep(block)
		}
		if ledger.Owners != (vec.Sides{}) {
			s.addCells(s.hitCells, block, vec.Hits)
			s.addCells(s.missCells, block, vec.Misses)
		}
	}
	return nil
}

// planSweep readies the fast path, which never stores a map. Its plain twin is follow.
func (s *Sheet) planSweep(table *vec.Table[int32]) []int32 {
	cells, starts := table.Layout()
	if slices.Equal(starts, s.planned) {
		return cells
	}
	s.planned = starts
	sweep := s.sweep // A local copy stays in registers.
	sweep.Reset()
	for _, step := range s.steps {
		sweep.Add(starts[step.Point], int32(step.After-step.Before))
	}
	s.sweep = sweep
	return cells
}

// follow keeps the signs of each chosen position.
func (s *Sheet) follow(ctx context.Context, c *Cursor, visit func(move int)) error {
	s.signs = zeroed(s.signs, s.blocks*len(s.ends))
	rest := s.signs
	return c.Walk(ctx, s.game, s.stride, func(move int) {
		s.pack(rest, c.Signs())
		rest = rest[s.blocks:]
		if visit != nil {
			visit(move)
		}
	})
}

// Judged yields the judged points of the chosen position after a move.
func (s *Sheet) Judged(move int) iter.Seq[int] {
	points := s.JudgedSet((move - s.stride.First) / s.stride.Every)
	return points.All
}

// Positions is the number of chosen positions in the loaded game.
func (s *Sheet) Positions() int { return len(s.ends) }

// Counts gives those of the model last scored at the ith chosen position, from 0:
// its tally, and the empty points that it gives to each side.
func (s *Sheet) Counts(i int) (t Tally, black, white int32) {
	step := s.ends[i]
	counts := s.counts[step]
	t = Tally{Judged: int64(s.judged[step]), Hits: int64(uint16(counts >> 32)), Misses: int64(counts >> 48)}
	return t, int32(uint16(counts)), int32(uint16(counts >> 16))
}

// Total adds up the tallies of the chosen positions. Before any Score it has the judged points alone.
func (s *Sheet) Total() (total Tally) {
	for i := range s.ends {
		t, _, _ := s.Counts(i)
		total.Add(t)
	}
	return total
}
