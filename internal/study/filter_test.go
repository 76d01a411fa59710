package study_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestFingerprintsThatMatchNothingAreCounted(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, UntidyFiles())
	whole := RunTo(t, OptionsFor(t, in))
	games := RowsOf(whole, folder.Games)
	text := strings.Join([]string{games[1].Fingerprint, games[2].Fingerprint, strings.Repeat("0", 32)}, "\n")
	list := filepath.Join(WriteFolder(t, map[string]string{"list": text}), "list")
	sampled := QuickTuning(t, in)
	sampled.Config.Filter.Sample = 1
	for name, options := range map[string]pipeline.Options{
		"records": QuickTuning(t, in), "a sample": sampled, "a stored run": QuickTuning(t, whole),
	} {
		options.Config.Filter.Games = list
		Must(pipeline.Tune(t.Context(), options))
		if got := CountsOf(options.Out).UnmatchedFingerprints; got != 1 {
			t.Errorf("%s: %d matched nothing", name, got)
		}
	}
}
