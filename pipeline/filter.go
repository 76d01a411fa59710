package pipeline

import (
	"cmp"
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
// Of several copies it takes the first that is finished, or else the first.
func (r *run) drawSample(ctx context.Context, m *folder.Manifest) error {
	j := r.job
	if j.Filter.Sample == 0 {
		return nil
	}
	type candidate struct {
		rank       float64
		unfinished int
		id         int64
	}
	chosen := sample.Lowest[candidate]{
		Size:   j.Filter.Sample,
		Rank:   func(c candidate) float64 { return c.rank },
		Prefer: func(a, b candidate) int { return cmp.Or(a.unfinished-b.unfinished, cmp.Compare(a.id, b.id)) },
	}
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
			fingerprint := g.Fingerprint()
			matches.Add(fingerprint)
			c := candidate{rank: sample.Rank(j.Seed, sample.ForFilter, fingerprint), id: item.ID}
			if !isFinished(item) {
				c.unfinished = 1
			}
			chosen.Add(c)
		}
	}
	var ids []int64
	for _, c := range chosen.Items() {
		ids = append(ids, c.id)
	}
	slices.Sort(ids)
	m.Selection.GameIDs, m.Counts.UnmatchedFingerprints = ids, matches.Unmatched()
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
