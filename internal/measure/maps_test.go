package measure

import (
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func TestALongGamesMapsAreNeverHeldTogether(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config := configs.Default()
	config.MapsEvery = 1
	j, err := job.Resolve(config)
	check(err)
	models, err := job.Build(j.Specs...)
	check(err)
	judge, err := verdict.NewJudge(j, nil)
	check(err)
	var item input.Item
	for g, err := range sgfio.Games([]byte("(;RE[B+R];B[dd]" + strings.Repeat(";W[];B[]", 2000) + ")")) {
		item = input.Item{Game: g, Err: err}
	}
	worker := NewWorker(j, models, judge)
	var rows Rows
	rows.Reset()
	check(worker.Measure(t.Context(), []input.Item{item}, &rows))
	if len(rows.values) > 0 || rows.Unmapped == nil || Weight(j, item.Game) < BatchBytes {
		t.Fatalf("the batch holds %d values, or the game does not end it", len(rows.values))
	}
	var total, most int
	check(worker.StreamMaps(t.Context(), *rows.Unmapped, func(batch *folder.Batch) error {
		held := len(*worker.maps.In(batch))
		total, most = total+held, max(most, held)
		return nil
	}))
	if total != 4001*len(models) || most > 200 {
		t.Errorf("%d maps, up to %d at a time", total, most)
	}
}
