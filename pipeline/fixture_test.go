package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// enterVersion1 works in a copy of what the first release stored: the games, a config,
// a finished tuning of them, and a plan of two shards with the first done.
func enterVersion1(t *testing.T) configs.Config {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/v1")))
	t.Chdir(dir)
	for _, path := range must(filepath.Glob("games/*")) { // Git does not keep the times that the plan holds.
		must(0, os.Chtimes(path, time.Time{}, time.Unix(1_000_000_000, 0)))
	}
	return must(configs.Load("config.toml"))
}

func TestVersion1FinishedRunOpens(t *testing.T) {
	config := enterVersion1(t)
	tables := runtest.Rows(t, "finished")
	for name, rows := range tables {
		if reflect.ValueOf(rows).Len() == 0 {
			t.Errorf("%s has no rows", name)
		}
	}
	if games := tables["games"].([]folder.Game); len(tables) != 18 || len(games) != 3 || games[0].Komi != table.Some(6.5) {
		t.Errorf("%d tables, and games %+v", len(tables), games)
	}
	must(0, writeReport("finished"))
	must(0, must(configs.Load("finished/best.toml")).Validate())
	if !must(Tune(ctx, Options{Paths: []string{"games"}, Out: "finished", Config: config})).AlreadyDone {
		t.Error("the finished run was not recognised")
	}
	good := tuningOf("finished").Region["exponent"]
	if result := must(Tune(ctx, Options{Paths: []string{"finished"}, Out: "again", Config: config})); result.Best < good[0] || result.Best > good[1] {
		t.Errorf("tuning on the stored games gives %+v", result)
	}
	// Its ownership is of an older method, so the games are judged again.
	var notices []string
	warm := Options{Paths: []string{"games"}, Out: "warm", Config: config, OwnershipFrom: "finished"}
	warm.Notify = func(notice string) { notices = append(notices, notice) }
	if counts := countsOf(runTo(t, warm)); counts.OwnershipReused != 0 || !strings.Contains(fmt.Sprint(notices), "judged again") {
		t.Errorf("counts: %+v, notices: %q", counts, notices)
	}
}

func TestVersion1UnfinishedPlanStartsAgain(t *testing.T) {
	for name, finish := range map[string]func(Options){
		"as one run": func(o Options) { must(Run(ctx, o)) },
		"by the shard that the release had left, twice at once, and a merge": func(o Options) {
			var copies errgroup.Group
			for range 2 {
				copies.Go(func() error { _, err := RunShard(ctx, o.Out, 1, o.Runtime); return err })
			}
			must(0, copies.Wait())
			must(Merge(ctx, o.Out, o.Runtime))
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := Options{Paths: []string{"games"}, Out: "unfinished", Config: enterVersion1(t)}
			if status := must(Status(options.Out)); !reflect.DeepEqual(status.Missing, []int{0, 1}) {
				t.Errorf("status: %+v", status)
			}
			var told atomic.Bool
			options.Notify = func(notice string) { told.CompareAndSwap(false, strings.Contains(notice, "starts again")) }
			finish(options)
			sameRun(t, options.Out, runTo(t, Options{Paths: options.Paths, Out: "fresh", Config: options.Config}))
			if !told.Load() {
				t.Error("there was no notice")
			}
		})
	}
}

// enterVersion2 works in a copy of what .ci/freeze stored of release 0.2.0.
func enterVersion2(t *testing.T) configs.Config {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/v2")))
	t.Chdir(dir)
	return must(configs.Load("config.toml"))
}

func TestVersion2FoldersOpenAndAreRecognised(t *testing.T) {
	config := enterVersion2(t)
	for out, job := range map[string]struct {
		do           func(context.Context, Options) (Result, error)
		input, table string
	}{
		"finished": {Run, "games", "summary"}, "rerun": {Run, "finished", "summary"},
		"tuning": {Tune, "finished", "curve"}, "comparison": {Compare, "finished", "comparison"},
	} {
		if reflect.ValueOf(runtest.Rows(t, out)[job.table]).Len() == 0 {
			t.Errorf("%s has no rows in %s", out, job.table)
		}
		must(0, writeReport(out))
		if !must(job.do(ctx, Options{Paths: []string{job.input}, Out: out, Config: config})).AlreadyDone {
			t.Errorf("%s was not recognised", out)
		}
		if version := must(folder.Open(out)).Manifest.FormatVersion; version != 2 {
			t.Errorf("%s now claims format %d", out, version)
		}
	}
	must(0, must(configs.Load("tuning/best.toml")).Validate())
}

func TestVersion2GamesGiveTheRowsOfTheirRecords(t *testing.T) {
	config := enterVersion2(t)
	warm := runTo(t, Options{Paths: []string{"games"}, Out: "warm", Config: config, OwnershipFrom: "finished"})
	if reused := countsOf(warm).OwnershipReused; reused != 2 {
		t.Errorf("the ownership of %d games was reused", reused)
	}
	config.Ownership.PlayOut = true
	again := runTo(t, Options{Paths: []string{"finished"}, Out: "again", Config: config})
	sameRun(t, again, runTo(t, Options{Paths: []string{"games"}, Out: "fresh", Config: config}))
	games := rowsOf(again, folder.Games)
	if games[0].WhiteDan != table.Some[int32](-4) || games[1].BlackPro != table.Some(true) || games[2].Cohort != folder.PlayedOut {
		t.Errorf("games: %+v", games)
	}
}

func TestVersion2UnfinishedPlanStartsAgain(t *testing.T) {
	options := Options{Paths: []string{"games"}, Out: "unfinished", Config: enterVersion2(t)}
	var told atomic.Bool
	options.Notify = func(notice string) { told.CompareAndSwap(false, strings.Contains(notice, "starts again")) }
	must(RunShard(ctx, options.Out, 1, options.Runtime))
	must(Merge(ctx, options.Out, options.Runtime))
	sameRun(t, options.Out, runTo(t, Options{Paths: options.Paths, Out: "fresh", Config: options.Config}))
	if !told.Load() {
		t.Error("there was no notice")
	}
}

func TestVersion2IsCompleteBesideNewlyReadableFiles(t *testing.T) {
	options := Options{Paths: []string{"games"}, Out: "finished", Config: enterVersion2(t)}
	must(0, os.WriteFile("games/0.gib", []byte("a record that release 0.2.0 skipped"), 0o644))
	notices := noticesOf(&options)
	if !must(Run(ctx, options)).AlreadyDone || !strings.Contains(notices(), "0.gib") {
		t.Errorf("notices: %s", notices())
	}
}
