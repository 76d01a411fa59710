package pipeline_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/input"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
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
	in := WriteArchive(t, files)
	optionsOf := func() pipeline.Options {
		options := OptionsFor(t, in)
		options.Config.ChunkFiles = 1000
		return options
	}
	want := RunTo(t, optionsOf())
	rows, c := RowsOf(want, folder.Games), CountsOf(want)
	last := rows[len(rows)-2]
	if c.Files != 3 || c.Games+c.Rejected != games+2 || last.GameIndex != games-1 || last.GameID != 1<<20+games-1 ||
		rows[len(rows)-1].GameID != 2<<20 {
		t.Errorf("counts %+v, and the large file's last game %+v", c, last)
	}

	stopped := optionsOf()
	stopping, stop := context.WithCancel(t.Context())
	defer stop()
	stopped.Workers, stopped.Progress = 1, func(p pipeline.Progress) {
		if p.Games > 2500 {
			stop()
		}
	}
	_, err := pipeline.Run(stopping, stopped)
	WantError(t, err, "canceled")
	committed := Parts(t, stopped.Out)
	var again int64
	stopped.Progress = func(p pipeline.Progress) { again = max(again, p.Games) }
	SameRun(t, RunTo(t, stopped), want)
	Untouched(t, stopped.Out, committed)
	if again > games/2 {
		t.Errorf("%d games were measured after the stop", again)
	}

	sharded := optionsOf()
	Must(0, pipeline.Plan(t.Context(), sharded, 3))
	for _, shard := range []int{2, 0, 1} {
		if result := Must(pipeline.RunShard(t.Context(), sharded.Out, shard, pipeline.Runtime{})); result.Games < 900 {
			t.Errorf("shard %d has %d games", shard, result.Games)
		}
	}
	Must(pipeline.Merge(t.Context(), sharded.Out, pipeline.Runtime{}))
	SameRun(t, sharded.Out, want)
}

func TestAFileWithOverAMillionGamesTakesFurtherNumbers(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	const game = "(;B[aa])"
	in := Must(input.Locate(WriteFolder(t, map[string]string{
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
