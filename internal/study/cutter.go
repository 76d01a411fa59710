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
	// position counts the game's scored positions from 0.
	position, part, judged int32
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
	position, first := len(c.starts)-1, int32(1)
	judged := sheet.JudgedSet(position)
	whole, _, _ := sheet.Counts(position)
	for i, slicing := range c.slicings {
		if slicing.OfMove != nil {
			part := first + int32(slicing.OfMove(move, size))
			c.pieces = append(c.pieces, piece{int32(position), part, int32(whole.Judged), true, judged})
		} else {
			for slice := range c.setsOf(i, size) {
				points, count := &c.sets[slice], 0
				for word := range c.at.Words {
					points[word] &= judged[word]
					count += bits.OnesCount64(points[word])
				}
				if count > 0 {
					c.pieces = append(c.pieces, piece{int32(position), first + int32(slice), int32(count), false, *points})
				}
			}
		}
		first += int32(len(slicing.Slices))
	}
	c.starts = append(c.starts, len(c.pieces))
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
