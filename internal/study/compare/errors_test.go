package compare_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// sliceOf is the plain twin of the slicings, on a board of 7x7.
func sliceOf(slicing string, p Point) string {
	nearest, fate := 6.0, "elsewhere"
	for q, stone := range p.Stones {
		if distance := math.Hypot(float64(q%7-p.Index%7), float64(q/7-p.Index/7)); stone != board.Empty {
			if nearest = min(nearest, math.Ceil(distance)); distance == 1 && p.Game.Ownership[q] == -stone {
				fate = "beside a dead stone"
			}
		}
	}
	return map[string]string{
		"phase": p.Phase, "move": []string{"1-25", "26-50"}[(p.Move-1)/25], "line": fmt.Sprint(p.Line), "fate": fate,
		"distance": strings.Replace(fmt.Sprint(nearest), "6", "6+", 1),
	}[slicing]
}

func TestSlicesAndPointsFollowTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := compareOptions(t, 12)
	Set(&options.Config, "tune.slice", "phase,move,line,distance,fate")
	options.Config.Models = nil
	Must(pipeline.Compare(t.Context(), options))
	points := map[string][]Point{}
	for _, spec := range Must(options.Config.Specs()) {
		points[spec.Name] = JudgedPoints(options.Paths[0], spec)
	}
	errorsOf := func(points []Point) float64 { return float64(len(points)) * (1 - Mean(points, Point.Credit)) }
	sliced := 0
	for _, row := range RowsOf(options.Out, compare.ComparisonSlices) {
		isIn := func(p Point) bool { return sliceOf(row.Slicing, p) == row.Slice }
		own, baseline := Where(points[row.Name], isIn), Where(points["power-2.4-r13"], isIn)
		sliced += len(own)
		if len(own) == 0 && (row.Accuracy.Accuracy.Valid || row.Gain.Gain.Valid) || int(row.Judged) != len(own) ||
			len(own) > 0 && !(Near(row.Accuracy.Accuracy.Value, Mean(own, Point.Credit), 1e-12) &&
				Near(row.Share.Value, errorsOf(own)/errorsOf(points[row.Name]), 1e-9) &&
				Near(row.Gain.Gain.Value, PairedGain(own, baseline).Value, 1e-12)) {
			t.Errorf("%+v, want %d points", row, len(own))
		}
	}
	if want := 5 * 2 * len(points["power-2.4-r13"]); sliced != want {
		t.Errorf("the slices have %d points, want %d", sliced, want)
	}
	rows := RowsOf(options.Out, compare.ComparisonPoints)
	for _, row := range rows {
		own := Where(points[row.Name], func(p Point) bool { return p.Index == int(7*row.Y+row.X) })
		if misses := Where(own, func(p Point) bool { return p.Margin() < 0 }); int(row.Judged) != len(own) || int(row.Misses) != len(misses) {
			t.Errorf("%+v, want %d misses of %d", row, len(misses), len(own))
		}
	}
	if len(rows) != 2*49 {
		t.Errorf("%d points", len(rows))
	}
}

func TestStatedChancesAreScoredAsStated(t *testing.T) {
	t.Parallel()
	options := compareOptions(t, 12)
	Set(&options.Config, "compare.add", "chance")
	Must(pipeline.Compare(t.Context(), options))
	points := JudgedPoints(options.Paths[0], influence.Spec{Family: "chance"})
	rows := RowsOf(options.Out, compare.Standings)
	row := rows[slices.IndexFunc(rows, func(row compare.Standing) bool { return row.Family == "chance" && row.Phase == "all" })]
	brier := Mean(points, func(p Point) float64 { return math.Pow((1-p.Margin())/2, 2) })
	logLoss := Mean(points, func(p Point) float64 { return -math.Log((1 + p.Margin()) / 2) })
	var gaps [10]float64
	for _, p := range points {
		gaps[int(5*(1+p.Value))] += (p.Value - p.Owner) / 2 / float64(len(points))
	}
	if !Near(row.Brier.Value, brier, 1e-6) || !Near(row.LogLoss.Value, logLoss, 1e-6) ||
		!Near(row.CalibrationError.Value, floats.Norm(gaps[:], 1), 5e-4) {
		t.Errorf("%+v, want %v, %v and %v", row, brier, logLoss, floats.Norm(gaps[:], 1))
	}
}
