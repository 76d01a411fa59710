package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// coverageSteps is the number of points on the curve of precision against coverage.
const coverageSteps = 20

// addRows adds each model's rows, the most accurate model first, and gives that order.
func addRows(out *folder.Batch, r *study.Results, baseline int, shown []*study.Slicing) (ranking []int) {
	for model := range r.Models {
		ranking = append(ranking, model)
	}
	credit := func(model int) float64 { return r.Tally(model, study.Whole).Credit() }
	slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(credit(b), credit(a)) })

	periods := append(r.Slices(study.Phases), study.Whole) // They are in the order of score.Periods.
	sums := r.Resample(periods...)
	for _, model := range ranking {
		m := r.Models[model]
		for i, period := range score.Periods {
			var values study.Histogram
			for _, phase := range period.Phases {
				values.Add(&m.Values[phase])
			}
			row := standing(r, model, baseline, periods[i], sums[i])
			bins, calibrationError := values.Reliability(chanceOf(m))
			row.Phase, row.CalibrationError = period.Name, table.Number(calibrationError)
			row.PrecisionAt25, row.PrecisionAt50 = table.Number(values.Precision(0.25)), table.Number(values.Precision(0.5))
			if Standings.Add(out, row); period.Name == score.WholeGame.Name {
				addCurves(out, row, &values, bins)
			}
		}
		for p, tally := range m.ByPoint.Tallies(r.Size) {
			x, y := r.Size.XY(board.Point(p))
			ComparisonPoints.Add(out, ComparisonPoint{Name: m.Spec.Name, X: int32(x), Y: int32(y), Accuracy: folder.AccuracyOf(tally)})
		}
	}
	stepsPerRow := 1
	if r.Positions < 50_000 { // Thinner rows would show only noise.
		stepsPerRow = 3
	}
	r.AddProfiles(out, ranking, baseline, stepsPerRow)
	for _, slicing := range shown {
		addSlices(out, r, slicing, ranking, baseline)
	}
	return ranking
}

// scaleOf is the geometric mean of the folds' scales for the log loss.
func scaleOf(m *study.Scores) float64 {
	return math.Sqrt(m.Scales[0][study.LogLoss] * m.Scales[1][study.LogLoss])
}

// chanceOf turns a model's values into the chance that Black owns a point.
func chanceOf(m *study.Scores) func(value float64) float64 {
	output, scale := m.Spec.Output(), scaleOf(m)
	return func(value float64) float64 { return study.Chance(output, value, scale) }
}

// standing has the columns that come from counts and sums.
func standing(r *study.Results, model, baseline int, period study.Blend, sums study.Resampled) Standing {
	m, t := r.Models[model], r.Tally(model, period)
	accuracy, claimed := sums.Per(sums.Credit[model]).Estimate(), float64(t.Hits+t.Misses)
	brier := sums.Per(sums.Losses[model][study.Brier]).Estimate()
	logLoss := sums.Per(sums.Losses[model][study.LogLoss]).Estimate()
	return Standing{
		Name: m.Spec.Name, Family: m.Spec.Family, Games: int64(sums.Games), Positions: r.PositionsIn(period),
		Accuracy: folder.AccuracyOf(t), AccuracyLow: table.Number(accuracy.Low), AccuracyHigh: table.Number(accuracy.High),
		Gain:  folder.GainOf(sums.Gain(model, baseline).Estimate()),
		Brier: table.Number(brier.Value), BrierLow: table.Number(brier.Low), BrierHigh: table.Number(brier.High),
		LogLoss: table.Number(logLoss.Value), LogLossLow: table.Number(logLoss.Low), LogLossHigh: table.Number(logLoss.High),
		Coverage: table.Number(claimed / float64(t.Judged)), Precision: table.Number(float64(t.Hits) / claimed),
		Scale: table.Number(scaleOf(m)),
	}
}

// addCurves adds a model's rows of reliability and coverage. The latter go as far as
// the model claims points, and end with its own coverage and precision.
func addCurves(out *folder.Batch, overall Standing, values *study.Histogram, bins []study.ChanceBin) {
	for _, b := range bins {
		Reliabilities.Add(out, Reliability{Name: overall.Name, Stated: b.Stated, Observed: b.Observed, Judged: b.Judged})
	}
	for step := 1.0; step/coverageSteps < overall.Coverage.Value; step++ {
		Coverages.Add(out, Coverage{overall.Name, step / coverageSteps, values.Precision(step / coverageSteps)})
	}
	if overall.Precision.Valid {
		Coverages.Add(out, Coverage{overall.Name, overall.Coverage.Value, overall.Precision.Value})
	}
}

func addSlices(out *folder.Batch, r *study.Results, slicing *study.Slicing, ranking []int, baseline int) {
	blends := r.Slices(slicing)
	all := r.Resample(append(blends, study.Whole)...)
	errorsOf := func(sums study.Resampled, model int) stats.Sums { return sums.Judged.Minus(sums.Credit[model]) }
	for i, slice := range blends {
		sums := all[i]
		for _, model := range ranking {
			accuracy := sums.Per(sums.Credit[model]).Estimate()
			share := stats.Ratio(errorsOf(sums, model), errorsOf(all[len(blends)], model), sums.Games)
			ComparisonSlices.Add(out, ComparisonSlice{
				SliceColumns: study.SliceColumns{Slicing: slicing.Name, Slice: slice.Name(), Extent: study.ExtentOf(sums.Games, r.PositionsIn(slice))},
				Name:         r.Models[model].Spec.Name, Accuracy: folder.AccuracyOf(r.Tally(model, slice)),
				AccuracyLow: table.Number(accuracy.Low), AccuracyHigh: table.Number(accuracy.High),
				Share:    table.Maybe(share.Value, sums.Games > 0 && !math.IsNaN(share.Value)),
				ShareLow: table.Number(share.Low), ShareHigh: table.Number(share.High),
				Gain: folder.GainOf(sums.Gain(model, baseline).Estimate()),
			})
		}
	}
}

// addGames gives a row for each game and model, in order of game_id.
func addGames(add func(rows any) error, r *study.Results) error {
	rows := make([]ComparisonGame, len(r.Models))
	for _, i := range r.OrderByID() {
		g := r.Games[i]
		fingerprint := g.Fingerprint.String()
		for model, m := range r.Models {
			rows[model] = ComparisonGame{
				GameID: g.ID, Fingerprint: fingerprint, Name: m.Spec.Name, Judged: r.Judged[i], Hits: m.Hits[i], Misses: m.Misses[i],
				Brier: table.Number(m.Loss(study.Brier, i)), LogLoss: table.Number(m.Loss(study.LogLoss, i)),
			}
		}
		if err := add(rows); err != nil {
			return err
		}
	}
	return nil
}
