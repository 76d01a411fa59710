package study_test

import (
	"fmt"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestGamesAreGroupedByWhatTheirRecordsSay(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := map[string]string{}
	for i, root := range []string{"BR[9p]WR[3k]DT[1987]RE[B+1]", "BR[2d]WR[6d ama]DT[1851]RE[W+1]", "BR[九段]WR[Meijin]RE[B+R]HA[2]AB[ah][ai]"} {
		files[fmt.Sprint(i, ".sgf")] = SmallGame(i, root, 0)
	}
	source := RunTo(t, OptionsFor(t, WriteFolder(t, files)))
	for by, want := range map[string]string{
		"rank": "[9 to 1 kyu 1 to 4 dan] 1", "decade": "[1850s 1980s] 1", "Era": "[before 1900 1950-1999] 1",
		"cohort": "[counted played_out] 0", "handicap": "[even handicap] 0", "winner": "[Black White] 0",
	} {
		options := OptionsFor(t, source)
		options.Config.Exponents, options.Config.Study.By, options.Config.Ownership.PlayOut = []float64{2}, by, true
		Must(pipeline.Compare(t.Context(), options))
		var names []string
		for _, row := range RowsOf(options.Out, compare.ComparisonGroups) {
			names = append(names, row.Label)
		}
		if got := fmt.Sprint(names, ComparisonOf(options.Out).Grouping.Ungrouped); got != want {
			t.Errorf("by %s: got %s, want %s", by, got, want)
		}
	}
}
