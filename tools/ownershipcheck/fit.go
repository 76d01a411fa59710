package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

const (
	// seeds is how often each game is judged. Each time gives other clues for the same groups.
	seeds = 3
	// One example in agelessEvery is shown without its moves, as a diagram would be.
	agelessEvery = 7
)

type example struct {
	clues ownership.Clues
	// alive is the label, from 0 to 1. weight is larger for a large group, whose mistake costs more.
	alive, weight float64
}

// fitNetwork writes a new internal/ownership/network.json, from labelled games that are not test games.
// Fit again after any change to the playouts or the clues, and raise ownership.Version. The present network
// chooses the fights from which the examples come, so fit twice if it no longer matches the clues.
func fitNetwork(ctx context.Context, o options, out io.Writer) error {
	o.split = "development"
	games, err := loadFinished(o)
	if err != nil {
		return err
	}
	examples, err := collect(ctx, games)
	if err != nil {
		return err
	}
	if len(examples) == 0 {
		return errors.New("no labelled game has a group in doubt: give -labels")
	}
	text, err := json.Marshal(fit(examples, fullSteps))
	if err != nil {
		return err
	}
	// Each unit gets two lines of its own.
	lines := strings.NewReplacer(`{"weights"`, "\n"+`{"weights"`, `],"bias"`, "],\n"+` "bias"`)
	_, err = fmt.Fprintln(out, lines.Replace(string(text)))
	return err
}

func collect(ctx context.Context, games []finished) (examples []example, err error) {
	var replay game.Replay
	for seed := range uint64(seeds) {
		// These are not the seeds that runs use by default.
		judge := ownership.NewJudge(ownership.Settings{Seed: 1000 + seed}, nil)
		for _, g := range games {
			if g.labels == nil || replay.Load(g.Game) != nil {
				continue
			}
			suspects, err := judge.Suspects(ctx, g.Game, &replay)
			if err != nil {
				return nil, err
			}
			for _, suspect := range suspects {
				if len(examples)%agelessEvery == 0 {
					suspect.Clues = suspect.Clues.WithoutAges()
				}
				examples = append(examples, exampleOf(suspect, g.labels, &replay))
			}
		}
	}
	return examples, nil
}

func exampleOf(suspect ownership.Suspect, labels []int, replay *game.Replay) example {
	life, stones := 0.0, float64(len(suspect.Stones))
	for _, p := range suspect.Stones {
		life += float64(labels[p]) * float64(replay.Final()[p]) / 100 / stones
	}
	return example{clues: suspect.Clues, alive: (1 + life) / 2, weight: math.Pow(min(stones, 16), 0.7)}
}
