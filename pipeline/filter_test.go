package pipeline

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

func TestFingerprintsThatMatchNothingAreCounted(t *testing.T) {
	t.Parallel()
	in := writeFolder(t, untidyFiles())
	whole := runTo(t, optionsFor(t, in))
	games := rowsOf(whole, folder.Games)
	text := strings.Join([]string{games[1].Fingerprint, games[2].Fingerprint, strings.Repeat("0", 32)}, "\n")
	list := filepath.Join(writeFolder(t, map[string]string{"list": text}), "list")
	sampled := quickTuning(t, in)
	sampled.Config.Filter.Sample = 1
	for name, options := range map[string]Options{
		"records": quickTuning(t, in), "a sample": sampled, "a stored run": quickTuning(t, whole),
	} {
		options.Config.Filter.Games = list
		must(Tune(ctx, options))
		if got := countsOf(options.Out).UnmatchedFingerprints; got != 1 {
			t.Errorf("%s: %d matched nothing", name, got)
		}
	}
}
