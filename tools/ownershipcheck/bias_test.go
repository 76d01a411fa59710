package main

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

func demoOptions(t *testing.T) options {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, demo.Games()); err != nil {
		t.Fatal(err)
	}
	return options{archives: []string{dir}, split: "development", games: 3}
}

func TestTheBiasIsTheJudgesErrorAlone(t *testing.T) {
	t.Parallel()
	cuts, err := cutGames(t.Context(), demoOptions(t))
	if err != nil || len(cuts) != 3 {
		t.Fatalf("got %d games, %v", len(cuts), err)
	}
	for sign, unbiased := range map[board.Color]int{1: 3, -1: 0} {
		next := 0
		oracle := func(context.Context, *game.Game, *game.Replay) (result ownership.Result, _ error) {
			for _, owner := range cuts[next].owners {
				result.Owners = append(result.Owners, sign*owner)
			}
			next++
			return result, nil
		}
		var out strings.Builder
		err := compare(t.Context(), cuts, oracle, &out)
		if err != nil || strings.Count(out.String(), "  +0.00  ") != unbiased {
			t.Errorf("the real owners times %d give %v and\n%s", sign, err, &out)
		}
	}
}

func TestPlayingOutIsMeasured(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	err := measureBias(t.Context(), demoOptions(t), &out)
	if err != nil || !strings.Contains(out.String(), "Accuracy of p = 2.4") {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestNoGamesIsAnError(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	err := run(t.Context(), []string{"bias", dir}, &strings.Builder{})
	if err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("got %v, want an error that names the folder", err)
	}
}
