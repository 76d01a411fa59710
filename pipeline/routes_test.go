package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// copiedGames has a few games many times over, with other headers, endings and closing passes.
func copiedGames(random *rand.Rand) map[string]string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	files := map[string]string{}
	for i := range 40 {
		root := pick("PB[Ann]", "PB[Bo]", "PW[Cy]") + pick("", "DT[1850]", "DT[1990]") + pick("RE[B+1]", "RE[W+R]", "")
		files[fmt.Sprintf("%02d.sgf", i)] = SmallGame(random.IntN(12), root, random.IntN(3))
	}
	return files
}

func TestForAnyFiltersRecordsAndTheirRunGiveTheSameGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 16 {
		in := WriteFolder(t, copiedGames(random))
		whole, direct := OptionsFor(t, in), OptionsFor(t, in)
		whole.Config.Ownership.PlayOut = trial%4 == 0
		f := &direct.Config.Filter
		f.Players = [][]string{nil, {"ann"}, {"Bo", "Cy"}}[random.IntN(3)]
		f.Years = []configs.Span{"", ":1899", "1900:"}[random.IntN(3)]
		f.Sample, f.SkipFitted = 7*random.IntN(2), random.IntN(3) == 0
		direct.Config.Ownership.PlayOut = trial%2 == 0
		fromRun := OptionsFor(t, RunTo(t, whole))
		fromRun.Config = direct.Config
		_, errDirect := pipeline.Compare(t.Context(), direct)
		if _, err := pipeline.Compare(t.Context(), fromRun); err != nil || errDirect != nil {
			WantError(t, err, fmt.Sprint(errDirect))
			continue
		}
		got, want := CountsOf(fromRun.Out), CountsOf(direct.Out)
		if !reflect.DeepEqual(RowsOf(fromRun.Out, compare.ComparisonGames), RowsOf(direct.Out, compare.ComparisonGames)) ||
			!reflect.DeepEqual(ComparisonOf(fromRun.Out), ComparisonOf(direct.Out)) || !reflect.DeepEqual(got, want) {
			t.Errorf("with %+v the stored run gives\n%+v\nand the records\n%+v", *f, got, want)
		}
		accounted := int64(ComparisonOf(fromRun.Out).Games) + got.Filtered
		for _, games := range ComparisonOf(fromRun.Out).LeftOut {
			accounted += games
		}
		if accounted != 40 {
			t.Errorf("with %+v, %d of 40 games are accounted for", *f, accounted)
		}
	}
}

func TestAnyMixOfRunsAndRecordsGivesTheRowsOfOneRun(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	first, second := WriteFolder(t, UntidyFiles()), WriteFolder(t, copiedGames(rand.New(rand.NewPCG(3, 4))))
	third := WriteFolder(t, map[string]string{"old.sgf": UntidyFiles()["a/2.sgf"], "new.sgf": SmallGame(20, "RE[B+1]", 0)})
	want := RunTo(t, WithAllMeasures(t, first, second, third))
	firstRun, secondRun := RunTo(t, WithAllMeasures(t, first)), RunTo(t, WithAllMeasures(t, second))
	SameRun(t, RunTo(t, WithAllMeasures(t, first, secondRun, third)), want)
	planned := WithAllMeasures(t, firstRun, secondRun, third)
	Must(0, pipeline.Plan(t.Context(), planned, 5))
	for shard := range 5 {
		Must(pipeline.RunShard(t.Context(), planned.Out, 4-shard, pipeline.Runtime{}))
	}
	Must(pipeline.Merge(t.Context(), planned.Out, pipeline.Runtime{}))
	SameRun(t, planned.Out, want)
	if reused, held := CountsOf(planned.Out).OwnershipReused, CountsOf(firstRun).Judged+CountsOf(secondRun).Judged; reused < held {
		t.Errorf("%d games kept their ownership, of at least %d", reused, held)
	}

	grouped := WithAllMeasures(t, secondRun, third)
	grouped.Config.Study.By = "input"
	Must(pipeline.Compare(t.Context(), grouped))
	if rows := RowsOf(grouped.Out, compare.ComparisonGroups); rows[0].Label != second || rows[len(rows)-1].Label != third {
		t.Errorf("groups: %+v", rows)
	}
}

// Resigned games are played out with the study's seed, whichever seed stored them. Counted games have their marks.
func TestAnyRouteToTheSameGamesAndSeedGivesTheSameAnswer(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	files := [2]map[string]string{{"small.sgf": SmallGames(14)}, {}}
	for i := range uint64(12) {
		files[i%2][fmt.Sprint(i, ".sgf")] = gametest.SGF(gametest.Random(i+100, board.Size{Width: 7, Height: 7}, 16), "RE[B+R]")
	}
	records := []string{WriteFolder(t, files[0]), WriteFolder(t, files[1])}
	optionsWith := func(seed int, paths ...string) pipeline.Options {
		options := QuickTuning(t, paths...)
		Set(&options.Config, "seed", seed, "ownership.play_out", true)
		return options
	}
	answer := func(command string, options pipeline.Options) string {
		Must(pipeline.Do(t.Context(), command, options))
		d := Must(pipeline.Document(options.Out))
		return fmt.Sprint(d.Finding, d.Details, d.Grids)
	}
	for _, command := range []string{"run", "tune", "compare"} {
		want := answer(command, optionsWith(7, records...))
		if answer(command, optionsWith(1, records...)) == want {
			t.Errorf("%s: the seed changes nothing", command)
		}
		for range 3 {
			var paths []string
			for _, i := range random.Perm(2) {
				paths = append(paths, []string{records[i], RunTo(t, optionsWith(1+6*random.IntN(2), records[i]))}[random.IntN(2)])
			}
			if got := answer(command, optionsWith(7, paths...)); got != want {
				t.Errorf("%s of %v gives\n%s\nand of the records\n%s", command, paths, got, want)
			}
		}
		if got := answer(command, optionsWith(7, RunTo(t, optionsWith(1, records...)))); got != want {
			t.Errorf("%s of a run with another seed gives\n%s\nand of the records\n%s", command, got, want)
		}
		inherits := QuickTuning(t, RunTo(t, optionsWith(7, records...)))
		if got := answer(command, inherits); got != want {
			t.Errorf("%s of a run with that seed gives\n%s\nand of the records\n%s", command, got, want)
		}
	}
}
