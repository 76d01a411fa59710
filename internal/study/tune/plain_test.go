package tune_test

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestCalibrationFollowsTheDefinitions(t *testing.T) {
	t.Parallel()
	options := StudyOptions(t, 30)
	Set(&options.Config, "tune.sensitivity_games", 0)
	best := BestOf(t, options)
	type bin struct {
		exponent  float64
		edge      string
		line      int
		low, high float64
	}
	got, want := map[bin][2]int64{}, map[bin][2]int64{}
	for _, row := range RowsOf(options.Out, tune.Calibrations) {
		key := bin{row.Exponent.Value, row.Edge, int(row.Line), math.Inf(-1), math.Inf(1)}
		if row.InfluenceLow.Valid {
			key.low = row.InfluenceLow.Value
		}
		if row.InfluenceHigh.Valid {
			key.high = row.InfluenceHigh.Value
		}
		got[key] = [2]int64{row.Judged, row.BlackOwned}
		if row.BlackShare != float64(row.BlackOwned)/float64(row.Judged) {
			t.Errorf("the share of %+v", row)
		}
	}
	sizes := []float64{0, 1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, math.Inf(1)}
	for _, exponent := range []float64{2.4, best} {
		for _, edge := range []string{"none", "mirror", "normalize"} {
			for _, p := range Where(JudgedPoints(options.Out, influence.Spec{}.With("exponent", exponent).With("edge", edge)), func(p Point) bool { return p.Value != 0 }) {
				i := slices.IndexFunc(sizes, func(size float64) bool { return size > math.Abs(p.Value) })
				key := bin{exponent, edge, p.Line, sizes[i-1], sizes[i]}
				if p.Value < 0 {
					key.low, key.high = -key.high, -key.low
				}
				want[key] = [2]int64{want[key][0] + 1, want[key][1] + int64(One(p.Owner > 0))}
			}
		}
	}
	if !maps.Equal(got, want) || len(want) < 300 {
		t.Errorf("got %d bins, want %d, or their counts differ", len(got), len(want))
	}
}

// variantOf reads from a row of sensitivity which model and points it is about.
func variantOf(row tune.Sensitivity) (spec influence.Spec, keep func(Point) bool) {
	number, _ := strconv.ParseFloat(strings.TrimSuffix(row.Level, "+"), 64)
	eras := map[int32]string{1850: "before 1900", 1930: "1900-1949", 1970: "1950-1999", 2010: "2000-2019", 2021: "2020 on"}
	switch row.Factor {
	case "radius":
		spec = spec.With("radius", number)
	case "strength":
		spec = spec.With("strength", row.Level)
	}
	return spec, func(p Point) bool {
		switch row.Factor {
		case "target":
			return row.Level == "area" || p.Territory
		case "phase":
			return p.Phase == row.Level
		case "line":
			return min(p.Line, 5) == int(number)
		case "era":
			return eras[p.Game.Year.Value] == row.Level
		}
		return true
	}
}

func TestSensitivityFollowsTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := StudyOptions(t, 40)
	Set(&options.Config, "tune.sensitivity_games", 5000)
	Must(pipeline.Tune(t.Context(), options))
	rows := RowsOf(options.Out, tune.Sensitivities)
	for _, row := range rows {
		spec, keep := variantOf(row)
		at := func(exponent float64, heldOut bool) []Point {
			spec = spec.With("exponent", exponent)
			return Where(JudgedPoints(options.Out, spec), func(p Point) bool { return keep(p) && p.HeldOut == heldOut })
		}
		best := row.Exponent.Value
		trained, held := at(best, false), at(best, true)
		merit, score := Mean(trained, Point.Credit), Mean(held, Point.Credit)
		rival := func(exponent float64) float64 { return Mean(at(exponent, false), Point.Credit) }
		if loss := plainLosses[row.Objective]; loss != nil {
			merit, score = -LossOn(trained, trained, loss), LossOn(trained, held, loss)
			rival = func(exponent float64) float64 { return -LossOn(at(exponent, false), at(exponent, false), loss) - 1e-5 }
		} else if len(held) > 0 && !SameGain(row.Gain, PairedGain(held, at(2.4, true))) {
			t.Errorf("%s %s: gain %+v, want %+v", row.Factor, row.Level, row.Gain, PairedGain(held, at(2.4, true)))
		}
		games := map[*folder.Game]bool{}
		for _, p := range slices.Concat(trained, held) {
			games[p.Game] = true
		}
		if len(held) > 0 && !Near(row.Score.Value, score, 1e-4) || int(row.Games) != len(games) ||
			row.Low.Valid && (best < row.Low.Value || best > row.High.Value) {
			t.Errorf("%s %s: got %+v, want the score %v over %d games", row.Factor, row.Level, row, score, len(games))
		}
		for _, other := range []float64{1, 1.5, 2, 2.4, 2.5, 3, max(best-0.1, 1), min(best+0.1, 3)} {
			if rival(other) > merit+1e-12 {
				t.Errorf("%s %s: %v beats the optimum %v", row.Factor, row.Level, other, best)
			}
		}
	}
	if len(rows) != 25 { // A 7x7 board has no fifth line.
		t.Errorf("%d rows", len(rows))
	}
}

var plainLosses = map[string]func(chance float64) float64{
	"brier":   func(chance float64) float64 { return (1 - chance) * (1 - chance) },
	"logloss": func(chance float64) float64 { return -math.Log(chance) },
}
