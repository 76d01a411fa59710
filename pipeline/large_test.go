package pipeline

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
)

func TestALargeFileIsResumedAndSharded(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	const games = 3500
	var many strings.Builder
	for i := range games {
		fmt.Fprintf(&many, "(;SZ[9]GC[%s];B[%c%c];W[ii])\n", strings.Repeat("x", 400), 'a'+i%9, 'a'+i/9%9)
	}
	files := map[string]string{"a.sgf": "(;B[aa])", "b.sgfs": many.String(), "b.txt": "", "c.sgf": "(;B[cc])"}
	in := writeArchive(t, files)
	optionsOf := func() Options {
		options := optionsFor(t, in)
		options.Config.ChunkFiles = 1000
		return options
	}
	want := runTo(t, optionsOf())
	rows, c := rowsOf(want, folder.Games), countsOf(want)
	last := rows[len(rows)-2]
	if c.Files != 3 || c.Games+c.Rejected != games+2 || last.GameIndex != games-1 || last.GameID != 1<<20+games-1 ||
		rows[len(rows)-1].GameID != 2<<20 {
		t.Errorf("counts %+v, and the large file's last game %+v", c, last)
	}

	stopped := optionsOf()
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	stopped.Workers, stopped.Progress = 1, func(p Progress) {
		if p.Games > 2500 {
			stop()
		}
	}
	_, err := Run(stopping, stopped)
	wantError(t, err, "canceled")
	committed := runtest.Parts(t, stopped.Out)
	var again int64
	stopped.Progress = func(p Progress) { again = max(again, p.Games) }
	sameRun(t, runTo(t, stopped), want)
	runtest.Untouched(t, stopped.Out, committed)
	if again > games/2 {
		t.Errorf("%d games were measured after the stop", again)
	}

	sharded := optionsOf()
	must(0, Plan(ctx, sharded, 3))
	for _, shard := range []int{2, 0, 1} {
		if result := must(RunShard(ctx, sharded.Out, shard, Runtime{})); result.Games < 900 {
			t.Errorf("shard %d has %d games", shard, result.Games)
		}
	}
	must(Merge(ctx, sharded.Out, Runtime{}))
	sameRun(t, sharded.Out, want)
}

func TestAFileWithOverAMillionGamesTakesFurtherNumbers(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	const game = "(;B[aa])"
	in := must(input.Locate(writeFolder(t, map[string]string{
		"a.sgf": strings.Repeat(game, 1<<20), "b.sgf": strings.Repeat(game, 1<<20+1), "c.sgf": game,
	})))
	var items int64
	var last input.Item
	for item := range in.Items() {
		if strings.HasSuffix(item.Source, "c.sgf") {
			if item.ID != 3<<20 || last.Index() != 1<<20 || items != 2<<20+1 {
				t.Errorf("%+v follows %+v, as item %d", item, last, items)
			}
			return
		}
		if item.ID != items || item.Err != nil {
			t.Fatalf("item %d is %+v", items, item)
		}
		items, last = items+1, item
	}
	t.Error("the last file was not read")
}

func TestMapsThatAreTooManyToHoldAreTheSameMaps(t *testing.T) {
	t.Parallel()
	var text string
	for _, g := range demoGames()[:2] {
		text += gametest.SGF(g, "") + "(;B[aa];W[bb])"
	}
	in := writeFolder(t, map[string]string{"g.sgf": text})
	optionsOf := func(exponents int) Options {
		options := optionsFor(t, in)
		options.Config.MapsEvery, options.Config.Classes, options.Config.Exponents = 1, false, nil
		for i := range exponents {
			options.Config.Exponents = append(options.Config.Exponents, 1+float64(i)/10)
		}
		return options
	}
	few, out := mapsOf(runTo(t, optionsOf(2)), "19x19"), runTo(t, optionsOf(16))
	many := mapsOf(out, "19x19")
	if moves := must(folder.Open(out)).Manifest.Counts.Moves; int64(len(many)) != 16*moves {
		t.Errorf("%d maps for %d moves", len(many), moves)
	}
	many = slices.DeleteFunc(many, func(m folder.Map) bool { return m.ModelID >= 2 })
	if !reflect.DeepEqual(many, few) {
		t.Error("the streamed maps differ from those that were held")
	}
}
