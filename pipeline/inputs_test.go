package pipeline

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// smallGame is a finished 9x9 game, or its first moves. Games with other numbers differ.
func smallGame(number int, root string, passes int) string {
	text := "(;SZ[9]" + root
	for i := range 9 {
		row := 'a' + (i+number)%9
		text += fmt.Sprintf(";B[%c%c];W[%c%c]", 'c'+number/9%3, row, 'd'+number/9%3, row)
	}
	return text + strings.Join([]string{";B[]", ";W[]"}[:passes], "") + ")"
}

// copiedGames has a few games many times over, with other headers, endings and closing passes.
func copiedGames(random *rand.Rand) map[string]string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	files := map[string]string{}
	for i := range 40 {
		root := pick("PB[Ann]", "PB[Bo]", "PW[Cy]") + pick("", "DT[1850]", "DT[1990]") + pick("RE[B+1]", "RE[W+R]", "")
		files[fmt.Sprintf("%02d.sgf", i)] = smallGame(random.IntN(12), root, random.IntN(3))
	}
	return files
}

func TestForAnyFiltersRecordsAndTheirRunGiveTheSameGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 16 {
		in := writeFolder(t, copiedGames(random))
		whole, direct := optionsFor(t, in), optionsFor(t, in)
		whole.Config.Ownership.IncludeResigned = trial%4 == 0
		f := &direct.Config.Filter
		f.Player = []string{"", "ann", "Bo;Cy"}[random.IntN(3)]
		f.Years = []configs.Span{"", ":1899", "1900:"}[random.IntN(3)]
		f.Sample, f.SkipFitted = 7*random.IntN(2), random.IntN(3) == 0
		direct.Config.Ownership.PlayOut = trial%2 == 0
		fromRun := optionsFor(t, runTo(t, whole))
		fromRun.Config = direct.Config
		_, errDirect := Compare(ctx, direct)
		if _, err := Compare(ctx, fromRun); err != nil || errDirect != nil {
			wantError(t, err, fmt.Sprint(errDirect))
			continue
		}
		got, want := countsOf(fromRun.Out), countsOf(direct.Out)
		if !reflect.DeepEqual(rowsOf(fromRun.Out, folder.ComparisonGames), rowsOf(direct.Out, folder.ComparisonGames)) ||
			!reflect.DeepEqual(comparisonOf(fromRun.Out), comparisonOf(direct.Out)) || !reflect.DeepEqual(got, want) {
			t.Errorf("with %+v the stored run gives\n%+v\nand the records\n%+v", *f, got, want)
		}
		accounted := int64(comparisonOf(fromRun.Out).Games) + got.Filtered
		for _, games := range comparisonOf(fromRun.Out).LeftOut {
			accounted += games
		}
		if accounted != 40 {
			t.Errorf("with %+v, %d of 40 games are accounted for", *f, accounted)
		}
	}
}

func TestCopiesThatDifferInTheirClosingPassesAreDuplicates(t *testing.T) {
	t.Parallel()
	files := map[string]string{"a.sgf": smallGame(1, "RE[B+R]", 0), "b.sgf": smallGame(1, "RE[B+1]", 1), "c.sgf": smallGame(1, "", 2)}
	options := optionsFor(t, writeFolder(t, files))
	options.Config.Ownership.PlayOut = true
	games := rowsOf(runTo(t, options), folder.Games)
	if !games[0].IsDuplicate || games[1].IsDuplicate || !games[2].IsDuplicate || games[0].Fingerprint == games[1].Fingerprint {
		t.Errorf("the first counted copy must count, and keep its fingerprint: %+v", games)
	}
}

func TestAnyMixOfRunsAndRecordsGivesTheRowsOfOneRun(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	first, second := writeFolder(t, untidyFiles()), writeFolder(t, copiedGames(rand.New(rand.NewPCG(3, 4))))
	third := writeFolder(t, map[string]string{"old.sgf": untidyFiles()["a/2.sgf"], "new.sgf": smallGame(20, "RE[B+1]", 0)})
	want := runTo(t, optionsFor(t, first, second, third))
	firstRun, secondRun := runTo(t, optionsFor(t, first)), runTo(t, optionsFor(t, second))
	sameRun(t, runTo(t, optionsFor(t, first, secondRun, third)), want)
	planned := optionsFor(t, firstRun, secondRun, third)
	must(0, Plan(ctx, planned, 5))
	for shard := range 5 {
		must(RunShard(ctx, planned.Out, 4-shard, Runtime{}))
	}
	must(Merge(ctx, planned.Out, Runtime{}))
	sameRun(t, planned.Out, want)
	if reused, held := countsOf(planned.Out).OwnershipReused, countsOf(firstRun).Judged+countsOf(secondRun).Judged; reused < held {
		t.Errorf("%d games kept their ownership, of at least %d", reused, held)
	}

	grouped := optionsFor(t, secondRun, third)
	grouped.Config.Tune.By = "input"
	must(Compare(ctx, grouped))
	if rows := rowsOf(grouped.Out, folder.ComparisonGroups); rows[0].Label != second || rows[len(rows)-1].Label != third {
		t.Errorf("groups: %+v", rows)
	}
}

func TestRunsOfDifferentMethodsAreNotPooled(t *testing.T) {
	t.Parallel()
	in := writeFolder(t, map[string]string{"a.sgf": smallGame(1, "RE[B+1]", 0)})
	hasty := optionsFor(t, in)
	hasty.Config.Ownership.Playouts = 16
	_, err := Run(ctx, optionsFor(t, runTo(t, optionsFor(t, in)), runTo(t, hasty)))
	wantError(t, err, "Make one of them again from its records")

	study := optionsFor(t, hasty.Out)
	must(Compare(ctx, study))
	if playouts := must(folder.Open(study.Out)).Manifest.Config.Ownership.Playouts; playouts != 16 {
		t.Errorf("the study records %d playouts, and its source had 16", playouts)
	}
	study = optionsFor(t, hasty.Out)
	study.Config = study.Config.Give("ownership.playouts", "playouts")
	_, err = Compare(ctx, study)
	wantError(t, err, "playouts = 16")
}

func TestEveryLenderOfOwnershipIsUsed(t *testing.T) {
	t.Parallel()
	a, b := writeFolder(t, map[string]string{"a.sgf": smallGame(1, "", 2)}), writeFolder(t, map[string]string{"b.sgf": smallGame(2, "", 2)})
	both := optionsFor(t, a, b)
	both.OwnershipFrom, both.MoreOwnershipFrom = runTo(t, optionsFor(t, a)), []string{runTo(t, optionsFor(t, b))}
	if reused := countsOf(runTo(t, both)).OwnershipReused; reused != 2 {
		t.Errorf("reused %d", reused)
	}
}

func TestAnInputWithNoRecordIsNamed(t *testing.T) {
	t.Parallel()
	notes := map[string]string{"games.txt": "Tygem's lines"}
	stored, archive := writeFolder(t, notes), writeArchive(t, notes)
	games := writeFolder(t, map[string]string{"a.sgf": smallGame(1, "", 2), "b.sgf": smallGame(2, "", 2)})
	options := optionsFor(t, stored, games, archive, games, stored)
	must(0, Plan(ctx, options, 6))
	for shard := range 6 {
		must(RunShard(ctx, options.Out, shard, Runtime{}))
	}
	must(Merge(ctx, options.Out, Runtime{}))
	if got, want := countsOf(options.Out).EmptyInputs, []string{stored, archive, stored}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The checksum must be verified before any parsing, because a damaged length can exhaust the memory.
func TestAFlippedBitIsNoticedByTheChecksum(t *testing.T) {
	t.Parallel()
	in := writeFolder(t, map[string]string{"a.sgf": smallGame(1, "", 2), "bad.sgf": "<html>"})
	for _, format := range []string{"arrow", "parquet"} {
		options := optionsFor(t, in)
		options.Config.Format = format
		runTo(t, options)
		for _, name := range []string{"games", "moves", "rejects"} {
			part := filepath.Join(options.Out, name, "part-0000000000."+format)
			whole := must(os.ReadFile(part))
			for at := len(whole) - 1; at >= 0; at -= len(whole) / 5 {
				whole[at] ^= 1
				must(0, os.WriteFile(part, whole, 0o644))
				_, err := Compare(ctx, optionsFor(t, options.Out))
				wantError(t, err, part+" is damaged: its checksum has changed")
				whole[at] ^= 1
			}
			must(0, os.WriteFile(part, whole, 0o644))
		}
	}
}
