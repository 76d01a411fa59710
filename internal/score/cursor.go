package score

import (
	"context"
	"fmt"
	"iter"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Cursor takes one model through the positions of games of one board size. It is not safe for concurrent use.
// What its methods return is valid until it moves on.
type Cursor struct {
	// m is nil if the cursor follows the stones alone, and situated unless m asks for more than those.
	m        influence.Map
	situated influence.SituatedMap
	stones   []board.Color
	values   []float32

	// batched is nil unless the model is one. Then m gives the maps in fetched, one after another.
	batched influence.Batched
	fetched []float32
	// Polarity is that of all the maps of a batched model so far.
	Polarity Polarity
}

// NewCursor takes a nil model to follow the stones alone.
func NewCursor(size board.Size, model influence.Model) *Cursor {
	points := size.Points()
	c := &Cursor{stones: make([]board.Color, points, vec.Padded(points)), values: make([]float32, points)}
	if c.batched, _ = model.(influence.Batched); c.batched != nil {
		model = influence.SituatedFunc(c.nextFetched)
	}
	if model != nil {
		c.m = model.NewMap(size)
		c.situated, _ = c.m.(influence.SituatedMap)
	}
	return c
}

// Stones is the present position.
func (c *Cursor) Stones() []board.Color { return c.stones }

// Signs is the sign of the influence at each point.
func (c *Cursor) Signs() []board.Color { return c.m.Signs() }

// Values is the influence at each point.
func (c *Cursor) Values() []float32 {
	c.m.Values(c.values)
	return c.values
}

// Walk stops at the position after each move of a stride. It fails only if the model does.
func (c *Cursor) Walk(ctx context.Context, g *Game, stride Stride, visit func(move int)) error {
	return c.walk(ctx, g, stride.stops(g), visit)
}

// stops yields the number of moves and of changes that lead to each of some positions.
type stops = iter.Seq2[int, int32]

func (s Stride) stops(g *Game) stops {
	return func(yield func(int, int32) bool) {
		s.Moves(g)(func(move int) bool { return yield(move, g.ends[move]) })
	}
}

func (c *Cursor) walk(ctx context.Context, g *Game, at stops, visit func(move int)) error {
	if c.batched != nil && len(c.fetched) == 0 {
		var positions influence.Positions
		gather(&positions, g, at)
		if err := c.Fetch(ctx, positions); err != nil {
			return err
		}
	}
	applied := int32(-1)
	for move, end := range at {
		if err := c.advance(ctx, g, applied, end, move); err != nil {
			return err
		}
		applied = end
		visit(move)
	}
	return nil
}

// WalkBefore stops before every move, with any setup that precedes it in place.
func (c *Cursor) WalkBefore(ctx context.Context, g *Game, visit func(move int)) error {
	before := func(yield func(int, int32) bool) {
		for played, point := range g.Played {
			end := g.ends[played+1]
			if point != board.Pass { // Step back over the captures and the stone itself.
				for end--; g.changes[end].After == board.Empty; {
					end--
				}
			}
			if !yield(played, end) {
				return
			}
		}
	}
	return c.walk(ctx, g, before, func(played int) { visit(played + 1) })
}

// advance applies a range of the game's changes. A start of -1 begins from the empty board.
func (c *Cursor) advance(ctx context.Context, g *Game, start, end int32, move int) error {
	if start < 0 {
		clear(c.stones)
	}
	changes := g.changes[max(start, 0):end]
	for _, change := range changes {
		c.stones[change.Point] = change.After
	}
	if c.m == nil {
		return nil
	}
	if start < 0 {
		c.m.Reset()
	}
	c.m.Update(c.stones, changes)
	if c.situated == nil {
		return nil
	}
	if err := c.situated.Evaluate(ctx, g.Situation(move)); err != nil {
		return fmt.Errorf("after move %d: %w", move, err)
	}
	return nil
}
