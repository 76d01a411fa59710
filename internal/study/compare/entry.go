package compare

import (
	"context"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// marginBits keeps a margin within 0.03%, and whole numbers up to 4,096 apart.
	marginBits = 11
	// coverageSteps is the number of points on the curve of precision against coverage.
	coverageSteps = 20
	// mostKept is the most positions whose margins are kept, at about 400 bytes each, so that a
	// slow model need not compute them again for the losses of each game. An engine's are always kept.
	mostKept = 250_000
	// allPhases indexes score.Periods.
	allPhases = len(score.Periods) - 1
)

// The losses, as indices.
const (
	brier = iota
	logLoss
)

var losses = [...]stats.Loss{brier: stats.Brier, logLoss: stats.LogLoss}

// entry is what is kept of one model.
type entry struct {
	*study.Profile
	*study.Scorer
	// These are indexed like score.Periods. They are NaN without data.
	precisionAt25, precisionAt50 [len(score.Periods)]float64
	// curve is the precision over all phases at each step of coverage.
	curve [coverageSteps]float64
}

// scoreEntry asks an engine about each position only once. look, if not nil, sees each position's margins too.
// The scale of a loss is fitted by two-fold cross-validation, with the games in the two folds by turns.
func scoreEntry(ctx context.Context, s *study.Study, spec influence.Spec,
	look func(v *study.View, move int, margins []float32), scored func(),
) (e *entry, err error) {
	how := study.Scoring{
		Losses: losses[:], Bits: marginBits, Fold: func(game int) int { return game % study.Folds }, FitOn: [study.Folds]int{1, 0},
	}
	keep := spec.IsEngine() || spec.Cost() != influence.Incremental && s.Positions <= mostKept
	e = &entry{Scorer: s.NewScorer(how, spec, keep)}
	e.Profile, err = s.Profile(ctx, spec, func(v *study.View, move int) {
		if margins := e.Count(v, move); look != nil {
			look(v, move, margins)
		}
		scored()
	})
	if err != nil {
		return nil, err
	}
	for i, period := range score.Periods {
		e.addPrecision(i, e.Margins(period.Phases, 0, 1))
	}
	return e, s.AddLosses(ctx, e.Scorer)
}

func (e *entry) addPrecision(period int, margins *study.Histogram) {
	e.precisionAt25[period], e.precisionAt50[period] = margins.Precision(0.25), margins.Precision(0.5)
	if period == allPhases {
		for step := range e.curve {
			e.curve[step] = margins.Precision(float64(step+1) / coverageSteps)
		}
	}
}
