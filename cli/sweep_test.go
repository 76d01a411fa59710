package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// otherValues has a value for every flag, which differs from its default and from those in sweeps.
var otherValues = map[string]string{
	"config": "article", "exponents": "1.3", "radius": "3", "radii": "3", "edge": "mirror", "walls": "block",
	"strength": "fitted", "seed": "5", "encoding": "gbk",
	"maps-every": "70", "positions-every": "70", "stagger": "true", "classes": "true", "outlook": "true",
	"ownership": "gtp", "ownership-source": "gtp", "play-out": "true", "include-resigned": "true", "playouts": "1",
	"katago-model": "net.gz", "katago-command": "other", "katago-visits": "2", "gtp-command": "other", "engine-timeout": "9",
	"years": "1990", "board": "9", "handicap": "2", "player": "Ann", "sample": "2", "games": "$list", "skip-fitted": "true",
	"target": "territory", "moves": "1:60", "sample-every": "31", "max-games": "2", "holdout": "0.9",
	"model": "exponential", "parameter": "base", "range": "2:2.1", "objective": "brier", "sensitivity-games": "1",
	"tolerance": "0.1", "by": "winner", "reference": "White", "add": "nearest", "baseline": "power-2-r13",
	"held-out-only": "true", "slice": "fate", "model-command": "model", "allow-damaged": "true",
	"plan": "nowhere", "shard": "1",
	"move": "9", "game": "1", "game-id": "1048576", "moyo": "true", "big-points": "2", "threshold": "0.9",
	"svg": "$out.svg", "png": "$out.png", "sgf": "$out.sgf", "html": "$out.html", "policy": "big-points",
	"show --ownership": "true", "show --json": "true", "status --json": "true", "demo --classes": "false",

	"out": "$out", "overwrite": "true", "ownership-from": "$run", "workers": "2", "strict": "true", "json": "true",
	"cpu-profile": "", "format": "arrow", "chunk-files": "2", "shards": "2",
}

// neverChangeARow are flags that say only how a job runs, or where it writes.
var neverChangeARow = []string{
	"out", "overwrite", "ownership-from", "workers", "strict", "json", "cpu-profile", "format", "chunk-files", "shards",
	"allow-damaged",
}

// sweeps are the calls that each flag of their command is added to. A command with flags needs one.
var sweeps = []string{
	"demo --out=$out --sample=3", "run $games --out=$out", "run $run --out=$out",
	"plan $games --out=$out --shards=1", "plan $run --out=$out --shards=1", "status $run", "merge $run",
	"tune $games --out=$out --range=1:3 --sample-every=40",
	"tune $run --out=$out --range=1:3 --sample-every=40",
	"compare $games --out=$out --sample-every=40", "compare $run --out=$out --sample-every=40",
	"show $games/0.sgf --move=40 --svg=$out.svg --sgf=$out.sgf",
	"show $games/5.sgf --ownership=true --play-out=true --svg=$out.svg --sgf=$out.sgf",
	"show $run --game-id=0 --move=40", "show $run --game-id=5242880 --ownership=true --play-out=true", "gtp",
}

// sweepGames differ in all that a filter looks at. The last is resigned.
func sweepGames(t *testing.T) (dir, list string) {
	dir, list = t.TempDir(), filepath.Join(t.TempDir(), "list")
	roots := []string{"PB[\xc0\xee]RE[W+1]", "PB[Ann]DT[1990]RE[B+1]", "RE[B+1]", "RE[W+1]", "RE[W+1]", "PW[\xc0\xee]RE[B+R]"}
	for _, name := range must(fs.Glob(demo.Games(), "*.sgf")) {
		for g, err := range sgfio.Games(must(fs.ReadFile(demo.Games(), name))) {
			if written := len(must(os.ReadDir(dir))); must(g, err).Result.Ending == game.EndingScore && written < len(roots) {
				if strings.Contains(roots[written], "+R") {
					g.Moves = g.Moves[:120]
				}
				must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(written, ".sgf")), []byte(gametest.SGF(g, roots[written])), 0o644))
				must(0, os.WriteFile(list, []byte(g.Fingerprint().String()), 0o644))
			}
		}
	}
	return dir, list
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func execute(args ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(strings.NewReader("play b d4\nplay w q16\nplay b c17\nplay w d6\n" + strings.Repeat("genmove b\ngenmove w\n", 9)))
	root.SetOut(&out)
	root.SetErr(&errOut)
	err = root.Execute()
	return out.String(), errOut.String(), err
}

type stored struct {
	dir       string
	checksums any
	finding   string
}

// differ reads the rows of two folders only if their bytes differ.
func differ(t *testing.T, got, usual any) bool {
	a, isFolder := got.(stored)
	b, _ := usual.(stored)
	if !isFolder || b.dir == "" {
		return !reflect.DeepEqual(got, usual)
	}
	return a.finding != b.finding ||
		!reflect.DeepEqual(a.checksums, b.checksums) && !reflect.DeepEqual(runtest.Rows(t, a.dir), runtest.Rows(t, b.dir))
}

// outcome runs a command, and gives the parts and finding of its folder, or else all that it printed and drew.
func outcome(t *testing.T, args []string, paths map[string]string) (result any, stderr string, err error) {
	out := filepath.Join(t.TempDir(), "out")
	args = slices.Clone(args)
	for i := range args {
		args[i] = os.Expand(args[i], func(name string) string { return cmp.Or(paths[name], out) })
	}
	stdout, stderr, err := execute(args...)
	if err == nil && args[0] == "plan" {
		for shard := range must(pipeline.Status(out)).Shards {
			must(pipeline.RunShard(t.Context(), out, shard, pipeline.Runtime{}))
		}
		_, err = pipeline.Merge(t.Context(), out, pipeline.Runtime{})
	}
	if args[0] == "merge" {
		out = args[1]
	}
	if err == nil && folder.IsRun(out) {
		return stored{out, runtest.Checksums(t, out), must(pipeline.Document(out)).Finding}, stderr, nil
	}
	for _, file := range must(filepath.Glob(out + ".*")) {
		stdout += string(must(os.ReadFile(file)))
	}
	return stdout, stderr, err
}

func TestEveryFlagChangesTheResultOrIsRefusedOrWarnedOf(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	games, list := sweepGames(t)
	paths := map[string]string{"games": games, "list": list, "run": filepath.Join(t.TempDir(), "run")}
	if _, _, err := execute("run", games, "--out", paths["run"]); err != nil {
		t.Fatal(err)
	}
	for _, command := range newRoot().Commands() {
		isSwept := slices.ContainsFunc(sweeps, func(call string) bool { return strings.Fields(call)[0] == command.Name() })
		if command.Flags().HasFlags() && !command.Hidden && !isSwept {
			t.Errorf("%s has no sweep", command.Name())
		}
	}
	for _, call := range sweeps {
		t.Run(call, func(t *testing.T) {
			t.Parallel()
			base := strings.Fields(call)
			usual, _, err := outcome(t, base, paths)
			if err != nil {
				t.Fatal(err)
			}
			command, _, _ := newRoot().Find(base[:1])
			command.Flags().VisitAll(func(f *pflag.Flag) {
				if f.Name == "help-all" {
					return
				}
				own := otherValues[base[0]+" --"+f.Name]
				value, placed := otherValues[f.Name]
				flag := "--" + f.Name + "=" + cmp.Or(own, value)
				if own == "" && !placed {
					t.Errorf("--%s needs a value in otherValues", f.Name)
					return
				}
				if slices.Contains(base, flag) {
					return
				}
				isSame := func(arg string) bool { return strings.HasPrefix(arg, "--"+f.Name+"=") }
				got, stderr, err := outcome(t, append(slices.DeleteFunc(slices.Clone(base), isSame), flag), paths)
				warned := regexp.MustCompile(`warning: .*(--|the )` + f.Name + `\b.* no effect`).MatchString(stderr)
				changed := err != nil || differ(t, got, usual)
				switch neutral := own == "" && slices.Contains(neverChangeARow, f.Name); {
				case err != nil:
				case changed && (neutral || warned && f.Name != "config"):
					t.Errorf("%s changed the result, which it should not, or is said not to", flag)
				case !changed && !neutral && !warned:
					t.Errorf("%s was silently ignored", flag)
				}
			})
		})
	}
}
