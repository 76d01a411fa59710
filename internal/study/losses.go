package study

import (
	"cmp"
	"context"
	"math"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Losses are the objectives other than "accuracy".
var Losses = map[string]stats.Loss{"brier": stats.Brier, "logloss": stats.LogLoss}

// Folds is the number of parts into which a Scoring divides the games.
const Folds = 2

// Scoring says how losses are measured. A loss needs a scale, which is fitted on the margins of some games.
type Scoring struct {
	// Losses has one or two.
	Losses []stats.Loss
	// Bits is the precision of the margins: see Histogram.
	Bits int
	// Fold takes an index of the study's games. FitOn has, for each fold, the one that its scale is fitted on.
	Fold  func(game int) int
	FitOn [Folds]int
}

// Scorer measures one model's losses, in two passes. The caller makes the first, and calls Count at each position.
// Study.AddLosses makes the second.
type Scorer struct {
	Scoring
	spec influence.Spec
	// Scales is indexed by loss and fold. It is NaN where there was nothing to fit on.
	Scales [2][Folds]float64
	// ByGame is indexed like the study's games, and then by loss and phase.
	ByGame [][2][len(score.Phases)]float64

	// counted is indexed by worker, phase and fold.
	counted [][len(score.Phases)][Folds]*Histogram
	// kept is indexed by game, phase and position. It is nil for a model that computes its margins again.
	kept [][len(score.Phases)][][]Bin
	// tables is indexed by phase, fold and loss.
	tables   [len(score.Phases)][Folds][2]*LossTable
	expected float64
}

// NewScorer keeps the margins of the first pass if told to, at about 400 bytes a position.
func (s *Study) NewScorer(how Scoring, spec influence.Spec, keep bool) *Scorer {
	sc := &Scorer{Scoring: how, spec: spec, ByGame: make([][2][len(score.Phases)]float64, len(s.Games))}
	sc.counted = make([][len(score.Phases)][Folds]*Histogram, s.Workers(spec))
	for worker := range sc.counted {
		for phase := range score.Phases {
			sc.counted[worker][phase] = [Folds]*Histogram{NewHistogram(how.Bits), NewHistogram(how.Bits)}
		}
	}
	if keep {
		sc.kept = make([][len(score.Phases)][][]Bin, len(s.Games))
	}
	return sc
}

// Count takes the position of a view's cursor, and gives its margins.
func (sc *Scorer) Count(v *View, move int) []float32 {
	margins, phase := v.Margins(move), score.PhaseOf(move, v.study.Pool.Size)
	sc.counted[v.Worker][phase][sc.Fold(v.Game)].Count(margins)
	if sc.kept != nil {
		sc.kept[v.Game][phase] = append(sc.kept[v.Game][phase], AppendBins(nil, margins))
	}
	return margins
}

// Margins adds up those that were counted in some phases and folds.
func (sc *Scorer) Margins(phases []int, folds ...int) *Histogram {
	sum := NewHistogram(sc.Bits)
	for _, byPhase := range sc.counted {
		for _, phase := range phases {
			for _, fold := range folds {
				sum.Add(byPhase[phase][fold])
			}
		}
	}
	return sum
}

// Loss adds up one game's loss over a period.
func (sc *Scorer) Loss(game, loss int, period score.Period) (sum float64) {
	for _, phase := range period.Phases {
		sum += sc.ByGame[game][loss][phase]
	}
	return sum
}

// fit finds one scale for all phases, as a model in use would have.
func (sc *Scorer) fit() {
	for fold, other := range sc.FitOn {
		fitted := sc.Margins(score.WholeGame.Phases, other)
		for i, loss := range sc.Losses {
			switch {
			case fold > 0 && other == sc.FitOn[0]:
				sc.Scales[i][fold] = sc.Scales[i][0]
			case fitted.Total() == 0:
				sc.Scales[i][fold] = math.NaN()
			default:
				sc.Scales[i][fold] = fitted.FitScale(loss)
			}
			for phase := range score.Phases {
				margins := sc.Margins([]int{phase}, fold)
				sc.tables[phase][fold][i] = margins.Losses(loss, sc.Scales[i][fold])
				sc.expected += margins.Loss(loss, sc.Scales[i][fold])
			}
		}
	}
}

// AddLosses fits the scales, and fills in ByGame.
func (s *Study) AddLosses(ctx context.Context, scorers ...*Scorer) (err error) {
	var again []*Scorer
	var specs []influence.Spec
	for _, sc := range scorers {
		if sc.fit(); sc.kept == nil {
			again, specs = append(again, sc), append(specs, sc.spec)
		}
		sc.addKept()
	}
	if again != nil {
		err = s.Each(ctx, specs, func(ctx context.Context, v *View) error {
			return v.Walk(ctx, func(move int) { again[v.Model].add(v, move) })
		})
	}
	for _, sc := range scorers {
		var total float64
		for game := range s.Games {
			total += sc.Loss(game, 0, score.WholeGame) + sc.Loss(game, 1, score.WholeGame)
		}
		err = cmp.Or(err, checkSecondPass(sc.spec.Name, sc.expected, total))
	}
	return err
}

func (sc *Scorer) addKept() {
	for game := range sc.kept {
		for phase, positions := range sc.kept[game] {
			for _, bins := range positions {
				for i := range sc.Losses {
					sc.ByGame[game][i][phase] += sc.tables[phase][sc.Fold(game)][i].Sum(bins)
				}
			}
		}
	}
}

func (sc *Scorer) add(v *View, move int) {
	phase := score.PhaseOf(move, v.study.Pool.Size)
	tables, sums := &sc.tables[phase][sc.Fold(v.Game)], &sc.ByGame[v.Game]
	if len(sc.Losses) == 1 {
		sums[0][phase] += tables[0].Sum(v.Bins(move))
		return
	}
	first, second := v.TwoLosses(move, tables[0], tables[1])
	sums[0][phase] += first
	sums[1][phase] += second
}
