package job_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestRunsOfDifferentMethodsAreNotPooled(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, map[string]string{"a.sgf": SmallGame(1, "RE[B+1]", 0)})
	hasty := OptionsFor(t, in)
	hasty.Config.Ownership.Playouts = 16
	_, err := pipeline.Run(t.Context(), OptionsFor(t, RunTo(t, OptionsFor(t, in)), RunTo(t, hasty)))
	WantError(t, err, "Make one of them again from its records")

	study := OptionsFor(t, hasty.Out)
	Must(pipeline.Compare(t.Context(), study))
	if playouts := Must(folder.Open(study.Out)).Manifest.Config.Ownership.Playouts; playouts != 16 {
		t.Errorf("the study records %d playouts, and its source had 16", playouts)
	}
	study = OptionsFor(t, hasty.Out)
	Set(&study.Config, "ownership.playouts", study.Config.Ownership.Playouts)
	_, err = pipeline.Compare(t.Context(), study)
	WantError(t, err, "playouts = 16")
}

func TestARunOfAStoredRunRefusesWhatItCannotDo(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, UntidyFiles())
	first := OptionsFor(t, in)
	source := RunTo(t, first)
	for message, change := range map[string]func(*pipeline.Options){
		"other ownership settings": func(o *pipeline.Options) { o.Config.Ownership.Playouts = 7 },
		"start from the records":   func(o *pipeline.Options) { o.OwnershipFrom = []string{source} },
		"read already":             func(o *pipeline.Options) { o.Config.Encoding = "gbk" },
	} {
		options := OptionsFor(t, source)
		change(&options)
		_, err := pipeline.Run(t.Context(), options)
		WantError(t, err, message)
	}
	planned := OptionsFor(t, source)
	Must(0, pipeline.Plan(t.Context(), planned, 2))
	first.Overwrite, first.Config.Filter.Years = true, "1990"
	RunTo(t, first)
	_, err := pipeline.RunShard(t.Context(), planned.Out, 0, pipeline.Runtime{})
	WantError(t, err, "was overwritten")
	Must(0, os.RemoveAll(filepath.Join(source, "moves")))
	_, err = pipeline.Run(t.Context(), OptionsFor(t, source))
	WantError(t, err, "moves is needed")
}
