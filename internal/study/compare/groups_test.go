package compare_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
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
		if math.Abs(row.Gain.Gain.Value-gain(row.Name, row.Label)) > 1e-12 || math.Abs(row.Difference.Value-difference) > 1e-3 ||
			row.DifferenceLow.Value > row.Difference.Value || row.DifferenceHigh.Value < row.Difference.Value {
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

// Each game is there twice, so the cohorts differ only in that one is cut, and its ending guessed.
func TestCohortsOfOtherLengthsDifferOnlyOnTheMovesThatBothHave(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	var text strings.Builder
	for _, g := range DemoGames() {
		cut := *g
		cut.Moves = g.Moves[:120]
		text.WriteString(gametest.SGF(g, "RE[B+1]") + gametest.SGF(&cut, "RE[B+R]"))
	}
	difference := func(moves configs.Span) float64 {
		options := OptionsFor(t, WriteFolder(t, map[string]string{"games.sgf": text.String()}))
		Set(&options.Config, "ownership.play_out", true, "tune.by", "cohort", "tune.moves", moves, "compare.add", "exponential")
		Must(pipeline.Compare(t.Context(), options))
		rows := RowsOf(options.Out, compare.ComparisonGroups)
		return rows[slices.IndexFunc(rows, func(row compare.ComparisonGroup) bool {
			return row.Label != rows[0].Label && strings.HasPrefix(row.Name, "exponential")
		})].Difference.Value
	}
	if all, common := difference(""), difference("1:120"); !Near(all, common, 1e-9) || math.Abs(all) > 0.002 {
		t.Errorf("the gains differ by %v over all moves, and by %v over the first 120", all, common)
	}
}
