package verdict_test

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
)

func TestEveryLenderOfOwnershipIsUsed(t *testing.T) {
	t.Parallel()
	a, b := WriteFolder(t, map[string]string{"a.sgf": SmallGame(1, "", 2)}), WriteFolder(t, map[string]string{"b.sgf": SmallGame(2, "", 2)})
	both := OptionsFor(t, a, b)
	both.OwnershipFrom = []string{RunTo(t, OptionsFor(t, a)), RunTo(t, OptionsFor(t, b))}
	if reused := CountsOf(RunTo(t, both)).OwnershipReused; reused != 2 {
		t.Errorf("reused %d", reused)
	}
}

func TestOwnershipIsReusedOnlyWhereItFits(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := UntidyFiles()
	in := WriteFolder(t, files)
	earlier := RunTo(t, OptionsFor(t, WriteFolder(t, map[string]string{"elsewhere.sgf": files["a/2.sgf"] + files["b/setup.sgf"]})))
	for name, c := range map[string]struct {
		change func(*configs.Config)
		reused int64
	}{
		"the game, its copy with other komi and the marked game, but not the turned copy": {func(*configs.Config) {}, 3},
		"with resigned games too":                   {func(c *configs.Config) { c.Ownership.PlayOut = true }, 3},
		"the default number of playouts, spelt out": {func(c *configs.Config) { c.Ownership.Playouts = 128 }, 3},
		"another seed":                              {func(c *configs.Config) { c.Seed++ }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			cold, warm := OptionsFor(t, in), OptionsFor(t, in)
			c.change(&cold.Config)
			warm.Config, warm.OwnershipFrom = cold.Config, []string{earlier}
			if SameRun(t, RunTo(t, warm), RunTo(t, cold)); CountsOf(warm.Out).OwnershipReused != c.reused {
				t.Errorf("reused %d, want %d", CountsOf(warm.Out).OwnershipReused, c.reused)
			}
		})
	}
}

func TestEveryKindOfVerdictSurvivesReuse(t *testing.T) {
	t.Parallel()
	files := UntidyFiles()
	cut := *DemoGames()[0]
	cut.Moves = cut.Moves[:40]
	files["cut.sgf"] = gametest.SGF(&cut, "RE[B+1]")
	cold := OptionsFor(t, WriteFolder(t, files))
	cold.Config.Ownership.PlayOut = true
	warm := cold
	warm.Out, warm.OwnershipFrom = t.TempDir(), []string{RunTo(t, cold)}
	SameRun(t, RunTo(t, warm), cold.Out)
	if c := CountsOf(warm.Out); c.OwnershipReused != c.Games || c.WarningsByCode["stops_early"] == 0 {
		t.Errorf("some games were judged again: %+v", c)
	}
}
