package pipeline

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func TestAStoredRunGivesTheRowsOfItsRecords(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for name, change := range map[string]func(*configs.Config){
		"other models": func(c *configs.Config) { c.Exponents, c.Edge, c.Stagger = []float64{1.5}, "mirror", true },
		"arrow":        func(c *configs.Config) { c.Format, c.ChunkFiles = "arrow", 1000 },
		"years":        func(c *configs.Config) { c.Filter.Years = "1900:" },
		"a sample":     func(c *configs.Config) { c.Filter.Sample = 4 },
	} {
		t.Run(name, func(t *testing.T) {
			files := untidyFiles()
			if name == "years" || name == "a sample" { // A filter cannot see the header of a stored reject.
				files["b/many.sgf"] = strings.Replace(files["b/many.sgf"], "(;SZ[9];B[aa];W[aa])", "", 1)
			}
			in := writeFolder(t, files)
			source, direct := runTo(t, optionsFor(t, in)), optionsFor(t, in)
			change(&direct.Config)
			runTo(t, direct)
			must(0, os.RemoveAll(in))
			again, planned := optionsFor(t, source), optionsFor(t, source)
			again.Config, planned.Config = direct.Config, direct.Config
			sameRun(t, runTo(t, again), direct.Out)
			if !must(Run(ctx, again)).AlreadyDone {
				t.Error("the finished run was not recognised")
			}
			must(0, Plan(ctx, planned, 3))
			for shard := range 3 {
				must(RunShard(ctx, planned.Out, 2-shard, Runtime{}))
			}
			must(Merge(ctx, planned.Out, Runtime{}))
			sameRun(t, planned.Out, direct.Out)
		})
	}
}

func TestARunOfAStoredRunRefusesWhatItCannotDo(t *testing.T) {
	t.Parallel()
	in := writeFolder(t, untidyFiles())
	first := optionsFor(t, in)
	source := runTo(t, first)
	for message, change := range map[string]func(*Options){
		"other ownership settings": func(o *Options) { o.Config.Ownership.IncludeResigned = true },
		"start from the records":   func(o *Options) { o.OwnershipFrom = source },
		"read already":             func(o *Options) { o.Config.Encoding = "gbk" },
	} {
		options := optionsFor(t, source)
		change(&options)
		_, err := Run(ctx, options)
		wantError(t, err, message)
	}
	planned := optionsFor(t, source)
	must(0, Plan(ctx, planned, 2))
	first.Overwrite, first.Config.Filter.Years = true, "1990"
	runTo(t, first)
	_, err := RunShard(ctx, planned.Out, 0, Runtime{})
	wantError(t, err, "was overwritten")
	must(0, os.RemoveAll(filepath.Join(source, "moves")))
	_, err = Run(ctx, optionsFor(t, source))
	wantError(t, err, "moves is needed")
}

func TestARunOfVersion1KeepsItsOwnership(t *testing.T) {
	config := enterVersion1(t)
	again := runTo(t, Options{Paths: []string{"finished"}, Out: "again", Config: config})
	if !reflect.DeepEqual(rowsOf(again, folder.Scores), rowsOf("finished", folder.Scores)) ||
		must(folder.Open(again)).Manifest.OwnershipVersion != 1 {
		t.Error("the scores or the version of ownership have changed")
	}
}

func TestThePlayerFilterTakesWholeWords(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i, root := range []string{"PB[Li He]PW[Cho U]", "PB[He Li]PW[Cho Chikun]", "PW[LI,  He]", "PB[Li Heng]", ""} {
		files[string(rune('a'+i))+".sgf"] = gametest.SGF(demoGames()[i], root+"RE[B+1]")
	}
	in := writeFolder(t, files)
	whole := runTo(t, optionsFor(t, in))
	for player, want := range map[string]map[string]int64{
		" li he": {"Li He": 1, "LI,  He": 1}, "CHO": {"Cho U": 1, "Cho Chikun": 1}, "Ｃｈｏ U": {"Cho U": 1},
	} {
		filtered, tuning := optionsFor(t, in), quickTuning(t, whole)
		filtered.Config.Filter.Player, tuning.Config.Filter.Player = player, player
		must(Tune(ctx, tuning))
		counts := countsOf(runTo(t, filtered))
		if !reflect.DeepEqual(counts.GamesByPlayer, want) || counts.Filtered != int64(5-len(want)) ||
			tuningOf(tuning.Out).Games != len(want) {
			t.Errorf("%q took %v, and %d games of the stored run", player, counts.GamesByPlayer, tuningOf(tuning.Out).Games)
		}
	}
}
