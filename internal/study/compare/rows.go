package compare

import (
	"cmp"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// addRows adds each model's rows, the most accurate model first.
func addRows(out *folder.Batch, s *study.Study, entries []*entry, baseline int, seed int64) {
	rows := make([][]Standing, len(entries))
	for period := range score.Periods {
		for i, row := range periodRows(s, entries, period, baseline, seed) {
			rows[i] = append(rows[i], row)
		}
	}
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	overall := func(i int) float64 { return rows[i][allPhases].Accuracy.Accuracy.Value }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(overall(b), overall(a)) })
	movesPerRow := score.MovesPerBin
	if s.Positions < 50_000 { // Thinner rows would show only noise.
		movesPerRow *= 3
	}
	for _, i := range order {
		comparisons := Standings.In(out)
		*comparisons = append(*comparisons, rows[i]...)
		entries[i].AddRows(out, movesPerRow)
		addCurve(out, entries[i], rows[i][allPhases])
	}
}

// periodRows resamples whole games, with the same weights for every model.
func periodRows(s *study.Study, entries []*entry, period, baseline int, seed int64) []Standing {
	// The bootstrap's quantities are each model's credit, then each model's two losses, and last the scored points.
	lossIndex := func(model, loss int) int { return (1+loss)*len(entries) + model }
	judged, p := (1+len(losses))*len(entries), score.Periods[period]
	bootstrap, values := stats.NewBootstrap(seed, judged+1), make([]float64, judged+1)
	totals := make([]score.Tally, len(entries))
	var games, positions int64
	for i, g := range s.Games {
		for model, e := range entries {
			tally := p.Sum(e.Profile.ByGame[i])
			totals[model].Add(tally)
			values[model], values[judged] = tally.Credit(), float64(tally.Judged)
			for loss := range losses {
				values[lossIndex(model, loss)] = e.Loss(i, loss, p)
			}
		}
		if values[judged] > 0 {
			bootstrap.Add(g.Fingerprint, values)
			games++
		}
		for move := range s.Stride(g).Moves(&g.Game) {
			if slices.Contains(p.Phases, score.PhaseOf(move, g.Size)) {
				positions++
			}
		}
	}
	rows := make([]Standing, len(entries))
	for model, e := range entries {
		t, credit := totals[model], bootstrap.Sum(model)
		accuracy, claimed := stats.Ratio(credit, bootstrap.Sum(judged)), float64(t.Hits+t.Misses)
		squared := stats.Ratio(bootstrap.Sum(lossIndex(model, brier)), bootstrap.Sum(judged))
		logarithmic := stats.Ratio(bootstrap.Sum(lossIndex(model, logLoss)), bootstrap.Sum(judged))
		rows[model] = Standing{
			Name: e.Spec.Name, Family: e.Spec.Family, Phase: p.Name, Games: games, Positions: positions,
			Accuracy: folder.AccuracyOf(t), AccuracyLow: table.Number(accuracy.Low), AccuracyHigh: table.Number(accuracy.High),
			Gain:  folder.GainOf(stats.Ratio(credit.Minus(bootstrap.Sum(baseline)), bootstrap.Sum(judged))),
			Brier: table.Number(squared.Value), BrierLow: table.Number(squared.Low), BrierHigh: table.Number(squared.High),
			LogLoss:    table.Number(logarithmic.Value),
			LogLossLow: table.Number(logarithmic.Low), LogLossHigh: table.Number(logarithmic.High),
			Coverage: table.Number(claimed / float64(t.Judged)), Precision: table.Number(float64(t.Hits) / claimed),
			PrecisionAt25: table.Number(e.precisionAt25[period]), PrecisionAt50: table.Number(e.precisionAt50[period]),
		}
	}
	return rows
}

// addCurve goes as far as the model claims points, and ends with its own coverage and precision.
func addCurve(out *folder.Batch, e *entry, overall Standing) {
	for step, precision := range e.curve {
		if coverage := float64(step+1) / coverageSteps; coverage < overall.Coverage.Value {
			Coverages.Add(out, Coverage{Name: e.Spec.Name, Coverage: coverage, Precision: precision})
		}
	}
	if overall.Precision.Valid {
		last := Coverage{Name: e.Spec.Name, Coverage: overall.Coverage.Value, Precision: overall.Precision.Value}
		Coverages.Add(out, last)
	}
}

// addGames gives a row for each game and model, in order of game_id.
func addGames(add func(rows any) error, s *study.Study, entries []*entry) error {
	rows, whole := make([]ComparisonGame, len(entries)), score.WholeGame
	for _, i := range s.OrderByID() {
		g := s.Games[i]
		for model, e := range entries {
			t := whole.Sum(e.Profile.ByGame[i])
			rows[model] = ComparisonGame{
				GameID: g.ID, Fingerprint: g.Fingerprint.String(), Name: e.Spec.Name,
				Judged: int32(t.Judged), Hits: int32(t.Hits), Misses: int32(t.Misses),
				Brier: table.Number(e.Loss(i, brier, whole)), LogLoss: table.Number(e.Loss(i, logLoss, whole)),
			}
		}
		if err := add(rows); err != nil {
			return err
		}
	}
	return nil
}
