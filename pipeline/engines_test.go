package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/kind"
)

// withEngine judges six games, the second of komi 13, by testdata/engine.sh with a fault. mend takes that away.
func withEngine(t *testing.T, fault string) (options Options, mend func()) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	files := map[string]string{}
	for i, g := range demoGames()[:6] {
		files[fmt.Sprint(i, ".sgf")] = gametest.SGF(g, fmt.Sprintf("RE[B+1]KM[%d]", 12+i))
	}
	state := writeFolder(t, map[string]string{fault: ""})
	options = optionsFor(t, writeFolder(t, files))
	options.Workers, options.Config.ChunkFiles, options.Config.Ownership.Source = 1, 1, "gtp"
	options.Config.Ownership.GTPCommand = fmt.Sprintf("sh testdata/engine.sh '%s'", state)
	return options, func() { must(0, os.RemoveAll(state)) }
}

func doubtsOf(dir string) error {
	return errors.New(strings.Join(must(kind.Results(dir)).Doubts(), " "))
}

func wantAllJudged(t *testing.T, dir string) {
	t.Helper()
	if c := countsOf(dir); c.Judged != 6 || c.EngineFailures() != 0 {
		t.Errorf("counts: %+v", c)
	}
}

func TestAnEngineThatDiesForGoodStopsTheRun(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "mortal")
	for range 2 { // The second time, it is dead from the start.
		wantError(t, errorOf(Run(ctx, options)), "out of luck")
	}
	mend()
	wantAllJudged(t, runTo(t, options))
}

func TestResumingJudgesFailedGamesAgain(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "fussy")
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	stopped := options
	stopped.Progress = func(p Progress) {
		if p.Games == 5 {
			stop()
		}
	}
	wantError(t, errorOf(Run(stopping, stopped)), "canceled")
	mend()
	wantAllJudged(t, runTo(t, options))
}

func TestAGameThatAnEngineCannotJudgeIsReported(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "fussy")
	wantError(t, doubtsOf(runTo(t, options)), "The engine failed on 1 game")
	mend()
	options.Out, options.OwnershipFrom = t.TempDir(), options.Out
	wantAllJudged(t, runTo(t, options))
}

func TestAnEngineThatNamesNoDeadStoneIsDoubted(t *testing.T) {
	t.Parallel()
	options, _ := withEngine(t, "none")
	options.Paths, options.Config.ChunkFiles, options.Config.Filter.Sample = []string{"../internal/demo/games"}, 100, 20
	page := must(os.ReadFile(filepath.Join(runTo(t, options), folder.ReportFile)))
	wantError(t, errors.New(string(page)), "THE ACCURACIES MAY BE WRONG")
	options.Out, options.Config.Ownership = t.TempDir(), optionsFor(t).Config.Ownership
	if doubts := doubtsOf(runTo(t, options)).Error(); doubts != "" {
		t.Errorf("playouts are doubted: %s", doubts)
	}
}
