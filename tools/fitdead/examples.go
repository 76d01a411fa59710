package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/corpus"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// seeds is how often each game is played out. Each time gives other clues for the same groups.
const seeds = 3

type example struct {
	clues ownership.Clues
	// alive is the label, from 0 to 1. weight is larger for a large group, whose mistake costs more.
	alive, weight float64
}

// readLabels gives, by path, a value a point from -100 (White) to 100 (Black).
func readLabels(path string) (map[string][]int8, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	labels := map[string][]int8{}
	for lines := json.NewDecoder(text); ; {
		var line struct {
			Path      string
			Ownership []int8
		}
		err := lines.Decode(&line)
		if errors.Is(err, io.EOF) {
			return labels, nil
		}
		if err != nil {
			return nil, err
		}
		labels[line.Path] = line.Ownership
	}
}

// eachGame visits the first game of every readable record, and stops at visit's first error.
func eachGame(path string, visit func(name string, g *game.Game) error) error {
	if err := corpus.Check([]string{path}); err != nil {
		return err
	}
	for source := range corpus.Sources([]string{path}, "") {
		for entry := range source.Entries() {
			data, _ := entry.Read() // What cannot be read holds no game.
			for g, unreadable := range sgfio.Games(data) {
				if unreadable == nil {
					if err := visit(entry.Name, g); err != nil {
						return fmt.Errorf("%s: %w", entry.Name, err)
					}
				}
				break
			}
		}
	}
	return nil
}

func collect(ctx context.Context, archive string, labels map[string][]int8) (all []example, games int, err error) {
	var judges []*ownership.Judge
	for seed := range uint64(seeds) {
		// These are not the seeds that runs use by default.
		judges = append(judges, ownership.NewJudge(ownership.Settings{Seed: 1000 + seed}, nil))
	}
	var replay game.Replay
	err = eachGame(archive, func(name string, g *game.Game) error {
		label := labelOf(name, labels)
		if label == nil || ownership.Classify(g) != ownership.Counted || g.Fingerprint()[0]%3 == 0 {
			return nil
		}
		if len(label) != g.Size.Points() {
			return fmt.Errorf("its label has %d points, not %d", len(label), g.Size.Points())
		}
		if err := replay.Load(g); err != nil {
			return err
		}
		games++
		for _, judge := range judges {
			suspects, err := judge.Suspects(ctx, g, &replay)
			if err != nil {
				return err
			}
			for _, suspect := range suspects {
				all = append(all, exampleOf(suspect, label, &replay))
			}
		}
		return nil
	})
	return all, games, err
}

// labelOf finds the label whose path the name ends with, or nil.
func labelOf(name string, labels map[string][]int8) []int8 {
	for more := true; more && labels[name] == nil; {
		_, name, more = strings.Cut(name, "/")
	}
	return labels[name]
}

func exampleOf(suspect ownership.Suspect, label []int8, replay *game.Replay) example {
	life, stones := 0.0, float64(len(suspect.Stones))
	for _, p := range suspect.Stones {
		life += float64(label[p]) * float64(replay.Final()[p]) / 100 / stones
	}
	return example{clues: suspect.Clues, alive: (1 + life) / 2, weight: math.Pow(min(stones, 10), 0.7)}
}
