package measure

import (
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// BenchmarkMapsAndCounts is the default models on games that need no judging, with their replay.
func BenchmarkMapsAndCounts(b *testing.B) {
	config := configs.Default()
	config.MapsEvery, config.PositionsEvery = 0, 0
	j, _ := job.Resolve(config)
	models, _ := job.Build(j.Specs...)
	judge, _ := verdict.NewJudge(j, nil)
	items := slices.Collect(input.Inputs{Paths: []string{"demo"}, FS: demo.Games()}.Items())[:8]
	for _, item := range items {
		item.Game.Result, item.Game.Moves = game.Result{}, item.Game.Moves[:len(item.Game.Moves)-2]
	}
	worker := NewWorker(j, models, judge)
	var rows Rows
	for b.Loop() {
		rows.Reset()
		if err := worker.Measure(b.Context(), items, &rows); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(int64(b.N)*rows.Counts.Moves)/b.Elapsed().Seconds(), "moves/s")
}
