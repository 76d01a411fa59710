package compare_test

import (
	"math"
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestAComparisonsGroupsAndTotalsFollowFromItsGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := OptionsFor(t, "../../demo/games")
	options.Config.MapsEvery = 0
	Set(&options.Config, "classes", false, "outlook", false)
	options.Config.Study.By, options.Config.Study.SampleEvery = "winner", 7
	Set(&options.Config, "compare.add", "nearest")
	Must(pipeline.Compare(t.Context(), options))
	winners := map[int64]string{}
	for _, g := range RowsOf(options.Out, folder.Games) {
		winners[g.GameID] = map[game.Winner]string{game.BlackWins: "Black", game.WhiteWins: "White"}[g.Winner]
	}
	type sums struct{ credit, judged, logLoss float64 }
	totals := map[[2]string]sums{}
	for _, row := range RowsOf(options.Out, compare.ComparisonGames) {
		for _, key := range [][2]string{{row.Name, winners[row.GameID]}, {row.Name, "all"}} {
			s := totals[key]
			credit := float64(row.Judged+row.Hits-row.Misses) / 2
			totals[key] = sums{s.credit + credit, s.judged + float64(row.Judged), s.logLoss + row.LogLoss.Value}
		}
	}
	gain := func(name, group string) float64 {
		own := totals[[2]string{name, group}]
		return (own.credit - totals[[2]string{"power-2.4-r13", group}].credit) / own.judged
	}
	groups := RowsOf(options.Out, compare.ComparisonGroups)
	for _, row := range groups {
		difference := gain(row.Name, row.Label) - gain(row.Name, "Black")
		if math.Abs(row.Gain.Gain.Value-gain(row.Name, row.Label)) > 1e-12 || math.Abs(row.Difference.Value-difference) > 1e-12 ||
			row.DifferenceLow.Value > difference+1e-12 || row.DifferenceHigh.Value < difference-1e-12 {
			t.Errorf("%+v", row)
		}
	}
	for _, row := range RowsOf(options.Out, compare.Standings) {
		all := totals[[2]string{row.Name, "all"}]
		if row.Phase == "all" && math.Abs(row.LogLoss.Value-all.logLoss/all.judged) > 1e-12 ||
			row.LogLossLow.Value >= row.LogLoss.Value || row.BrierHigh.Value <= row.Brier.Value {
			t.Errorf("%+v", row)
		}
	}
	if len(groups) != 8 {
		t.Errorf("%d rows for two groups and four models", len(groups))
	}
}
