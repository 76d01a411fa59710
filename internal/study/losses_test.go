package study_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestLossesDoNotDependOnAModelsUnit(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := OptionsFor(t, RunTo(t, StudyOptions(t, 4)))
	options.Config.Exponents = nil
	for _, unit := range []float64{1, 1e6, 1e-9} {
		weights := []influence.Weight{{DX: 1, Weight: unit}, {DX: 1, DY: 1, Weight: unit * 0.7}, {DX: 2, Weight: unit / 2}}
		options.Config.Models = append(options.Config.Models, influence.Spec{Name: fmt.Sprint(unit), Family: "kernel"}.With("weights", weights))
	}
	Must(pipeline.Compare(t.Context(), options))
	rows := slices.DeleteFunc(RowsOf(options.Out, compare.Standings), func(row compare.Standing) bool { return row.Phase != "all" })
	for _, row := range rows {
		if math.Abs(row.LogLoss.Value-rows[0].LogLoss.Value) > 1e-4 || math.Abs(row.Brier.Value-rows[0].Brier.Value) > 1e-4 {
			t.Errorf("%s has %v and %v, but %s has %v and %v", row.Name, row.LogLoss, row.Brier, rows[0].Name, rows[0].LogLoss, rows[0].Brier)
		}
	}
	if notes := fmt.Sprint(ComparisonOf(options.Out).Notes); !strings.Contains(notes, "was scored on all games") {
		t.Errorf("a kernel may have been fitted on these games: %s", notes)
	}
}
