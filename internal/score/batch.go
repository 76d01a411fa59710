package score

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
)

// This file serves the models that are asked about many positions at once.

// Gather adds a game's chosen positions to a batch.
func Gather(into *influence.Positions, g *Game, stride Stride) { gather(into, g, stride.stops(g)) }

func gather(into *influence.Positions, g *Game, at stops) {
	stones, applied := make([]board.Color, g.Size.Points()), int32(0)
	for move, end := range at {
		for _, change := range g.changes[applied:end] {
			stones[change.Point] = change.After
		}
		into.Stones, into.Situations = append(into.Stones, stones...), append(into.Situations, g.Situation(move))
		applied = end
	}
	into.Size = g.Size
}

// Fetch asks a batched model for the maps of the positions that the cursor will visit next, which
// may be those of many games. Without it, each walk asks for its own. It does nothing for another model.
func (c *Cursor) Fetch(ctx context.Context, positions influence.Positions) (err error) {
	if c.batched == nil || len(positions.Situations) == 0 {
		return nil
	}
	c.fetched, err = c.batched.Maps(ctx, positions)
	c.Polarity.add(positions.Stones, c.fetched)
	return err
}

func (c *Cursor) nextFetched(_ context.Context, _ board.Size, _ []board.Color, _ influence.Situation, values []float32) error {
	c.fetched = c.fetched[copy(values, c.fetched):]
	return nil
}

// Polarity says what some maps had, at any point. Those of more maps are joined by |.
type Polarity uint8

const (
	hadPositive Polarity = 1 << iota
	hadNegative
	hadWhiteStone
)

func (p *Polarity) add(stones []board.Color, values []float32) {
	for i := 0; i < len(values) && *p&hadNegative == 0; i++ {
		if values[i] > 0 {
			*p |= hadPositive
		} else if values[i] < 0 {
			*p |= hadNegative
		}
		if stones[i] == board.White {
			*p |= hadWhiteStone
		}
	}
}

// Check refuses a model that favoured Black at some point, and White at none although White had stones.
// Its values are then most likely probabilities, which would score about 50%.
func (p Polarity) Check(spec influence.Spec) error {
	if p != hadPositive|hadWhiteStone || spec.Output() == influence.AsProbability {
		return nil
	}
	return fmt.Errorf("model %s is never negative, so it gives no point to White. "+
		`If its values are the chance that Black owns a point, say so with output="probability"`, spec.Name)
}
