package pipeline_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestShardsGiveTheRowsOfASingleRun(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	stored, archive := WriteFolder(t, UntidyFiles()), WriteArchive(t, UntidyFiles())
	for name, paths := range map[string][]string{"folder": {stored}, "archive": {archive}, "both": {archive, stored}} {
		want := RunTo(t, WithAllMeasures(t, paths...))
		for _, shards := range []int{5, 23} {
			t.Run(fmt.Sprint(name, shards), func(t *testing.T) {
				options := WithAllMeasures(t, paths...)
				Must(0, pipeline.Plan(t.Context(), options, shards))
				for i := range shards - 1 {
					var copies errgroup.Group
					for range 1 + i%2*2 { // Every other shard runs three times at once.
						copies.Go(func() error {
							_, err := pipeline.RunShard(t.Context(), options.Out, (3*i+2)%shards, pipeline.Runtime{Workers: 1})
							return err
						})
					}
					Must(0, copies.Wait())
				}
				last := shards - 1
				_, err := pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{})
				WantError(t, err, fmt.Sprintf("missing shards: %d.", last))
				if status := Must(pipeline.Status(options.Out)); !reflect.DeepEqual(status.Missing, []int{last}) || len(status.Done) != last || status.Complete {
					t.Errorf("status: %+v", status)
				}
				if Must(pipeline.RunShard(t.Context(), options.Out, last, pipeline.Runtime{})); !Must(pipeline.RunShard(t.Context(), options.Out, last, pipeline.Runtime{})).AlreadyDone {
					t.Error("a finished shard ran again")
				}
				perMove := Parts(t, options.Out)
				Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
				SameRun(t, options.Out, want)
				Untouched(t, options.Out, perMove)
			})
		}
	}
}

func TestShardsOfOneArchiveAreBalanced(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i := range 100 {
		files[fmt.Sprintf("%03d.sgf", i)] = strings.Repeat(" ", 800+i/50*3000) // The first half is a fifth of the work.
	}
	options := OptionsFor(t, WriteArchive(t, files))
	Must(0, pipeline.Plan(t.Context(), options, 5))
	var firsts []int64
	for _, shard := range Must(folder.Open(options.Out)).Manifest.Shards {
		firsts = append(firsts, shard.FirstFile)
	}
	if want := []int64{0, 50, 62, 75, 87}; !reflect.DeepEqual(firsts, want) {
		t.Errorf("shards start at %v, want %v", firsts, want)
	}
}

func TestAShardRunsFromAnyFolder(t *testing.T) {
	t.Chdir(WriteFolder(t, UntidyFiles()))
	options := OptionsFor(t, "b/../a", ".")
	want := RunTo(t, OptionsFor(t, options.Paths...))
	Must(0, pipeline.Plan(t.Context(), options, 1))
	t.Chdir(t.TempDir())
	Must(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{}))
	Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
	SameRun(t, options.Out, want)
}

func TestALateCopyOfAShardChangesNothing(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	want := RunTo(t, OptionsFor(t, options.Paths...))
	Must(0, pipeline.Plan(t.Context(), options, 1))
	overtaken := false
	late := Must(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{Workers: 1, Progress: func(pipeline.Progress) {
		if !overtaken {
			overtaken = true
			Must(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{}))
			Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
		}
	}}))
	if SameRun(t, options.Out, want); !late.AlreadyDone {
		t.Error("the late copy did not notice the merge")
	}
}

func TestAChangedPlanIsRefused(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	Must(0, pipeline.Plan(t.Context(), options, 2))
	WantError(t, pipeline.Plan(t.Context(), options, 3), "2 shards")
	Must(0, os.WriteFile(filepath.Join(options.Paths[0], "new.sgf"), nil, 0o644))
	_, err := pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{})
	WantError(t, err, "inputs have changed")

	manifest := filepath.Join(options.Out, folder.ManifestFile)
	original := Must(os.ReadFile(manifest))
	for edit, message := range map[[2]string]string{
		{`"radius": 13`, `"radius": 12`}:              "config in its manifest.json was changed",
		{`"format_version": `, `"format_version": 9`}: "upgrade",
	} {
		Must(0, os.WriteFile(manifest, bytes.Replace(original, []byte(edit[0]), []byte(edit[1]), 1), 0o644))
		_, err = pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{})
		WantError(t, err, message)
	}
}
