package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

var size = board.Size{Width: 19, Height: 19}

// sample is a position, and the final owners of its game.
type sample struct {
	stones, owners []board.Color
}

// load takes three positions, far apart and different for each game, from each game of a run that a fit may use.
func load(ctx context.Context, run string) (samples []sample, err error) {
	stored, err := folder.OpenComplete(run)
	if err != nil {
		return nil, err
	}
	config := configs.Default()
	config.Filter.Board = configs.Board(size.String())
	resolved, err := job.Resolve(config)
	if err != nil {
		return nil, err
	}
	pool, err := study.Load(ctx, stored, resolved, 1)
	if err != nil {
		return nil, err
	}
	c := score.NewCursor(size, nil)
	for _, g := range pool.Games {
		first := 20 + int(g.Fingerprint[1])%64
		if err == nil && influence.FittedOn(g.Fingerprint) {
			err = c.Walk(ctx, &g.Game, score.Stride{First: first, Last: first + 128, Every: 64}, func(int) {
				samples = append(samples, sample{slices.Clone(c.Stones()), g.Owners})
			})
		}
	}
	if err == nil && samples == nil {
		err = fmt.Errorf("%s holds no counted 19x19 game that a fit may use", run)
	}
	return samples, err
}
