package pipeline

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// groupFile puts each game of some SGF text in the group of that name.
func groupFile(t *testing.T, groups ...[2]string) string {
	text := "fingerprint,group\n"
	for _, group := range groups {
		for g, err := range sgfio.Games([]byte(group[1])) {
			text += must(g, err).Fingerprint().String() + "," + group[0] + "\n"
		}
	}
	return filepath.Join(writeFolder(t, map[string]string{"groups.csv": text}), "groups.csv")
}

func TestGroupsRecoverTwoPlantedExponents(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	near, far := plantedGames(1, 120, power(1.6), bySign), plantedGames(2, 30, power(2.6), bySign)
	few, none := plantedGames(3, 4, power(2), bySign), plantedGames(4, 5, power(2), bySign)
	options := plantedOptions(t, near+far+few+none)
	options.Config.Tune.By = groupFile(t, [2]string{"near", near}, [2]string{"=far", far}, [2]string{"few", few})
	options.Config.Tune.MaxGames = 90 // The second group's part of that sample would be 17 games.
	must(Tune(ctx, options))
	rows := rowsOf(options.Out, folder.TunedGroups)
	within := func(got table.Null[float64], want float64) bool { return got.Valid && math.Abs(got.Value-want) <= 0.02 }
	if !within(rows[0].Optimum, 1.6) || !within(rows[1].Optimum, 2.6) || !within(rows[1].Difference, 1) ||
		!within(rows[0].Difference, 0) || rows[1].DifferenceLow.Value > 1 || rows[1].DifferenceHigh.Value < 1 {
		t.Errorf("rows: %+v", rows)
	}
	if rows[1].Games != 30 || rows[1].TooFewGames || !rows[2].TooFewGames || rows[2].Low.Valid || rows[2].DifferenceLow.Valid {
		t.Errorf("rows: %+v", rows)
	}
	if g := tuningOf(options.Out).Grouping; g.Ungrouped != 5 || g.Differences != 1 || g.Reference != "near" {
		t.Errorf("grouping: %+v", g)
	}
	if data := string(must(os.ReadFile(filepath.Join(options.Out, "figures", "groups.csv")))); !strings.Contains(data, "'=far") {
		t.Errorf("a group's name must stay text:\n%s", data)
	}
}

func TestGroupsOfAJointSearchShareItsParameters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	reaching := func(radius float64) func(float64) float64 {
		return func(d float64) float64 { return float64(one(d <= radius)) / (d * d) }
	}
	short, long := plantedGames(1, 20, reaching(4), bySign), plantedGames(2, 20, reaching(7), bySign)
	options := plantedOptions(t, short+long)
	tune := &options.Config.Tune
	tune.By, tune.Reference = groupFile(t, [2]string{"short", short}, [2]string{"long", long}), "LONG"
	tune.Range = "exponent=1:3,radius=3:9"
	must(Tune(ctx, options))
	for i, want := range []float64{2, 4, 2, 7} {
		if row := rowsOf(options.Out, folder.TunedGroups)[i]; math.Abs(row.Optimum.Value-want) > 0.1*want {
			t.Errorf("%s of %s is %v, not %v", row.Parameter, row.Label, row.Optimum, want)
		}
	}
	if row := rowsOf(options.Out, folder.TunedGroups)[1]; row.Difference.Value > -2 {
		t.Errorf("the difference is not from the reference: %+v", row)
	}
}

func TestAComparisonsGroupsAndTotalsFollowFromItsGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := optionsFor(t, "../internal/demo/games")
	options.Config.Classes, options.Config.Outlook, options.Config.MapsEvery = false, false, 0
	options.Config.Tune.By, options.Config.Tune.SampleEvery, options.Config.Compare.Add = "winner", 7, "nearest"
	must(Compare(ctx, options))
	winners := map[int64]string{}
	for _, g := range rowsOf(options.Out, folder.Games) {
		winners[g.GameID] = map[game.Winner]string{game.BlackWins: "Black", game.WhiteWins: "White"}[g.Winner]
	}
	type sums struct{ credit, judged, logLoss float64 }
	totals := map[[2]string]sums{}
	for _, row := range rowsOf(options.Out, folder.ComparisonGames) {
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
	groups := rowsOf(options.Out, folder.ComparisonGroups)
	for _, row := range groups {
		difference := gain(row.Name, row.Label) - gain(row.Name, "Black")
		if math.Abs(row.Gain.Gain.Value-gain(row.Name, row.Label)) > 1e-12 || math.Abs(row.Difference.Value-difference) > 1e-12 ||
			row.DifferenceLow.Value > difference+1e-12 || row.DifferenceHigh.Value < difference-1e-12 {
			t.Errorf("%+v", row)
		}
	}
	for _, row := range rowsOf(options.Out, folder.Standings) {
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

func TestGamesAreGroupedByWhatTheirRecordsSay(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := map[string]string{}
	for i, root := range []string{"BR[9p]WR[3k]DT[1987]RE[B+1]", "BR[2d]WR[6d ama]DT[1851]RE[W+1]", "BR[九段]WR[Meijin]RE[B+R]HA[2]AB[ah][ai]"} {
		files[fmt.Sprint(i, ".sgf")] = smallGame(i, root, 0)
	}
	source := runTo(t, optionsFor(t, writeFolder(t, files)))
	for by, want := range map[string]string{
		"rank": "[9 to 1 kyu 1 to 4 dan] 1", "decade": "[1850s 1980s] 1", "Era": "[before 1900 1950-1999] 1",
		"cohort": "[counted played_out] 0", "handicap": "[even handicap] 0", "winner": "[Black White] 0",
	} {
		options := optionsFor(t, source)
		options.Config.Exponents, options.Config.Tune.By, options.Config.Ownership.PlayOut = []float64{2}, by, true
		must(Compare(ctx, options))
		var names []string
		for _, row := range rowsOf(options.Out, folder.ComparisonGroups) {
			names = append(names, row.Label)
		}
		if got := fmt.Sprint(names, comparisonOf(options.Out).Grouping.Ungrouped); got != want {
			t.Errorf("by %s: got %s, want %s", by, got, want)
		}
	}
}
