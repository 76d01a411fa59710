package verdict_test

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
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// withEngine judges six games, the second of komi 13, by testdata/engine.sh with a fault. mend takes that away.
func withEngine(t *testing.T, fault string) (options pipeline.Options, mend func()) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	files := map[string]string{}
	for i, g := range DemoGames()[:6] {
		files[fmt.Sprint(i, ".sgf")] = gametest.SGF(g, fmt.Sprintf("RE[B+1]KM[%d]", 12+i))
	}
	state := WriteFolder(t, map[string]string{fault: ""})
	options = OptionsFor(t, WriteFolder(t, files))
	options.Workers, options.Config.ChunkFiles, options.Config.Ownership.Source = 1, 1, "gtp"
	options.Config.Ownership.GTPCommand = fmt.Sprintf("sh testdata/engine.sh '%s'", state)
	return options, func() { Must(0, os.RemoveAll(state)) }
}

func doubtsOf(dir string) error {
	return errors.New(strings.Join(Must(pipeline.Document(dir)).Alerts(), " "))
}

func wantAllJudged(t *testing.T, dir string) {
	t.Helper()
	if c := CountsOf(dir); c.Judged != 6 || c.EngineFailures() != 0 {
		t.Errorf("counts: %+v", c)
	}
}

func TestAnEngineThatDiesForGoodStopsTheRun(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "mortal")
	for range 2 { // The second time, it is dead from the start.
		WantError(t, ErrorOf(pipeline.Run(t.Context(), options)), "out of luck")
	}
	mend()
	wantAllJudged(t, RunTo(t, options))
}

func TestResumingJudgesFailedGamesAgain(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "fussy")
	stopping, stop := context.WithCancel(t.Context())
	defer stop()
	stopped := options
	stopped.Progress = func(p pipeline.Progress) {
		if p.Games == 5 {
			stop()
		}
	}
	WantError(t, ErrorOf(pipeline.Run(stopping, stopped)), "canceled")
	mend()
	wantAllJudged(t, RunTo(t, options))
}

func TestAGameThatAnEngineCannotJudgeIsReported(t *testing.T) {
	t.Parallel()
	options, mend := withEngine(t, "fussy")
	WantError(t, doubtsOf(RunTo(t, options)), "The engine failed on 1 game")
	mend()
	options.Out, options.OwnershipFrom = t.TempDir(), []string{options.Out}
	wantAllJudged(t, RunTo(t, options))
}

func TestAnEngineThatNamesNoDeadStoneIsDoubted(t *testing.T) {
	t.Parallel()
	options, _ := withEngine(t, "none")
	options.Paths, options.Config.ChunkFiles, options.Config.Filter.Sample = []string{"../demo/games"}, 100, 20
	page := Must(os.ReadFile(filepath.Join(RunTo(t, options), folder.ReportFile)))
	WantError(t, errors.New(string(page)), "THE ACCURACIES MAY BE WRONG")
	options.Out, options.Config.Ownership = t.TempDir(), OptionsFor(t).Config.Ownership
	if doubts := doubtsOf(RunTo(t, options)).Error(); doubts != "" {
		t.Errorf("playouts are doubted: %s", doubts)
	}
}
