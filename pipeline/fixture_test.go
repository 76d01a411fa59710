package pipeline_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// enterVersion1 works in a copy of what the first release stored: the games, a config,
// a finished tuning of them, and a plan of two shards with the first done.
func enterVersion1(t *testing.T) configs.Config {
	dir := t.TempDir()
	Must(0, os.CopyFS(dir, os.DirFS("testdata/v1")))
	t.Chdir(dir)
	for _, path := range Must(filepath.Glob("games/*")) { // Git does not keep the times that the plan holds.
		Must(0, os.Chtimes(path, time.Time{}, time.Unix(1_000_000_000, 0)))
	}
	return Must(configs.Load("config.toml"))
}

func TestVersion1FinishedRunOpens(t *testing.T) {
	config := enterVersion1(t)
	tables := Rows(t, "finished")
	for name, rows := range tables {
		if reflect.ValueOf(rows).Len() == 0 {
			t.Errorf("%s has no rows", name)
		}
	}
	if games := tables["games"].([]folder.Game); len(tables) != 18 || len(games) != 3 || games[0].Komi != table.Some(6.5) {
		t.Errorf("%d tables, and games %+v", len(tables), games)
	}
	Must(0, WriteReport("finished"))
	Must(0, Must(configs.Load("finished/best.toml")).Validate())
	if !Must(pipeline.Tune(t.Context(), pipeline.Options{Paths: []string{"games"}, Out: "finished", Config: config})).AlreadyDone {
		t.Error("the finished run was not recognised")
	}
	good := TuningOf("finished").NearlyAsGood
	if result := BestOf(t, pipeline.Options{Paths: []string{"finished"}, Out: "again", Config: config}); result < good[0] || result > good[1] {
		t.Errorf("tuning on the stored games gives %+v", result)
	}
	// Its ownership is of an older method, so the games are judged again.
	var notices []string
	warm := pipeline.Options{Paths: []string{"games"}, Out: "warm", Config: config, OwnershipFrom: []string{"finished"}}
	warm.Notify = func(notice string) { notices = append(notices, notice) }
	if counts := CountsOf(RunTo(t, warm)); counts.OwnershipReused != 0 || !strings.Contains(fmt.Sprint(notices), "judged again") {
		t.Errorf("counts: %+v, notices: %q", counts, notices)
	}
}

func TestVersion1UnfinishedPlanStartsAgain(t *testing.T) {
	for name, finish := range map[string]func(pipeline.Options){
		"as one run": func(o pipeline.Options) { Must(pipeline.Run(t.Context(), o)) },
		"by the shard that the release had left, twice at once, and a merge": func(o pipeline.Options) {
			var copies errgroup.Group
			for range 2 {
				copies.Go(func() error { _, err := pipeline.RunShard(t.Context(), o.Out, 1, o.Runtime); return err })
			}
			Must(0, copies.Wait())
			Must(pipeline.Merge(t.Context(), o.Out, o.Runtime))
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := pipeline.Options{Paths: []string{"games"}, Out: "unfinished", Config: enterVersion1(t)}
			if status := Must(pipeline.Status(options.Out)); !reflect.DeepEqual(status.Missing, []int{0, 1}) {
				t.Errorf("status: %+v", status)
			}
			var told atomic.Bool
			options.Notify = func(notice string) { told.CompareAndSwap(false, strings.Contains(notice, "starts again")) }
			finish(options)
			SameRun(t, options.Out, RunTo(t, pipeline.Options{Paths: options.Paths, Out: "fresh", Config: options.Config}))
			if !told.Load() {
				t.Error("there was no notice")
			}
		})
	}
}

// enterVersion2 works in a copy of what release 0.2.0 stored.
func enterVersion2(t *testing.T) configs.Config {
	dir := t.TempDir()
	Must(0, os.CopyFS(dir, os.DirFS("testdata/v2")))
	t.Chdir(dir)
	return Must(configs.Load("config.toml"))
}

func TestVersion2FoldersOpenAndAreRecognised(t *testing.T) {
	config := enterVersion2(t)
	for out, job := range map[string]struct {
		do           func(context.Context, pipeline.Options) (pipeline.Result, error)
		input, table string
	}{
		"finished": {pipeline.Run, "games", "summary"}, "rerun": {pipeline.Run, "finished", "summary"},
		"tuning": {pipeline.Tune, "finished", "curve"}, "comparison": {pipeline.Compare, "finished", "comparison"},
	} {
		if reflect.ValueOf(Rows(t, out)[job.table]).Len() == 0 {
			t.Errorf("%s has no rows in %s", out, job.table)
		}
		Must(0, WriteReport(out))
		if !Must(job.do(t.Context(), pipeline.Options{Paths: []string{job.input}, Out: out, Config: config})).AlreadyDone {
			t.Errorf("%s was not recognised", out)
		}
		if version := Must(folder.Open(out)).Manifest.FormatVersion; version != 2 {
			t.Errorf("%s now claims format %d", out, version)
		}
	}
	Must(0, Must(configs.Load("tuning/best.toml")).Validate())
}

func TestVersion2GamesGiveTheRowsOfTheirRecords(t *testing.T) {
	config := enterVersion2(t)
	warm := RunTo(t, pipeline.Options{Paths: []string{"games"}, Out: "warm", Config: config, OwnershipFrom: []string{"finished"}})
	if reused := CountsOf(warm).OwnershipReused; reused != 0 {
		t.Errorf("an older judge's ownership of %d games was reused", reused)
	}
	config.Ownership.PlayOut = true
	got := Rows(t, RunTo(t, pipeline.Options{Paths: []string{"finished"}, Out: "again", Config: config}))
	want := Rows(t, RunTo(t, pipeline.Options{Paths: []string{"games"}, Out: "fresh", Config: config}))
	games, fresh := got["games"].([]folder.Game), want["games"].([]folder.Game)
	for i := range 2 { // The counted games keep the ownership of the judge that stored them.
		fresh[i].OwnershipKey, fresh[i].OwnershipVersion = games[i].OwnershipKey, table.Some[int32](2)
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("the stored games give other rows than their records")
	}
	if games[0].WhiteDan != table.Some[int32](-4) || games[1].BlackPro != table.Some(true) || games[2].Cohort != folder.PlayedOut {
		t.Errorf("games: %+v", games)
	}
}

func TestVersion2UnfinishedPlanStartsAgain(t *testing.T) {
	options := pipeline.Options{Paths: []string{"games"}, Out: "unfinished", Config: enterVersion2(t)}
	var told atomic.Bool
	options.Notify = func(notice string) { told.CompareAndSwap(false, strings.Contains(notice, "starts again")) }
	Must(pipeline.RunShard(t.Context(), options.Out, 1, options.Runtime))
	Must(pipeline.Merge(t.Context(), options.Out, options.Runtime))
	SameRun(t, options.Out, RunTo(t, pipeline.Options{Paths: options.Paths, Out: "fresh", Config: options.Config}))
	if !told.Load() {
		t.Error("there was no notice")
	}
}

func TestVersion2IsCompleteBesideNewlyReadableFiles(t *testing.T) {
	options := pipeline.Options{Paths: []string{"games"}, Out: "finished", Config: enterVersion2(t)}
	Must(0, os.WriteFile("games/0.gib", []byte("a record that release 0.2.0 skipped"), 0o644))
	notices := noticesOf(&options)
	if !Must(pipeline.Run(t.Context(), options)).AlreadyDone || !strings.Contains(notices(), "0.gib") {
		t.Errorf("notices: %s", notices())
	}
}

// noticesOf gathers what a job says.
func noticesOf(options *pipeline.Options) func() string {
	var mutex sync.Mutex
	var said string
	options.Notify = func(notice string) {
		mutex.Lock()
		defer mutex.Unlock()
		said += notice + "\n"
	}
	return func() string { return said }
}

func TestARunOfVersion1KeepsItsOwnership(t *testing.T) {
	config := enterVersion1(t)
	again := RunTo(t, pipeline.Options{Paths: []string{"finished"}, Out: "again", Config: config})
	if !reflect.DeepEqual(RowsOf(again, scores.Scores), RowsOf("finished", scores.Scores)) ||
		Must(folder.Open(again)).Manifest.OwnershipVersion != 1 {
		t.Error("the scores or the version of ownership have changed")
	}
}

func TestVersion1IsCheckedByItsCounts(t *testing.T) {
	enterVersion1(t)
	for _, table := range []string{"games", "moves", "scores"} {
		for name, harm := range Harms {
			harmed := CopyOf(t, "finished")
			parts := Must(filepath.Glob(filepath.Join(harmed, table, "*")))
			if len(parts) == 1 { // The harm would take the whole table, so add rows and do not take them.
				Must(0, os.Link(parts[0], strings.Replace(parts[0], "part-0", "part-9", 1)))
			} else {
				Must(0, harm(parts[0]))
			}
			t.Run(name, func(t *testing.T) {
				WantError(t, ErrorOf(folder.Open(harmed)), filepath.Join(harmed, table))
			})
		}
	}
}

func TestVersion1IsCompleteBesideNewlyReadableFiles(t *testing.T) {
	config := enterVersion1(t)
	Must(0, os.WriteFile("games/new.sgfs", []byte("(;B[aa])"), 0o644))
	options := pipeline.Options{Paths: []string{"games"}, Out: "finished", Config: config}
	var notices string
	options.Notify = func(notice string) { notices += notice }
	if !Must(pipeline.Tune(t.Context(), options)).AlreadyDone || !strings.Contains(notices, "games/new.sgfs") {
		t.Errorf("the finished run was not recognised, or the notice is %q", notices)
	}
}

func TestOverwriteTellsTheFilesOfVersion1(t *testing.T) {
	options := pipeline.Options{Paths: []string{"games"}, Out: "finished", Config: enterVersion1(t), Overwrite: true}
	Must(0, os.MkdirAll("finished/figures", 0o755))
	for name, file := range map[string]struct {
		text string
		time int64
	}{
		"report.html": {"figures/calibration.svg figures/sensitivity.svg", 20}, "best.toml": {"old", 10},
		"figures/calibration.csv": {"old", 10}, "figures/sensitivity.svg": {"mine", 30},
		"figures/shape.svg": {"mine", 10},
	} {
		Must(0, os.WriteFile("finished/"+name, []byte(file.text), 0o644))
		Must(0, os.Chtimes("finished/"+name, time.Time{}, time.Unix(file.time, 0)))
	}
	WantMine(t, RunTo(t, options), "figures/sensitivity.svg", "figures/shape.svg")
	for _, name := range []string{"best.toml", "figures/calibration.csv"} {
		WantError(t, ErrorOf(os.Stat("finished/"+name)), name)
	}
}
