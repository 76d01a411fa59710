package study

import (
	"context"
	"math/bits"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// A part is all scored points, which is part 0, or a slice. The slices of some slicings are numbered in turn from 1.

// piece is the scored points of one position that lie in one part.
type piece struct {
	part, judged int32
	// isWhole says that it has all of them.
	isWhole bool
	points  vec.Set
}

// cutter cuts one game at a time into pieces, once for all models.
type cutter struct {
	slicings []*Slicing
	// pieces is in order of position, and then of part. Those of position i start at starts[i].
	pieces []piece
	starts []int

	stones *score.Cursor
	at     Place
	sets   []vec.Set
	// labels is indexed by slicing, and has what Label gave for the positions that are still to be cut.
	labels [][]int8
}

func newCutter(size board.Size, slicings []*Slicing) *cutter {
	c := &cutter{slicings: slicings, stones: score.NewCursor(size, nil), labels: make([][]int8, len(slicings))}
	c.at.Grid = vec.NewGrid(size)
	for p := range size.Points() {
		c.at.lines[min(size.Line(board.Point(p)), lastLine)-1].Add(p)
	}
	return c
}

func (c *cutter) fetchLabels(ctx context.Context, s *Study, games []*Game) (err error) {
	for i, slicing := range c.slicings {
		if slicing.Label != nil && err == nil {
			c.labels[i], err = slicing.Label(ctx, s, games)
		}
	}
	return err
}

// cut takes the game that a view is loaded with.
func (c *cutter) cut(v *View) {
	c.pieces, c.starts = c.pieces[:0], append(c.starts[:0], 0)
	if len(c.slicings) == 0 {
		return
	}
	g := v.study.Games[v.Game]
	blackOwns, whiteOwns := c.at.Split(g.Owners)
	// Without a model, a walk cannot fail.
	_ = c.stones.Walk(context.Background(), &g.Game, v.study.Stride(g), func(move int) {
		black, white := c.at.Split(c.stones.Stones())
		for i := range c.at.Words {
			c.at.Stones[i], c.at.Doomed[i] = black[i]|white[i], black[i]&whiteOwns[i]|white[i]&blackOwns[i]
		}
		c.cutPosition(v.Sheet, move, g.Size)
	})
}

func (c *cutter) cutPosition(sheet *score.Sheet, move int, size board.Size) {
	position, first := len(c.starts)-1, 1
	judged := sheet.JudgedSet(position)
	for i, slicing := range c.slicings {
		if slicing.OfMove != nil {
			c.add(first+slicing.OfMove(move, size), &judged, &judged, true)
		} else {
			for slice := range c.setsOf(i, size) {
				c.add(first+slice, &c.sets[slice], &judged, false)
			}
		}
		first += len(slicing.Slices)
	}
	c.starts = append(c.starts, len(c.pieces))
}

// add makes a piece of the points that are judged, if there are any. It writes in place, which is twice as quick as append.
func (c *cutter) add(part int, points, judged *vec.Set, isWhole bool) {
	pieces := slices.Grow(c.pieces, 1)[:len(c.pieces)+1]
	p, count := &pieces[len(pieces)-1], 0
	for i, word := range points[:c.at.Words] {
		p.points[i] = word & judged[i]
		count += bits.OnesCount64(word & judged[i])
	}
	if p.part, p.judged, p.isWhole = int32(part), int32(count), isWhole; count > 0 || isWhole {
		c.pieces = pieces
	}
}

// setsOf fills sets with the slices of the present position, by one of the slicings.
func (c *cutter) setsOf(i int, size board.Size) []vec.Set {
	slicing := c.slicings[i]
	c.sets = slices.Grow(c.sets[:0], len(slicing.Slices))[:len(slicing.Slices)]
	if slicing.OfPoints != nil {
		slicing.OfPoints(&c.at, c.sets)
		return c.sets
	}
	clear(c.sets)
	for p, label := range c.labels[i][:size.Points()] {
		c.sets[label].Add(p)
	}
	c.labels[i] = c.labels[i][size.Points():]
	return c.sets
}

// piecesAt gives those of one position.
func (c *cutter) piecesAt(position int) []piece {
	if len(c.pieces) == 0 {
		return nil
	}
	return c.pieces[c.starts[position]:c.starts[position+1]]
}
