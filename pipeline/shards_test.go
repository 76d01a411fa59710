package pipeline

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
	"github.com/seiryoku-go/seiryoku/internal/runtest"
)

func TestShardsGiveTheRowsOfASingleRun(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	stored, archive := writeFolder(t, untidyFiles()), writeArchive(t, untidyFiles())
	for name, paths := range map[string][]string{"folder": {stored}, "archive": {archive}, "both": {archive, stored}} {
		want := runTo(t, optionsFor(t, paths...))
		for _, shards := range []int{5, 23} {
			t.Run(fmt.Sprint(name, shards), func(t *testing.T) {
				options := optionsFor(t, paths...)
				must(0, Plan(ctx, options, shards))
				for i := range shards - 1 {
					var copies errgroup.Group
					for range 1 + i%2*2 { // Every other shard runs three times at once.
						copies.Go(func() error {
							_, err := RunShard(ctx, options.Out, (3*i+2)%shards, Runtime{Workers: 1})
							return err
						})
					}
					must(0, copies.Wait())
				}
				last := shards - 1
				_, err := Merge(ctx, options.Out, Runtime{})
				wantError(t, err, fmt.Sprintf("missing shards: %d.", last))
				if status := must(Status(options.Out)); !reflect.DeepEqual(status.Missing, []int{last}) || len(status.Done) != last || status.Complete {
					t.Errorf("status: %+v", status)
				}
				if must(RunShard(ctx, options.Out, last, Runtime{})); !must(RunShard(ctx, options.Out, last, Runtime{})).AlreadyDone {
					t.Error("a finished shard ran again")
				}
				perMove := runtest.Parts(t, options.Out)
				must(Merge(ctx, options.Out, Runtime{}))
				sameRun(t, options.Out, want)
				runtest.Untouched(t, options.Out, perMove)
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
	options := optionsFor(t, writeArchive(t, files))
	must(0, Plan(ctx, options, 5))
	var firsts []int64
	for _, shard := range must(folder.Open(options.Out)).Manifest.Shards {
		firsts = append(firsts, shard.FirstFile)
	}
	if want := []int64{0, 50, 62, 75, 87}; !reflect.DeepEqual(firsts, want) {
		t.Errorf("shards start at %v, want %v", firsts, want)
	}
}

func TestAShardRunsFromAnyFolder(t *testing.T) {
	t.Chdir(writeFolder(t, untidyFiles()))
	options := optionsFor(t, "b/../a", ".")
	want := runTo(t, optionsFor(t, options.Paths...))
	must(0, Plan(ctx, options, 1))
	t.Chdir(t.TempDir())
	must(RunShard(ctx, options.Out, 0, Runtime{}))
	must(Merge(ctx, options.Out, Runtime{}))
	sameRun(t, options.Out, want)
}

func TestALateCopyOfAShardChangesNothing(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	want := runTo(t, optionsFor(t, options.Paths...))
	must(0, Plan(ctx, options, 1))
	overtaken := false
	late := must(RunShard(ctx, options.Out, 0, Runtime{Workers: 1, Progress: func(Progress) {
		if !overtaken {
			overtaken = true
			must(RunShard(ctx, options.Out, 0, Runtime{}))
			must(Merge(ctx, options.Out, Runtime{}))
		}
	}}))
	if sameRun(t, options.Out, want); !late.AlreadyDone {
		t.Error("the late copy did not notice the merge")
	}
}

func TestAChangedPlanIsRefused(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	must(0, Plan(ctx, options, 2))
	wantError(t, Plan(ctx, options, 3), "2 shards")
	must(0, os.WriteFile(filepath.Join(options.Paths[0], "new.sgf"), nil, 0o644))
	_, err := RunShard(ctx, options.Out, 0, Runtime{})
	wantError(t, err, "inputs have changed")

	manifest := filepath.Join(options.Out, folder.ManifestFile)
	original := must(os.ReadFile(manifest))
	for edit, message := range map[[2]string]string{
		{`"radius": 13`, `"radius": 12`}:                "config in its manifest.json was changed",
		{`"format_version": 3`, `"format_version": 99`}: "upgrade",
	} {
		must(0, os.WriteFile(manifest, bytes.Replace(original, []byte(edit[0]), []byte(edit[1]), 1), 0o644))
		_, err = RunShard(ctx, options.Out, 0, Runtime{})
		wantError(t, err, message)
	}
}
