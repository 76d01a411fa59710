package verdict_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func unfinishedGames() map[string]string {
	files := UntidyFiles()
	for i, root := range []string{"RE[B+R]", "RE[W+T]", "", "RE[B+2.5]"} { // The last claims a count, and stops early.
		cut := *DemoGames()[4+i]
		cut.Moves = cut.Moves[:90]
		files[fmt.Sprintf("d/%d.sgf", i)] = gametest.SGF(&cut, root)
	}
	return files
}

func TestPlayingOutJudgesEveryGameAndKeepsRealEndings(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := WriteFolder(t, unfinishedGames())
	plain, direct := RunTo(t, OptionsFor(t, in)), OptionsFor(t, in)
	direct.Config.Ownership.PlayOut = true
	before, playedOut := RowsOf(plain, folder.Games), 0
	for i, row := range RowsOf(RunTo(t, direct), folder.Games) {
		if before[i].Ownership != nil && !reflect.DeepEqual(row, before[i]) {
			t.Errorf("%s has changed", row.Source)
		}
		if before[i].Ownership == nil {
			playedOut++
			if row.Cohort != folder.PlayedOut || len(row.Ownership) != row.Size().Points() || row.ComputedLead.Valid {
				t.Errorf("%s: %+v", row.Source, row.GameOwnership)
			}
		}
	}
	if counts := CountsOf(direct.Out); playedOut < 4 || counts.Unjudged() != 0 {
		t.Errorf("%d games were played out: %+v", playedOut, counts)
	}
	for _, row := range RowsOf(direct.Out, scores.Summaries) {
		if row.Cohort == folder.PlayedOut && row.Target == "territory" {
			t.Errorf("a played-out game has no territory: %+v", row)
		}
	}
	if accounts := Must(pipeline.Document(plain)).Accounts(); !strings.Contains(fmt.Sprint(accounts), "--play-out") {
		t.Errorf("a run without the flag does not name it: %q", accounts)
	}

	for _, source := range []string{plain, direct.Out} {
		again := OptionsFor(t, source)
		again.Config, again.Workers = direct.Config, 1
		Must(0, pipeline.Plan(t.Context(), again, 2))
		Must(pipeline.RunShard(t.Context(), again.Out, 1, again.Runtime))
		Must(pipeline.RunShard(t.Context(), again.Out, 0, again.Runtime))
		Must(pipeline.Merge(t.Context(), again.Out, again.Runtime))
		SameRun(t, again.Out, direct.Out)
	}
	warm := OptionsFor(t, in)
	warm.Config, warm.OwnershipFrom = direct.Config, []string{direct.Out}
	SameRun(t, RunTo(t, warm), direct.Out)
}

func TestAStudyTakesThePlayedOutGamesOfItsSourceUnlessToldNotTo(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	source := OptionsFor(t, WriteFolder(t, unfinishedGames()))
	source.Config.Ownership.PlayOut = true
	RunTo(t, source)
	for name, c := range map[string]struct {
		change    func(*configs.Config)
		playedOut int64
	}{
		"by default": {func(*configs.Config) {}, 4},
		"told":       {func(c *configs.Config) { Set(c, "ownership.play_out", false) }, 0},
		"territory":  {func(c *configs.Config) { c.Study.Target = "territory" }, 0},
	} {
		options := OptionsFor(t, source.Out)
		c.change(&options.Config)
		Must(pipeline.Compare(t.Context(), options))
		if cohorts := ComparisonOf(options.Out).GamesByCohort; cohorts[folder.PlayedOut] != c.playedOut || cohorts[folder.Counted] != 3 {
			t.Errorf("%s: %v", name, cohorts)
		}
	}
}
