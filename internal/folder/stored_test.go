package folder_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// The checksum must be verified before any parsing, because a damaged length can exhaust the memory.
func TestAFlippedBitIsNoticedByTheChecksum(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, map[string]string{"a.sgf": SmallGame(1, "", 2), "bad.sgf": "<html>"})
	for _, format := range []string{"arrow", "parquet"} {
		options := OptionsFor(t, in)
		options.Config.Format = format
		RunTo(t, options)
		for _, name := range []string{"games", "moves", "rejects"} {
			part := filepath.Join(options.Out, name, "part-0000000000."+format)
			whole := Must(os.ReadFile(part))
			for at := len(whole) - 1; at >= 0; at -= len(whole) / 5 {
				whole[at] ^= 1
				Must(0, os.WriteFile(part, whole, 0o644))
				_, err := pipeline.Compare(t.Context(), OptionsFor(t, options.Out))
				WantError(t, err, part+" is damaged: its checksum has changed")
				whole[at] ^= 1
			}
			Must(0, os.WriteFile(part, whole, 0o644))
		}
	}
}

func TestALostPartIsNamed(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	whole := RunTo(t, options)
	for name, harm := range Harms {
		for _, part := range []string{"games/part-0000000003.parquet", "scores/part-0000000006.parquet"} {
			options.Out = CopyOf(t, whole)
			Must(0, harm(filepath.Join(options.Out, part)))
			for _, err := range []error{
				ErrorOf(pipeline.Tune(t.Context(), QuickTuning(t, options.Out))), ErrorOf(pipeline.Run(t.Context(), options)),
				ErrorOf(pipeline.Status(options.Out)), ErrorOf(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{})),
			} {
				t.Run(name, func(t *testing.T) {
					WantError(t, err, filepath.FromSlash(part))
					WantError(t, err, "--overwrite")
				})
			}
		}
	}
	options.Overwrite = true
	SameRun(t, RunTo(t, options), whole)
	Must(0, os.WriteFile(filepath.Join(whole, "games", "part-0000000099.parquet"), nil, 0o644))
	WantError(t, ErrorOf(folder.Open(whole)), "part-0000000099.parquet is not a part")
}

func TestMergeRefusesALostPart(t *testing.T) {
	t.Parallel()
	for _, harm := range Harms {
		options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
		Must(0, pipeline.Plan(t.Context(), options, 1))
		Must(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{}))
		part := filepath.Join(options.Out, "scores", "part-0000000003.parquet")
		Must(0, harm(part))
		WantError(t, ErrorOf(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{})), part)
		if Must(pipeline.Status(options.Out)).Complete {
			t.Error("the run is called complete")
		}
	}
}

func TestMergeWritesItsOwnCutPartAgain(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	Must(0, pipeline.Plan(t.Context(), options, 1))
	Must(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{}))
	Must(0, os.Mkdir(filepath.Join(options.Out, "games"), 0o755))
	Must(0, os.WriteFile(filepath.Join(options.Out, "games", "part-0000000003.parquet"), []byte("PAR1"), 0o644))
	Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
	SameRun(t, options.Out, RunTo(t, OptionsFor(t, options.Paths...)))
}

func TestAWholeTableMayGoUntilItIsNeeded(t *testing.T) {
	t.Parallel()
	out := RunTo(t, OptionsFor(t, WriteFolder(t, UntidyFiles())))
	for _, table := range []string{"maps", "scores", "positions"} {
		Must(0, os.RemoveAll(filepath.Join(out, table)))
	}
	Must(pipeline.Tune(t.Context(), QuickTuning(t, out)))
	for _, path := range []string{"summary", "summary/part-0000000000.parquet", "moves"} {
		harmed := CopyOf(t, out)
		Must(0, os.RemoveAll(filepath.Join(harmed, path)))
		table, _, _ := strings.Cut(path, "/")
		WantError(t, WriteReport(harmed), table+" is needed, but is gone")
	}
}

func TestATuningKnowsItsSource(t *testing.T) {
	t.Parallel()
	files := UntidyFiles()
	source := OptionsFor(t, WriteFolder(t, files))
	list := filepath.Join(t.TempDir(), "list.txt")
	listGames := func(games ...int) {
		var text string
		for _, i := range games {
			text += DemoGames()[i].Fingerprint().String() + "\n"
		}
		Must(0, os.WriteFile(list, []byte(text), 0o644))
	}
	listGames(0, 1)
	source.Config.Filter.Games, source.Overwrite = list, true
	tuning := QuickTuning(t, RunTo(t, source))
	Must(pipeline.Tune(t.Context(), tuning))
	doubts := func() (string, error) {
		results, err := pipeline.Document(tuning.Out)
		if err != nil {
			return "", err
		}
		return strings.Join(results.Caveats(), " "), nil
	}

	moved := filepath.Join(t.TempDir(), "moved")
	Must(0, os.Rename(source.Out, moved))
	WantError(t, errors.New(Must(doubts())), "no longer where it was")

	listGames(1, 2) // The config and the inputs stay the same.
	RunTo(t, source)
	WantError(t, ErrorOf(doubts()), "overwritten")
	WantError(t, ErrorOf(pipeline.Tune(t.Context(), tuning)), "overwritten")

	tuning.Paths = []string{moved}
	if !Must(pipeline.Tune(t.Context(), tuning)).AlreadyDone || strings.Contains(Must(doubts()), "no longer") {
		t.Error("the moved source was not taken up")
	}
}

func TestOverwriteKeepsAUsersFileOfAnyName(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	out := RunTo(t, options)
	for _, name := range []string{"best.toml", "figures/calibration.svg", "figures/accuracy_by_move.csv"} {
		Must(0, os.WriteFile(filepath.Join(out, name), []byte("mine"), 0o644))
	}
	options.Overwrite = true
	RunTo(t, options)
	WantMine(t, out, "best.toml", "figures/calibration.svg", "figures/accuracy_by_move.kept-*.csv")
}

func TestAPlanMovesWithItsInputs(t *testing.T) {
	project := t.TempDir()
	Must(0, os.Rename(WriteFolder(t, UntidyFiles()), filepath.Join(project, "games")))
	t.Chdir(project)
	options := OptionsFor(t, "games")
	want := RunTo(t, options)
	options.Out = "plan"
	Must(0, pipeline.Plan(t.Context(), options, 3))
	Must(pipeline.RunShard(t.Context(), "plan", 0, pipeline.Runtime{}))

	copied := CopyOf(t, project) // Every file has a new time.
	t.Chdir(t.TempDir())
	Must(0, os.RemoveAll(project))
	options.Out = filepath.Join(copied, "plan")
	Must(pipeline.RunShard(t.Context(), options.Out, 1, pipeline.Runtime{}))

	Must(0, os.Rename(filepath.Join(copied, "games"), "elsewhere"))
	WantError(t, ErrorOf(pipeline.RunShard(t.Context(), options.Out, 2, pipeline.Runtime{})), "repeat its `seiryoku plan` command")
	options.Paths = []string{"elsewhere"}
	Must(0, pipeline.Plan(t.Context(), options, 3))
	Must(pipeline.RunShard(t.Context(), options.Out, 2, pipeline.Runtime{}))
	Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
	SameRun(t, options.Out, want)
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
		t.Chdir(WriteFolder(t, map[string]string{"b.sgf": "(;B[bb])", "c.sgf": "(;B[cc])"}))
		Must(0, os.Chtimes("b.sgf", time.Time{}, time.Unix(1, 0)))
		options := OptionsFor(t, ".")
		Must(0, pipeline.Plan(t.Context(), options, 2))
		Must(0, change())
		WantError(t, ErrorOf(pipeline.RunShard(t.Context(), options.Out, 0, pipeline.Runtime{})), want)
		WantError(t, ErrorOf(pipeline.Run(t.Context(), options)), want)
	}
}

func TestARunKnowsItsInputsWithoutItsHiddenFolder(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	Must(0, os.RemoveAll(filepath.Join(RunTo(t, options), ".seiryoku")))
	if !Must(pipeline.Run(t.Context(), options)).AlreadyDone {
		t.Error("the run was not recognised")
	}
	Must(0, os.WriteFile(filepath.Join(options.Paths[0], "g.sgf"), []byte("(;B[dd])"), 0o644))
	WantError(t, ErrorOf(pipeline.Run(t.Context(), options)), "inputs have changed")
}

func TestALockThatFailsIsAnError(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	Must(0, os.MkdirAll(filepath.Join(options.Out, ".seiryoku", "lock"), 0o755))
	WantError(t, ErrorOf(pipeline.Run(t.Context(), options)), "cannot lock")
}

// NFS gives an exclusive lock only on a file that is open for writing.
func TestTheLockIsOpenForWriting(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	var mode os.FileMode
	options.Workers, options.Progress = 1, func(pipeline.Progress) {
		for _, link := range Must(filepath.Glob("/proc/self/fd/*")) {
			if target, _ := os.Readlink(link); strings.HasSuffix(target, ".seiryoku/lock") {
				mode = Must(os.Lstat(link)).Mode()
			}
		}
	}
	RunTo(t, options)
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
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;B[cc])"}))
	Must(0, pipeline.Plan(t.Context(), options, 1000))
	for shard := 3; shard < 100; shard += 2 {
		Must(pipeline.RunShard(t.Context(), options.Out, shard, pipeline.Runtime{Workers: 1}))
	}
	err := ErrorOf(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
	WantError(t, err, "missing shards: 0-2, 4, 6, ")
	WantError(t, err, " 40 and 929 more.")

	for _, left := range []string{"work", "trash"} {
		options.Overwrite = true
		path := filepath.Join(RunTo(t, options), ".seiryoku", left)
		Must(0, os.MkdirAll(filepath.Join(path, "chunks"), 0o755))
		Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
		WantError(t, ErrorOf(os.Stat(path)), left)
	}
}
