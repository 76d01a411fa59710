package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// drawSample reads the inputs once to choose filter.sample distinct games that can be played.
func (r *run) drawSample(ctx context.Context, m *folder.Manifest) error {
	j := r.job
	if j.Filter.Sample == 0 {
		return nil
	}
	draw := sample.NewDraw(j.Seed, j.Filter.Sample)
	var replay game.Replay
	matches := sample.NewMatches(j.Games.List)
	for item := range r.inputs.Items() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if errors.Is(item.Err, input.ErrStoredRun) {
			return item.Err
		}
		if g := item.Game; g != nil && j.Games.TakesGame(g) && item.Play(&replay) == nil {
			if j.Games.List != nil {
				matches.Add(g.Copies())
			}
			draw.Add(sample.Entrant{ID: item.ID, Key: g.Trimmed().Fingerprint(), Finished: isFinished(item)})
		}
	}
	m.Selection.GameIDs, m.Counts.UnmatchedFingerprints = draw.IDs(), matches.Unmatched()
	return nil
}

func isFinished(item input.Item) bool {
	if item.Row != nil { // A stored game has lost its marks.
		return item.Row.WasFinished()
	}
	status := ownership.Classify(item.Game)
	return status == ownership.Marked || status == ownership.Counted || item.Game.LacksStones() // As WasFinished.
}

// takes reports whether the run takes an item that is a game.
func (r *run) takes(item input.Item) bool {
	if r.job.Filter.Sample == 0 {
		return r.job.Games.TakesGame(item.Game)
	}
	_, found := slices.BinarySearch(r.folder.Manifest.Selection.GameIDs, item.ID)
	return found
}
