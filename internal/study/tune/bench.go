package tune

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

// lossOf indexes study.Losses by objective. Accuracy is no loss.
var lossOf = map[string]int{"brier": study.Brier, "logloss": study.LogLoss}

// bench scores models on one study, each of them once for all its parts.
type bench struct {
	*study.Study
	objective string
	// reference lacks its exponent.
	reference influence.Spec
	// parts are the sets of points that each have a search of their own. The first is study.Whole.
	parts []study.Blend
	// how has the slicings that the parts are made of.
	how study.Scoring
	// trials is indexed by Spec.Key.
	trials map[string]*trial
	tried  func(done, total int)
	// few is the bench of a pilot search, once there is one.
	few *bench
}

func newBench(s *study.Study, objective string, reference influence.Spec) *bench {
	_, isLoss := lossOf[objective]
	return &bench{
		Study: s, objective: objective, reference: reference, parts: []study.Blend{study.Whole},
		how: study.Scoring{Losses: isLoss}, trials: map[string]*trial{}, tried: func(int, int) {},
	}
}

// trial is one model's result on a bench.
type trial struct {
	// Scores has only what is known by game, so that the rest can be freed.
	*study.Scores
	// loss is indexed like the study's games, and is nil for accuracy.
	loss []float64
	// outcomes is indexed by part and split.
	outcomes [][study.Splits]outcome
}

// outcome is sums over some games. merit is the objective's numerator, negated for a loss so that more is always better.
type outcome struct {
	merit, judged stats.Sums
	games         int
	isLoss        bool
}

// score is the objective, in its usual direction.
func (o outcome) score() stats.Estimate {
	e := stats.Ratio(o.merit, o.judged, o.games)
	if o.isLoss {
		return stats.Estimate{Value: -e.Value, Low: -e.High, High: -e.Low}
	}
	return e
}

// gain is how much better o is than another model's outcome on the same games.
func (o outcome) gain(other outcome) stats.Estimate {
	return stats.Ratio(o.merit.Minus(other.merit), o.judged, o.games)
}

// try gives the trial of each spec.
func (b *bench) try(ctx context.Context, specs ...influence.Spec) (trials []*trial, err error) {
	specs = slices.Clone(specs)
	var untried []influence.Spec
	for i := range specs {
		if specs[i], err = specs[i].Resolve(); err != nil {
			return nil, err
		}
		if b.trials[specs[i].Key()] == nil && !slices.ContainsFunc(untried, specs[i].Equal) {
			untried = append(untried, specs[i])
		}
	}
	total := len(b.trials) + len(untried)
	for some := range slices.Chunk(untried, study.ModelsAtOnce) {
		results, err := b.Score(ctx, some, b.how)
		if err != nil {
			return nil, err
		}
		b.keep(results)
		b.tried(len(b.trials), total)
	}
	for _, spec := range specs {
		trials = append(trials, b.trials[spec.Key()])
	}
	return trials, nil
}

func (b *bench) keep(r *study.Results) {
	var sums [study.Splits][]study.Resampled
	for split := range sums {
		sums[split] = r.Only(func(game int) bool { return b.Split[game] == split }).Resample(b.parts...)
	}
	loss, isLoss := lossOf[b.objective]
	for model, m := range r.Models {
		t := &trial{outcomes: make([][study.Splits]outcome, len(b.parts))}
		for game := 0; isLoss && game < len(b.Games); game++ {
			t.loss = append(t.loss, m.Loss(loss, game))
		}
		for split, byPart := range sums {
			for part, s := range byPart {
				o := outcome{s.Credit[model], s.Judged, s.Games, isLoss}
				if isLoss {
					o.merit = s.Losses[model][loss]
					floats.Scale(-1, o.merit)
				}
				t.outcomes[part][split] = o
			}
		}
		t.Scores = &study.Scores{Spec: m.Spec, Hits: m.Hits, Misses: m.Misses, Scales: m.Scales, Polarity: m.Polarity}
		b.trials[m.Spec.Key()] = t
	}
}

// powerLaw is the reference with an exponent.
func (b *bench) powerLaw(exponent float64) influence.Spec {
	spec, _ := b.reference.With("exponent", exponent).Resolve() // Its options are those of a checked model.
	return spec
}

// gain is how much better t is than a power law that has been tried, in one part and split.
func (b *bench) gain(t *trial, exponent float64, part, split int) stats.Estimate {
	return t.outcomes[part][split].gain(b.trials[b.powerLaw(exponent).Key()].outcomes[part][split])
}
