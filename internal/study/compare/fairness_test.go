package compare_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestAFittedModelLeavesOutOnlyGamesOfItsOwnBoard(t *testing.T) {
	t.Parallel()
	small := compareOptions(t, 24)
	Set(&small.Config, "compare.add", "best")
	if Must(pipeline.Compare(t.Context(), small)); ComparisonOf(small.Out).Games != 24 {
		t.Errorf("got %+v", ComparisonOf(small.Out))
	}
	large, text, fresh := small, "", 0
	for _, g := range DemoGames()[:16] {
		text += gametest.SGF(g, "RE[B+1]")
		fresh += int(One(!influence.FittedOn(g.Fingerprint())))
	}
	large.Paths, large.Out = []string{WriteFolder(t, map[string]string{"games.sgf": text})}, filepath.Join(t.TempDir(), "out")
	large.Config.Study.SampleEvery = 50
	Must(pipeline.Compare(t.Context(), large))
	if got := ComparisonOf(large.Out); got.Games > fresh || fresh == 16 || !strings.Contains(fmt.Sprint(got.Notes), "learnt from") {
		t.Errorf("got %+v, want at most %d games", got, fresh)
	}
}

// numbered writes games with so many closing passes, and gives their folder.
func numbered(t *testing.T, passes int) string {
	files := map[string]string{}
	for number := range 27 {
		files[fmt.Sprintf("%02d.sgf", number)] = SmallGame(number, "RE[B+1]", passes)
	}
	return WriteFolder(t, files)
}

func TestATunedModelIsScoredOnNoCopyOfATrainingGameAndAtItsOwnMoves(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	tuning := QuickTuning(t, numbered(t, 0))
	Set(&tuning.Config, "seed", 7, "tune.moves", "3:12")
	Must(pipeline.Tune(t.Context(), tuning))
	heldOut := map[int64]bool{}
	for _, row := range RowsOf(tuning.Out, tune.CurveGames) {
		heldOut[row.GameID] = row.Split == "held_out"
	}
	options := OptionsFor(t, numbered(t, 2))
	options.Config = Must(configs.Load(filepath.Join(tuning.Out, folder.WinnerFile)))
	options.Config.ChunkFiles, options.Config.Seed = tuning.Config.ChunkFiles, 1
	Must(pipeline.Compare(t.Context(), options))
	for _, row := range RowsOf(options.Out, compare.ComparisonGames) {
		if !heldOut[row.GameID] {
			t.Errorf("game %d was trained on", row.GameID)
		}
	}
	if got := ComparisonOf(options.Out); got.Games != TuningOf(tuning.Out).HeldOutGames || got.Positions != 10*int64(got.Games) {
		t.Errorf("got %+v", got)
	}
}

func TestListsMatchCopiesWithOtherClosingPasses(t *testing.T) {
	t.Parallel()
	list := "fingerprint,group\n"
	for i, g := range RowsOf(RunTo(t, OptionsFor(t, numbered(t, 0))), folder.Games)[:12] {
		list += fmt.Sprintf("%s,%d\n", g.Fingerprint, i%2)
	}
	options := OptionsFor(t, numbered(t, 2))
	options.Config.Filter.Games = filepath.Join(WriteFolder(t, map[string]string{"list.csv": list}), "list.csv")
	options.Config.Study.By = options.Config.Filter.Games
	Must(pipeline.Compare(t.Context(), options))
	if got := ComparisonOf(options.Out); got.Games != 12 || got.Grouping.Games != 12 {
		t.Errorf("got %+v and %+v", got, got.Grouping)
	}
}
