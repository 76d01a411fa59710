package main

import (
	"context"
	"fmt"
	"math"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/tools/internal/labels"
)

// seeds is how often each game is played out. Each time gives other clues for the same groups.
const seeds = 3

type example struct {
	clues ownership.Clues
	// alive is the label, from 0 to 1. weight is larger for a large group, whose mistake costs more.
	alive, weight float64
}

// collect leaves out the third of the games that is held out.
func collect(ctx context.Context, labelled []*labels.Labelled) (all []example, games int, err error) {
	var judges []*ownership.Judge
	for seed := range uint64(seeds) {
		// These are not the seeds that runs use by default.
		judges = append(judges, ownership.NewJudge(ownership.Settings{Seed: 1000 + seed}, nil))
	}
	var replay game.Replay
	for _, l := range labelled {
		if ownership.Classify(l.Game) != ownership.Counted || l.Game.Fingerprint()[0]%3 == 0 {
			continue
		}
		if err := replay.Load(l.Game); err != nil {
			return nil, 0, fmt.Errorf("%s: %w", l.Path, err)
		}
		games++
		for _, judge := range judges {
			suspects, err := judge.Suspects(ctx, l.Game, &replay)
			if err != nil {
				return nil, 0, fmt.Errorf("%s: %w", l.Path, err)
			}
			for _, suspect := range suspects {
				all = append(all, exampleOf(suspect, l.Ownership, &replay))
			}
		}
	}
	return all, games, nil
}

func exampleOf(suspect ownership.Suspect, label []int, replay *game.Replay) example {
	life, stones := 0.0, float64(len(suspect.Stones))
	for _, p := range suspect.Stones {
		life += float64(label[p]) * float64(replay.Final()[p]) / 100 / stones
	}
	return example{clues: suspect.Clues, alive: (1 + life) / 2, weight: math.Pow(min(stones, 10), 0.7)}
}
