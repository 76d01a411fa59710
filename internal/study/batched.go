package study

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Batched is a model that is slow to ask, however many positions it is given, such as one in another process.
type Batched interface {
	influence.Model
	// Maps takes the boards of several positions, one after another, and gives their values alike.
	Maps(ctx context.Context, size board.Size, stones, toMove []board.Color) ([]float32, error)
}

// batchPositions is about how many positions a Batched model is given at once.
const batchPositions = 2048

// turns cuts the games into the ranges that a worker takes at a time: range i is from turns[i] up to turns[i+1].
// They do not depend on the workers, since a model's last digits may depend on its batch.
func (s *Study) turns(batched bool) []int {
	turns, positions := []int{0}, 0
	for i, g := range s.Games {
		if batched {
			positions += s.Stride(g).Count(&g.Game)
		}
		if !batched || positions >= batchPositions || i == len(s.Games)-1 {
			turns, positions = append(turns, i+1), 0
		}
	}
	return turns
}

// batch is the scored positions of a range of games.
type batch struct {
	walker         *score.Cursor
	stones, toMove []board.Color
	// starts is where in stones each game begins.
	starts []int
}

func (b *batch) gather(ctx context.Context, s *Study, games []*Game) error {
	b.stones, b.toMove, b.starts = b.stones[:0], b.toMove[:0], b.starts[:0]
	for _, g := range games {
		b.starts = append(b.starts, len(b.stones))
		err := b.walker.Walk(ctx, &g.Game, s.Stride(g), func(move int) {
			b.stones, b.toMove = append(b.stones, b.walker.Stones()...), append(b.toMove, g.Situation(move).ToMove)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// replayer stands in for a Batched model: at each position it gives the next of the maps that it holds.
type replayer struct{ maps []float32 }

func (r *replayer) next(_ context.Context, _ board.Size, _ []board.Color, _ influence.Situation, values []float32) error {
	r.maps = r.maps[copy(values, r.maps):]
	return nil
}

// workInBatches is work for models of which some are Batched. Each visit may walk its game once.
func (v *View) workInBatches(ctx context.Context, models []influence.Model, take turnTaker, visit visitor) error {
	s, size := v.study, v.study.Pool.Size
	var held replayer
	cursors, b := make([]*score.Cursor, len(models)), batch{walker: score.NewCursor(size, nil)}
	for i, model := range models {
		v.Model = i // If the model panics, the error names it.
		if isBatched(model) {
			model = influence.SituatedFunc(held.next)
		}
		cursors[i] = score.NewCursor(size, model)
	}
	for first, end := take(); first < end; first, end = take() {
		if err := b.gather(ctx, s, s.Games[first:end]); err != nil {
			return err
		}
		for m, cursor := range cursors {
			v.Model, v.Cursor = m, cursor
			var maps []float32
			if model, ok := models[m].(Batched); ok {
				var err error
				if maps, err = model.Maps(ctx, size, b.stones, b.toMove); err != nil {
					return err
				}
			}
			for i, start := range b.starts {
				v.Load(first + i)
				held.maps = maps[min(start, len(maps)):]
				if err := visit(ctx, v); err != nil {
					return err
				}
			}
		}
	}
	return ctx.Err()
}

func isBatched(model influence.Model) bool {
	_, ok := model.(Batched)
	return ok
}
