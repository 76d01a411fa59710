package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/kind"
)

func errorOf[T any](_ T, err error) error { return err }

func copyOf(t *testing.T, dir string) string {
	copied := filepath.Join(t.TempDir(), "copy")
	must(0, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// quickTuning tunes on the given paths.
func quickTuning(t *testing.T, paths ...string) Options {
	options := optionsFor(t, paths...)
	options.Config.Tune.SensitivityGames, options.Config.Tune.Range = 0, "2:3"
	return options
}

// harms damage one part.
var harms = map[string]func(path string) error{
	"deleted": os.Remove,
	"cut":     func(path string) error { return os.Truncate(path, 100) },
}

func TestALostPartIsNamed(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	whole := runTo(t, options)
	for name, harm := range harms {
		for _, part := range []string{"games/part-0000000003.parquet", "scores/part-0000000006.parquet"} {
			options.Out = copyOf(t, whole)
			must(0, harm(filepath.Join(options.Out, part)))
			for _, err := range []error{
				errorOf(Tune(ctx, quickTuning(t, options.Out))), errorOf(Run(ctx, options)),
				errorOf(Status(options.Out)), errorOf(Merge(ctx, options.Out, Runtime{})),
			} {
				t.Run(name, func(t *testing.T) {
					wantError(t, err, filepath.FromSlash(part))
					wantError(t, err, "--overwrite")
				})
			}
		}
	}
	options.Overwrite = true
	sameRun(t, runTo(t, options), whole)
	must(0, os.WriteFile(filepath.Join(whole, "games", "part-0000000099.parquet"), nil, 0o644))
	wantError(t, errorOf(folder.Open(whole)), "part-0000000099.parquet is not a part")
}

func TestMergeRefusesALostPart(t *testing.T) {
	t.Parallel()
	for _, harm := range harms {
		options := optionsFor(t, writeFolder(t, untidyFiles()))
		must(0, Plan(ctx, options, 1))
		must(RunShard(ctx, options.Out, 0, Runtime{}))
		part := filepath.Join(options.Out, "scores", "part-0000000003.parquet")
		must(0, harm(part))
		wantError(t, errorOf(Merge(ctx, options.Out, Runtime{})), part)
		if must(Status(options.Out)).Complete {
			t.Error("the run is called complete")
		}
	}
}

func TestMergeWritesItsOwnCutPartAgain(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	must(0, Plan(ctx, options, 1))
	must(RunShard(ctx, options.Out, 0, Runtime{}))
	must(0, os.Mkdir(filepath.Join(options.Out, "games"), 0o755))
	must(0, os.WriteFile(filepath.Join(options.Out, "games", "part-0000000003.parquet"), []byte("PAR1"), 0o644))
	must(Merge(ctx, options.Out, Runtime{}))
	sameRun(t, options.Out, runTo(t, optionsFor(t, options.Paths...)))
}

func TestAWholeTableMayGoUntilItIsNeeded(t *testing.T) {
	t.Parallel()
	out := runTo(t, optionsFor(t, writeFolder(t, untidyFiles())))
	for _, table := range []string{"maps", "scores", "positions"} {
		must(0, os.RemoveAll(filepath.Join(out, table)))
	}
	must(Tune(ctx, quickTuning(t, out)))
	for _, path := range []string{"summary", "summary/part-0000000000.parquet", "moves"} {
		harmed := copyOf(t, out)
		must(0, os.RemoveAll(filepath.Join(harmed, path)))
		table, _, _ := strings.Cut(path, "/")
		wantError(t, writeReport(harmed), table+" is needed, but is gone")
	}
}

func TestVersion1IsCheckedByItsCounts(t *testing.T) {
	enterVersion1(t)
	for _, table := range []string{"games", "moves", "scores"} {
		for name, harm := range harms {
			harmed := copyOf(t, "finished")
			parts := must(filepath.Glob(filepath.Join(harmed, table, "*")))
			if len(parts) == 1 { // The harm would take the whole table, so add rows and do not take them.
				must(0, os.Link(parts[0], strings.Replace(parts[0], "part-0", "part-9", 1)))
			} else {
				must(0, harm(parts[0]))
			}
			t.Run(name, func(t *testing.T) {
				wantError(t, errorOf(folder.Open(harmed)), filepath.Join(harmed, table))
			})
		}
	}
}

func TestVersion1IsCompleteBesideNewlyReadableFiles(t *testing.T) {
	config := enterVersion1(t)
	must(0, os.WriteFile("games/new.sgfs", []byte("(;B[aa])"), 0o644))
	options := Options{Paths: []string{"games"}, Out: "finished", Config: config}
	var notices string
	options.Notify = func(notice string) { notices += notice }
	if !must(Tune(ctx, options)).AlreadyDone || !strings.Contains(notices, "games/new.sgfs") {
		t.Errorf("the finished run was not recognised, or the notice is %q", notices)
	}
}

func TestATuningKnowsItsSource(t *testing.T) {
	t.Parallel()
	files := untidyFiles()
	source := optionsFor(t, writeFolder(t, files))
	list := filepath.Join(t.TempDir(), "list.txt")
	listGames := func(games ...int) {
		var text string
		for _, i := range games {
			text += demoGames()[i].Fingerprint().String() + "\n"
		}
		must(0, os.WriteFile(list, []byte(text), 0o644))
	}
	listGames(0, 1)
	source.Config.Filter.Games, source.Overwrite = list, true
	tuning := quickTuning(t, runTo(t, source))
	must(Tune(ctx, tuning))
	doubts := func() (string, error) {
		results, err := kind.Results(tuning.Out)
		if err != nil {
			return "", err
		}
		return strings.Join(results.Doubts(), " "), nil
	}

	moved := filepath.Join(t.TempDir(), "moved")
	must(0, os.Rename(source.Out, moved))
	wantError(t, errors.New(must(doubts())), "no longer at "+source.Out)

	listGames(1, 2) // The config and the inputs stay the same.
	runTo(t, source)
	wantError(t, errorOf(doubts()), "overwritten")
	wantError(t, errorOf(Tune(ctx, tuning)), "overwritten")

	tuning.Paths = []string{moved}
	if !must(Tune(ctx, tuning)).AlreadyDone || must(doubts()) != "" {
		t.Error("the moved source was not taken up")
	}
}

func TestOverwriteKeepsAUsersFileOfAnyName(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	out := runTo(t, options)
	for _, name := range []string{"best.toml", "figures/calibration.svg", "figures/accuracy_by_move.csv"} {
		must(0, os.WriteFile(filepath.Join(out, name), []byte("mine"), 0o644))
	}
	options.Overwrite = true
	runTo(t, options)
	wantMine(t, out, "best.toml", "figures/calibration.svg", "figures/accuracy_by_move.kept-*.csv")
}

func TestOverwriteTellsTheFilesOfVersion1(t *testing.T) {
	options := Options{Paths: []string{"games"}, Out: "finished", Config: enterVersion1(t), Overwrite: true}
	must(0, os.MkdirAll("finished/figures", 0o755))
	for name, file := range map[string]struct {
		text string
		time int64
	}{
		"report.html": {"figures/calibration.svg figures/sensitivity.svg", 20}, "best.toml": {"old", 10},
		"figures/calibration.csv": {"old", 10}, "figures/sensitivity.svg": {"mine", 30},
		"figures/shape.svg": {"mine", 10},
	} {
		must(0, os.WriteFile("finished/"+name, []byte(file.text), 0o644))
		must(0, os.Chtimes("finished/"+name, time.Time{}, time.Unix(file.time, 0)))
	}
	wantMine(t, runTo(t, options), "figures/sensitivity.svg", "figures/shape.svg")
	for _, name := range []string{"best.toml", "figures/calibration.csv"} {
		wantError(t, errorOf(os.Stat("finished/"+name)), name)
	}
}

func wantMine(t *testing.T, dir string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		found := must(filepath.Glob(filepath.Join(dir, pattern)))
		if len(found) != 1 || string(must(os.ReadFile(found[0]))) != "mine" {
			t.Errorf("%s was not kept", pattern)
		}
	}
}

func TestAPlanMovesWithItsInputs(t *testing.T) {
	project := t.TempDir()
	must(0, os.Rename(writeFolder(t, untidyFiles()), filepath.Join(project, "games")))
	t.Chdir(project)
	options := optionsFor(t, "games")
	want := runTo(t, options)
	options.Out = "plan"
	must(0, Plan(ctx, options, 3))
	must(RunShard(ctx, "plan", 0, Runtime{}))

	copied := copyOf(t, project) // Every file has a new time.
	t.Chdir(t.TempDir())
	must(0, os.RemoveAll(project))
	options.Out = filepath.Join(copied, "plan")
	must(RunShard(ctx, options.Out, 1, Runtime{}))

	must(0, os.Rename(filepath.Join(copied, "games"), "elsewhere"))
	wantError(t, errorOf(RunShard(ctx, options.Out, 2, Runtime{})), "repeat its `seiryoku plan` command")
	options.Paths = []string{"elsewhere"}
	must(0, Plan(ctx, options, 3))
	must(RunShard(ctx, options.Out, 2, Runtime{}))
	must(Merge(ctx, options.Out, Runtime{}))
	sameRun(t, options.Out, want)
}

func TestAChangedInputIsNamed(t *testing.T) {
	write := func(name, text string) func() error {
		return func() error { return os.WriteFile(name, []byte(text), 0o644) }
	}
	for want, change := range map[string]func() error{
		"a.sgf was added":    write("a.sgf", ""),
		"z.sgf was added":    write("z.sgf", ""),
		"b.sgf was modified": write("b.sgf", "(;B[dd])"),
		"c.sgf was modified": write("c.sgf", "(;B[cc];W[dd])"),
		"b.sgf was removed":  func() error { return os.Remove("b.sgf") },
		"c.sgf was removed":  func() error { return os.Remove("c.sgf") },
	} {
		t.Chdir(writeFolder(t, map[string]string{"b.sgf": "(;B[bb])", "c.sgf": "(;B[cc])"}))
		must(0, os.Chtimes("b.sgf", time.Time{}, time.Unix(1, 0)))
		options := optionsFor(t, ".")
		must(0, Plan(ctx, options, 2))
		must(0, change())
		wantError(t, errorOf(RunShard(ctx, options.Out, 0, Runtime{})), want)
		wantError(t, errorOf(Run(ctx, options)), want)
	}
}

func TestARunKnowsItsInputsWithoutItsHiddenFolder(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	must(0, os.RemoveAll(filepath.Join(runTo(t, options), ".seiryoku")))
	if !must(Run(ctx, options)).AlreadyDone {
		t.Error("the run was not recognised")
	}
	must(0, os.WriteFile(filepath.Join(options.Paths[0], "g.sgf"), []byte("(;B[dd])"), 0o644))
	wantError(t, errorOf(Run(ctx, options)), "inputs have changed")
}

func TestALockThatFailsIsAnError(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	must(0, os.MkdirAll(filepath.Join(options.Out, ".seiryoku", "lock"), 0o755))
	wantError(t, errorOf(Run(ctx, options)), "cannot lock")
}

// NFS gives an exclusive lock only on a file that is open for writing.
func TestTheLockIsOpenForWriting(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	var mode os.FileMode
	options.Workers, options.Progress = 1, func(Progress) {
		for _, link := range must(filepath.Glob("/proc/self/fd/*")) {
			if target, _ := os.Readlink(link); strings.HasSuffix(target, ".seiryoku/lock") {
				mode = must(os.Lstat(link)).Mode()
			}
		}
	}
	runTo(t, options)
	if mode == 0 {
		t.Skip("needs /proc")
	}
	if mode&0o200 == 0 {
		t.Errorf("it is open as %v", mode)
	}
}

func TestMergeIsBriefAndCleansUp(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	must(0, Plan(ctx, options, 1000))
	for shard := 3; shard < 100; shard += 2 {
		must(RunShard(ctx, options.Out, shard, Runtime{Workers: 1}))
	}
	err := errorOf(Merge(ctx, options.Out, Runtime{}))
	wantError(t, err, "missing shards: 0-2, 4, 6, ")
	wantError(t, err, " 40 and 929 more.")

	for _, left := range []string{"work", "trash"} {
		options.Overwrite = true
		path := filepath.Join(runTo(t, options), ".seiryoku", left)
		must(0, os.MkdirAll(filepath.Join(path, "chunks"), 0o755))
		must(Merge(ctx, options.Out, Runtime{}))
		wantError(t, errorOf(os.Stat(path)), left)
	}
}
