package pipeline_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// withWriteHook calls hook with the number of each change to a run folder, and returns their count.
func withWriteHook(ctx context.Context, hook func(n int64) error, run func(context.Context)) int64 {
	var writes atomic.Int64
	run(folder.WithFaults(ctx, func() error { return hook(writes.Add(1)) }))
	return writes.Load()
}

func TestResumingAfterAFaultGivesTheSameRows(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := UntidyFiles()
	in := WriteFolder(t, map[string]string{"1.sgf": files["a/1.sgf"], "2.sgf": files["b/bad.sgf"], "3.sgf": files["b/setup.sgf"], "4.sgf": files["b/setup.sgf"]})
	whole := OptionsFor(t, in)
	writes := withWriteHook(t.Context(), func(int64) error { return nil }, func(ctx context.Context) { Must(pipeline.Run(ctx, whole)) })
	failures := 0
	for at := int64(1); at <= writes; at += 4 { // Each file takes a number of writes that 4 does not divide.
		options := OptionsFor(t, in)
		interruptible, interrupt := context.WithCancel(t.Context())
		var err error
		withWriteHook(interruptible, func(n int64) error {
			switch kind := at / 4 % 3; {
			case kind == 0 && n >= at, kind == 1 && n == at: // The disk stays full, or fails once.
				return syscall.ENOSPC
			case kind == 2 && n == at:
				interrupt()
			}
			return nil
		}, func(ctx context.Context) { _, err = pipeline.Run(ctx, options) })
		interrupted := interruptible.Err() != nil
		interrupt()
		_, incomplete := folder.OpenComplete(options.Out)
		if !errors.Is(err, syscall.ENOSPC) && !interrupted || (err == nil) != (incomplete == nil) {
			t.Fatalf("a fault at write %d gave %v, and the manifest %v", at, err, incomplete)
		}
		if err != nil {
			failures++
		}
		committed := Parts(t, options.Out)
		SameRun(t, RunTo(t, options), whole.Out)
		Untouched(t, options.Out, committed)
	}
	if failures < 40 {
		t.Errorf("only %d faults took effect", failures)
	}
}

func TestAFolderWithSomethingElseIsRefused(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"})
	options := OptionsFor(t, in)
	committed := Parts(t, RunTo(t, options))
	refused := func(text string, change func(*pipeline.Options)) {
		t.Helper()
		other := options
		change(&other)
		_, err := pipeline.Run(t.Context(), other)
		WantError(t, err, text)
	}
	refused("radius was 13, and is now 4", func(o *pipeline.Options) { o.Config.Radius = 4 })
	refused("other inputs", func(o *pipeline.Options) { o.Paths = []string{filepath.Join(in, "g.sgf")} })
	refused("both an input and the output", func(o *pipeline.Options) { o.OwnershipFrom, o.Overwrite = []string{o.Out}, true })
	refused("not a run folder", func(o *pipeline.Options) { o.OwnershipFrom, o.Overwrite = []string{in}, true })
	for _, name := range []string{"thesis.tex", "manifest.json"} {
		refused("did not write", func(o *pipeline.Options) { o.Out, o.Overwrite = WriteFolder(t, map[string]string{name: "{}"}), true })
	}
	Must(0, os.WriteFile(filepath.Join(in, "g.sgf"), []byte("(;B[cc];W[dd])"), 0o644))
	refused("inputs have changed", func(*pipeline.Options) {})
	Untouched(t, options.Out, committed)
}

func TestALiveRunIsRefused(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	second := options
	second.Overwrite = true
	var err error
	options.Progress = func(p pipeline.Progress) {
		if p.Stage == "reading" {
			_, err = pipeline.Run(t.Context(), second)
		}
	}
	RunTo(t, options)
	WantError(t, err, "live")
}

func TestOverwriteRemovesOnlyWhatItWrote(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := WithAllMeasures(t, WriteFolder(t, UntidyFiles()))
	Set(&options.Config, "tune.sensitivity_games", 1)
	Must(pipeline.Tune(t.Context(), options))
	mine := []string{"notes.txt", "games/mine.csv", "figures/mine.svg"}
	for _, name := range mine {
		Must(0, os.WriteFile(filepath.Join(options.Out, name), nil, 0o644))
	}
	options.Paths, options.Overwrite = []string{WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"})}, true
	fresh := RunTo(t, WithAllMeasures(t, options.Paths...))
	SameRun(t, RunTo(t, options), fresh)
	list := func(dir string) (names []string) {
		for _, pattern := range []string{"*", "*/*"} {
			for _, path := range Must(filepath.Glob(filepath.Join(dir, pattern))) {
				names = append(names, filepath.ToSlash(Must(filepath.Rel(dir, path))))
			}
		}
		return names
	}
	if got, want := slices.Sorted(slices.Values(list(options.Out))), slices.Sorted(slices.Values(append(list(fresh), mine...))); !slices.Equal(got, want) {
		t.Errorf("the folder holds\n%v\nwant\n%v", got, want)
	}
}
