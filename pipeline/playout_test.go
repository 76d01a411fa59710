package pipeline

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/kind"
)

func unfinishedGames() map[string]string {
	files := untidyFiles()
	for i, root := range []string{"RE[B+R]", "RE[W+T]", "", "RE[B+2.5]"} { // The last claims a count, and stops early.
		cut := *demoGames()[4+i]
		cut.Moves = cut.Moves[:90]
		files[fmt.Sprintf("d/%d.sgf", i)] = gametest.SGF(&cut, root)
	}
	return files
}

func TestPlayingOutJudgesEveryGameAndKeepsRealEndings(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := writeFolder(t, unfinishedGames())
	plain, direct := runTo(t, optionsFor(t, in)), optionsFor(t, in)
	direct.Config.Ownership.PlayOut = true
	before, playedOut := rowsOf(plain, folder.Games), 0
	for i, row := range rowsOf(runTo(t, direct), folder.Games) {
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
	if counts := countsOf(direct.Out); playedOut < 4 || counts.Unjudged() != 0 {
		t.Errorf("%d games were played out: %+v", playedOut, counts)
	}
	for _, row := range rowsOf(direct.Out, folder.Summaries) {
		if row.Cohort == folder.PlayedOut && row.Target == "territory" {
			t.Errorf("a played-out game has no territory: %+v", row)
		}
	}
	if accounts := must(kind.Results(plain)).Accounts(); !strings.Contains(fmt.Sprint(accounts), "--play-out") {
		t.Errorf("a run without the flag does not name it: %q", accounts)
	}

	settled := optionsFor(t, in)
	settled.Config.Ownership.IncludeResigned = true
	for _, source := range []string{plain, runTo(t, settled), direct.Out} {
		again := optionsFor(t, source)
		again.Config, again.Workers = direct.Config, 1
		must(0, Plan(ctx, again, 2))
		must(RunShard(ctx, again.Out, 1, again.Runtime))
		must(RunShard(ctx, again.Out, 0, again.Runtime))
		must(Merge(ctx, again.Out, again.Runtime))
		sameRun(t, again.Out, direct.Out)
	}
	warm := optionsFor(t, in)
	warm.Config, warm.OwnershipFrom = direct.Config, direct.Out
	sameRun(t, runTo(t, warm), direct.Out)
}

func TestAStudyTakesThePlayedOutGamesOfItsSourceUnlessToldNotTo(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	source := optionsFor(t, writeFolder(t, unfinishedGames()))
	source.Config.Ownership.PlayOut = true
	runTo(t, source)
	for name, c := range map[string]struct {
		change    func(*configs.Config)
		playedOut int64
	}{
		"by default": {func(*configs.Config) {}, 4},
		"told":       {func(c *configs.Config) { *c = c.Give("ownership.play_out", "play-out") }, 0},
		"territory":  {func(c *configs.Config) { c.Tune.Target = "territory" }, 0},
	} {
		options := optionsFor(t, source.Out)
		c.change(&options.Config)
		must(Compare(ctx, options))
		if cohorts := comparisonOf(options.Out).GamesByCohort; cohorts[folder.PlayedOut] != c.playedOut || cohorts[folder.Counted] != 3 {
			t.Errorf("%s: %v", name, cohorts)
		}
	}
}
