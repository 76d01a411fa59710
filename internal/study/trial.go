package study

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// modelsAtOnce share the cost of loading a game, and their tables still fit the CPU's cache.
	modelsAtOnce = 16
	// lossBits is the precision of the margins behind a Trial's loss.
	lossBits = 7
)

// Trial is one model's result under one objective.
type Trial struct {
	Spec influence.Spec
	// These are indexed like the study's games. Loss is nil for accuracy.
	Hits, Misses []int32
	Loss         []float64
	// Scale multiplies the influence in a loss. It is fitted on the training games.
	Scale float64
	// Merit is the objective's numerator, negated for a loss so that more is always better.
	Merit  [Splits]stats.Sums
	judged *[Splits]stats.Sums
}

// Try scores resolved models, and says after each few how many are done.
func (s *Study) Try(ctx context.Context, objective string, specs []influence.Spec, done func(int)) ([]*Trial, error) {
	var trials []*Trial
	for some := range slices.Chunk(specs, modelsAtOnce) {
		more, err := s.try(ctx, Losses[objective], some)
		if err != nil {
			return nil, err
		}
		trials = append(trials, more...)
		done(len(trials))
	}
	s.resample(trials)
	return trials, nil
}

func (s *Study) try(ctx context.Context, loss stats.Loss, specs []influence.Spec) ([]*Trial, error) {
	how := Scoring{
		Losses: []stats.Loss{loss}, Bits: lossBits,
		Fold: func(game int) int { return s.Split[game] }, FitOn: [Folds]int{Train, Train},
	}
	trials, scorers := make([]*Trial, len(specs)), make([]*Scorer, len(specs))
	for i, spec := range specs {
		trials[i] = &Trial{Spec: spec, Hits: make([]int32, len(s.Games)), Misses: make([]int32, len(s.Games))}
		if loss != nil {
			scorers[i] = s.NewScorer(how, spec, false)
		}
	}
	err := s.Each(ctx, specs, func(ctx context.Context, v *View) error {
		var count func(int)
		if loss != nil {
			count = func(move int) { scorers[v.Model].Count(v, move) }
		}
		err := v.Sheet.Score(ctx, v.Cursor, count)
		t, total := trials[v.Model], v.Sheet.Total()
		t.Hits[v.Game], t.Misses[v.Game] = int32(total.Hits), int32(total.Misses)
		return err
	})
	if err != nil || loss == nil {
		return trials, err
	}
	err = s.AddLosses(ctx, scorers...)
	for i, t := range trials {
		t.Scale = scorers[i].Scales[0][Train]
		for game := range s.Games {
			t.Loss = append(t.Loss, scorers[i].Loss(game, 0, score.WholeGame))
		}
	}
	return trials, err
}

// resample fills in each Merit. A game has the same weights in every call, which pairs all trials of a study.
func (s *Study) resample(trials []*Trial) {
	var bootstraps [Splits]*stats.Bootstrap
	for split := range bootstraps {
		bootstraps[split] = stats.NewBootstrap(s.Pool.Job.Seed, len(trials)+1)
	}
	values := make([]float64, len(trials)+1)
	for i, g := range s.Games {
		for j, t := range trials {
			values[j] = stats.Credit(int64(s.Judged[i]), int64(t.Hits[i]), int64(t.Misses[i]))
			if t.Loss != nil {
				values[j] = -t.Loss[i]
			}
		}
		values[len(trials)] = float64(s.Judged[i])
		bootstraps[s.Split[i]].Add(g.Fingerprint, values)
	}
	judged := new([Splits]stats.Sums)
	for split, bootstrap := range bootstraps {
		judged[split] = bootstrap.Sum(len(trials))
		for j, t := range trials {
			t.Merit[split], t.judged = bootstrap.Sum(j), judged
		}
	}
}

// Judged is the denominator of Merit.
func (t *Trial) Judged(split int) stats.Sums { return t.judged[split] }

// Score is the objective on one split, in its usual direction.
func (t *Trial) Score(split int) stats.Estimate {
	e := stats.Ratio(t.Merit[split], t.judged[split])
	if t.Loss != nil {
		return stats.Estimate{Value: -e.Value, Low: -e.High, High: -e.Low}
	}
	return e
}

// Gain is how much better t is than another trial of its study, on the same games of one split.
func (t *Trial) Gain(other *Trial, split int) stats.Estimate {
	return stats.Ratio(t.Merit[split].Minus(other.Merit[split]), t.judged[split])
}
