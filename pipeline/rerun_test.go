package pipeline_test

import (
	"os"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestAStoredRunGivesTheRowsOfItsRecords(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for name, change := range map[string]func(*configs.Config){
		"other models": func(c *configs.Config) { c.Exponents, c.Edge, c.Stagger = []float64{1.5}, "mirror", true },
		"arrow":        func(c *configs.Config) { c.Format, c.ChunkFiles = "arrow", 1000 },
		"years":        func(c *configs.Config) { c.Filter.Years = "1900:" },
		"a sample":     func(c *configs.Config) { c.Filter.Sample = 4 },
	} {
		t.Run(name, func(t *testing.T) {
			files := UntidyFiles()
			if name == "years" || name == "a sample" { // A filter cannot see the header of a stored reject.
				files["b/many.sgf"] = strings.Replace(files["b/many.sgf"], "(;SZ[9];B[aa];W[aa])", "", 1)
			}
			in := WriteFolder(t, files)
			source, direct := RunTo(t, WithAllMeasures(t, in)), WithAllMeasures(t, in)
			change(&direct.Config)
			RunTo(t, direct)
			Must(0, os.RemoveAll(in))
			again, planned := WithAllMeasures(t, source), WithAllMeasures(t, source)
			again.Config, planned.Config = direct.Config, direct.Config
			SameRun(t, RunTo(t, again), direct.Out)
			if !Must(pipeline.Run(t.Context(), again)).AlreadyDone {
				t.Error("the finished run was not recognised")
			}
			Must(0, pipeline.Plan(t.Context(), planned, 3))
			for shard := range 3 {
				Must(pipeline.RunShard(t.Context(), planned.Out, 2-shard, pipeline.Runtime{}))
			}
			Must(pipeline.Merge(t.Context(), planned.Out, pipeline.Runtime{}))
			SameRun(t, planned.Out, direct.Out)
		})
	}
}
