package pipeline_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestEveryGameIsAccountedFor(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, UntidyFiles())
	out := RunTo(t, OptionsFor(t, in))
	type fate struct {
		id        int64
		source    string
		duplicate bool
		cohort    string
	}
	var got []fate
	for _, g := range RowsOf(out, folder.Games) {
		got = append(got, fate{g.GameID, strings.TrimPrefix(g.Source, filepath.ToSlash(in)), g.IsDuplicate, g.Cohort})
	}
	want := []fate{
		{0, "/a/0-resigned-copy.sgf", true, ""}, // A copy with ownership counts before an earlier one without.
		{1 << 20, "/a/1.sgf", false, "counted"}, {2 << 20, "/a/2.sgf", false, "counted"},
		{4 << 20, "/b/many.sgf", false, "counted"}, {4<<20 | 2, "/b/many.sgf", false, "counted"},
		{5 << 20, "/b/no-moves.sgf", false, ""}, {6 << 20, "/b/setup.sgf", false, "counted"},
		{7 << 20, "/c/other-komi.sgf", true, "counted"}, {8 << 20, "/c/turned.sgf", true, "counted"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("games:\n%v\nwant\n%v", got, want)
	}
	rejects := RowsOf(out, folder.Rejects)
	if len(rejects) != 2 || rejects[0].Reason != "not_sgf" || rejects[1].GameIndex != 1 || rejects[1].Reason != "occupied_point" || !strings.Contains(rejects[1].Message, "move 2") {
		t.Errorf("rejects: %+v", rejects)
	}
	if c := CountsOf(out); c.Files != 9 || c.SkippedFiles != 2 || c.Games != 9 || c.Rejected != 2 || c.Duplicates != 3 || c.Judged != 5 {
		t.Errorf("counts: %+v", c)
	}
}

func TestRowsDoNotDependOnHowTheWorkIsDone(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := WriteFolder(t, UntidyFiles())
	want := RunTo(t, WithAllMeasures(t, in))
	for name, change := range map[string]func(*pipeline.Options){
		"one worker":                func(o *pipeline.Options) { o.Workers = 1 },
		"many workers on one chunk": func(o *pipeline.Options) { o.Workers, o.Config.ChunkFiles = 7, 1000 },
		"a chunk for each file":     func(o *pipeline.Options) { o.Config.ChunkFiles = 1 },
		"arrow":                     func(o *pipeline.Options) { o.Config.Format = "arrow" },
	} {
		t.Run(name, func(t *testing.T) {
			options := WithAllMeasures(t, in)
			change(&options)
			SameRun(t, RunTo(t, options), want)
		})
	}
}

func TestNoGameStillGivesEveryTable(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"bad.sgf": "junk"}))
	if result, err := pipeline.Run(t.Context(), options); !errors.Is(err, pipeline.ErrNoGames) || result.Rejected != 1 {
		t.Fatal(result, err)
	}
	if tables := Rows(t, options.Out); len(tables) != 17 {
		t.Errorf("%d tables have a file, want 17", len(tables))
	}
}

func TestOutputInsideTheInputs(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	want := CountsOf(RunTo(t, options))
	options.Out = filepath.Join(options.Paths[0], "a", "out")
	RunTo(t, options)
	Must(0, os.WriteFile(filepath.Join(options.Paths[0], "run.log"), nil, 0o644))
	if again := Must(pipeline.Run(t.Context(), options)); !again.AlreadyDone || !reflect.DeepEqual(CountsOf(options.Out), want) {
		t.Errorf("the run read its own output: %+v", CountsOf(options.Out))
	}
}

func TestOnlyTheDemoIsCalledOne(t *testing.T) {
	t.Parallel()
	for fsys, isDemo := range map[fs.FS]bool{demo.Games(): true, os.DirFS(WriteFolder(t, UntidyFiles())): false} {
		options := OptionsFor(t, "demo")
		options.FS, options.Config.Filter.Sample = fsys, 2
		page := Must(os.ReadFile(filepath.Join(RunTo(t, options), folder.ReportFile)))
		command := Must(folder.Open(options.Out)).Manifest.Command
		if strings.Contains(string(page), "engine-played") != isDemo || (command == "demo") != isDemo {
			t.Errorf("the demo: %v; the command is %s", isDemo, command)
		}
	}
}

func TestTheEncodingOfTheConfigIsUsedOrRefused(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;PB[\xe9\xd7\xc1\xce];B[cc])"}))
	options.Config.Encoding = "koi8-r"
	if g := RowsOf(RunTo(t, options), folder.Games)[0]; g.BlackPlayer != "Иван" {
		t.Errorf("got %q", g.BlackPlayer)
	}
	options.Config.Encoding = "klingon"
	_, err := pipeline.Run(t.Context(), options)
	WantError(t, err, "klingon")
}
