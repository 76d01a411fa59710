package compare

import (
	"cmp"
	"context"
	"math"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// marginBits keeps a margin within 0.03%, and whole numbers up to 4,096 apart.
	marginBits = 11
	// The scale of a loss is fitted by two-fold cross-validation, with the games in the two folds by turns.
	folds = 2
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
	// lossesByGame is indexed like the study's games, then by loss and by phase. It is NaN if no scale can be fitted.
	lossesByGame [][len(losses)][len(score.Phases)]float64
	// These are indexed like score.Periods. They are NaN without data.
	precisionAt25, precisionAt50 [len(score.Periods)]float64
	// curve is the precision over all phases at each step of coverage.
	curve [coverageSteps]float64
}

// lossOf adds up one game's loss over a period.
func (e *entry) lossOf(game, loss int, period score.Period) (sum float64) {
	for _, phase := range period.Phases {
		sum += e.lossesByGame[game][loss][phase]
	}
	return sum
}

// byFold counts margins: the influence times the owner's sign.
type byFold [folds]*study.Histogram

func newByFold() byFold {
	return byFold{study.NewHistogram(marginBits), study.NewHistogram(marginBits)}
}

// keptGame has the margins of a game, by phase and position.
type keptGame [len(score.Phases)][][]study.Bin

// scoreEntry asks an engine about each position only once. look, if not nil, sees each position's margins too.
func scoreEntry(ctx context.Context, s *study.Study, spec influence.Spec,
	look func(v *study.View, move int, margins []float32), scored func(),
) (e *entry, err error) {
	counted := make([][len(score.Phases)]byFold, s.Workers(spec))
	for worker := range counted {
		for phase := range score.Phases {
			counted[worker][phase] = newByFold()
		}
	}
	var kept []keptGame
	if spec.IsEngine() || spec.Cost() != influence.Incremental && s.Positions <= mostKept {
		kept = make([]keptGame, len(s.Games))
	}
	e = &entry{}
	e.Profile, err = s.Profile(ctx, spec, func(v *study.View, move int) {
		margins, phase := v.Margins(move), score.PhaseOf(move, s.Pool.Size)
		counted[v.Worker][phase][v.Game%folds].Count(margins)
		if kept != nil {
			kept[v.Game][phase] = append(kept[v.Game][phase], study.AppendBins(nil, margins))
		}
		if look != nil {
			look(v, move, margins)
		}
		scored()
	})
	if err != nil {
		return nil, err
	}
	var pooled [len(score.Periods)]byFold
	for i, period := range score.Periods {
		pooled[i] = newByFold()
		for _, byPhase := range counted {
			for _, phase := range period.Phases {
				pooled[i][0].Add(byPhase[phase][0])
				pooled[i][1].Add(byPhase[phase][1])
			}
		}
	}
	err = e.addLosses(ctx, s, pooled, kept)
	for i, margins := range pooled {
		e.addPrecision(i, margins[0].Add(margins[1]))
	}
	return e, err
}

func (e *entry) addPrecision(period int, margins *study.Histogram) {
	e.precisionAt25[period], e.precisionAt50[period] = margins.Precision(0.25), margins.Precision(0.5)
	if period == allPhases {
		for step := range e.curve {
			e.curve[step] = margins.Precision(float64(step+1) / coverageSteps)
		}
	}
}

// addLosses fits one scale for all phases, as a model in use would have, and adds up each game's losses under it.
// It computes the margins again unless they were kept.
func (e *entry) addLosses(ctx context.Context, s *study.Study, pooled [len(score.Periods)]byFold,
	kept []keptGame,
) (err error) {
	var lookUp [len(losses)][len(score.Phases)][folds]*study.LossTable
	var expected float64
	for i, loss := range losses {
		for fold := range folds {
			scale := math.NaN()
			if other := pooled[allPhases][1-fold]; other.Total() > 0 {
				scale = other.FitScale(loss)
			}
			for phase := range score.Phases { // They are the first of the periods.
				lookUp[i][phase][fold] = pooled[phase][fold].Losses(loss, scale)
				expected += pooled[phase][fold].Loss(loss, scale)
			}
		}
	}
	e.lossesByGame = make([][len(losses)][len(score.Phases)]float64, len(s.Games))
	for game := range kept {
		for phase, positions := range kept[game] {
			for _, bins := range positions {
				for i := range losses {
					e.lossesByGame[game][i][phase] += lookUp[i][phase][game%folds].Sum(bins)
				}
			}
		}
	}
	if kept == nil {
		err = s.Each(ctx, []influence.Spec{e.Spec}, func(ctx context.Context, v *study.View) error {
			sums, fold := &e.lossesByGame[v.Game], v.Game%folds
			return v.Walk(ctx, func(move int) {
				phase := score.PhaseOf(move, s.Pool.Size)
				squared, logarithmic := v.TwoLosses(move, lookUp[brier][phase][fold], lookUp[logLoss][phase][fold])
				sums[brier][phase] += squared
				sums[logLoss][phase] += logarithmic
			})
		})
	}
	var total float64
	for game := range s.Games {
		total += e.lossOf(game, brier, score.Periods[allPhases]) + e.lossOf(game, logLoss, score.Periods[allPhases])
	}
	return cmp.Or(err, study.CheckSecondPass(e.Spec.Name, expected, total))
}
