package measure

import (
	"cmp"
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// BatchBytes is about how much memory the rows of a batch of games should take.
const BatchBytes = 4 << 20

// Weight is about the memory that a game's rows take. It is at least BatchBytes if its maps are too many to hold.
func Weight(j *job.Job, g *game.Game) int {
	bytes := 40 // A row of moves takes these.
	for _, m := range All() {
		if m.Wanted(j.Config) {
			bytes += m.bytesPerMove(j)
		}
	}
	if j.PositionsEvery > 0 {
		bytes += g.Size.Points() / j.PositionsEvery
	}
	return len(g.Moves)*bytes + int(min(mapBytes(j, g), BatchBytes))
}

func mapBytes(j *job.Job, g *game.Game) int64 {
	if j.MapsEvery == 0 {
		return 0
	}
	const perRow, perPoint = 80, 5
	return int64(len(g.Moves)/j.MapsEvery+1) * int64(len(j.Specs)) * int64(perRow+perPoint*g.Size.Points())
}

func holdsMaps(j *job.Job, g *game.Game) bool { return mapBytes(j, g) < BatchBytes }

// addMaps adds every model's maps of the present game, and calls added after each until that fails.
func (w *Worker) addMaps(ctx context.Context, item input.Item, rows *Rows, added func() error) (failure error) {
	for id, c := range w.cursors {
		err := c.Walk(ctx, &w.game, w.stride(w.job.MapsEvery), func(move int) {
			if failure != nil {
				return
			}
			w.maps.Add(&rows.Batch, folder.Map{
				GameID: item.ID, Move: int32(move), ModelID: int32(id), ToMove: score.ToMove(item.Game, move),
				Stones: keep(&rows.stones, c.Stones()), Influence: keep(&rows.values, c.Values()),
			})
			failure = added()
		})
		if err != nil {
			return fmt.Errorf("model %s: %w", w.job.Specs[id].Name, err)
		}
	}
	return failure
}

// StreamMaps makes the maps of a game that Measure left Unmapped, and hands them to write a few at a time.
// Since its other rows are already written, any failure ends the run.
func (w *Worker) StreamMaps(ctx context.Context, item input.Item, write func(*folder.Batch) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: cannot make its maps: %v", item.Source, cause)
		}
	}()
	if err := item.Play(&w.replay); err != nil {
		return err
	}
	if err := w.load(item.Game, nil); err != nil {
		return err
	}
	var rows Rows
	flushIfFull := func() error {
		const valuesHeld = 64 << 10
		if len(rows.values) < valuesHeld {
			return nil
		}
		defer rows.Reset()
		return cmp.Or(write(&rows.Batch), ctx.Err())
	}
	if err := w.addMaps(ctx, item, &rows, flushIfFull); err != nil {
		return fmt.Errorf("%s: %w", item.Source, err)
	}
	return write(&rows.Batch)
}

// stride chooses the stored positions of the present game. Staggered, they are those that a study would judge.
func (w *Worker) stride(every int) score.Stride {
	stride := score.Every(every)
	if w.job.Stagger {
		stride.First = 1 + int(w.offset*float64(every))
	}
	return stride
}

func (w *Worker) addPositions(ctx context.Context, item input.Item, rows *Rows) error {
	return w.stones.Walk(ctx, &w.game, w.stride(w.job.PositionsEvery), func(move int) {
		folder.Positions.Add(&rows.Batch, folder.Position{
			GameID: item.ID, Move: int32(move), ToMove: score.ToMove(item.Game, move),
			Stones: keep(&rows.stones, w.stones.Stones()),
		})
	})
}
