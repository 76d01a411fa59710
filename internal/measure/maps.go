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
	const perMove, perScore = 40, 32
	bytes := perMove + perScore*len(j.Specs)
	for _, kind := range extraKinds {
		if kind.wanted(j) {
			bytes += kind.bytesPerMove(j)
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

// addMaps adds one model's maps of the present game, and calls added after each.
func (w *Worker) addMaps(ctx context.Context, item input.Item, id int32, rows *Rows, added func()) error {
	c := w.cursors[id]
	return c.Walk(ctx, &w.game, w.stride(w.job.MapsEvery), func(move int) {
		w.maps.Add(&rows.Batch, folder.Map{
			GameID: item.ID, Move: int32(move), ModelID: id, ToMove: score.ToMove(item.Game, move),
			Stones: keep(&rows.stones, c.Stones()), Influence: keep(&rows.values, c.Values()),
		})
		added()
	})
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
	var failure error
	flush := func() {
		if failure == nil {
			failure = write(&rows.Batch)
		}
		rows.Reset()
	}
	flushIfFull := func() {
		const valuesHeld = 64 << 10
		if len(rows.values) >= valuesHeld {
			flush()
		}
	}
	for id := 0; id < len(w.models) && failure == nil && ctx.Err() == nil; id++ {
		if err := w.addMaps(ctx, item, int32(id), &rows, flushIfFull); err != nil {
			return fmt.Errorf("%s: model %s: %w", item.Source, w.job.Specs[id].Name, err)
		}
	}
	flush()
	return cmp.Or(failure, ctx.Err())
}
