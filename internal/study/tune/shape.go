package tune

import (
	"context"
	"math"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/fit"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// findShape fits a free kernel, and sets the best power law and the best exponential decay beside it.
func (t *tuner) findShape(ctx context.Context, b *bench, _ variant, out *folder.Batch) (*Answer, error) {
	options := b.reference
	fit, err := fit.Shape(ctx, b.Study, options, b.objective, t.job.Seed, t.progress.Of("fitting the shape"))
	if err != nil {
		return nil, err
	}
	var weights []influence.Weight
	for _, w := range fit.Weights {
		weights = append(weights, influence.Weight{DX: w.DX, DY: w.DY, Weight: w.Value})
		Kernels.Add(out, Kernel{
			DX: int32(w.DX), DY: int32(w.DY), Distance: math.Sqrt(float64(w.DX*w.DX + w.DY*w.DY)),
			Weight: w.Value, Low: table.Number(w.Low), High: table.Number(w.High),
		})
	}
	kernel := options.Without("radius").With("weights", weights)
	kernel.Family = "kernel"
	trials, err := b.try(ctx, kernel)
	if err != nil {
		return nil, err
	}
	var rivals []*search
	for _, family := range []string{"power", "exponential"} {
		options.Family = family
		p := options.Parameters()[0]
		s := t.newSearch(b, options, newAxis(searchRange{Parameter: p, Low: p.SearchMin, High: p.SearchMax}, options))
		if err := s.run(ctx, true, references...); err != nil {
			return nil, err
		}
		rivals = append(rivals, s)
	}
	answer := t.answer(b, trials[0])
	answer.Parameter = "shape"
	answer.Notes, answer.Warnings = append(answer.Notes, fit.Notes...), append(answer.Warnings, fit.Warnings...)
	for _, s := range rivals {
		answer.Rivals = append(answer.Rivals, s.asRivalOf(trials[0]))
	}
	b.addCurve(out, rivals...)
	return answer, nil
}

func (s *search) asRivalOf(winner *trial) Rival {
	best, interval := s.optimum()
	t, region := s.candidates[best], s.nearlyAsGood(best)
	rival := Rival{
		Model: t.Spec, Interval: s.interval(interval, 0), NearlyAsGood: s.axes[0].cover(region.low[0], region.high[0]),
	}
	if s.Count[study.HeldOut] > 0 {
		own := t.outcomes[0][study.HeldOut]
		rival.HeldOut, rival.Gain = estimate(own.score()), estimate(winner.outcomes[0][study.HeldOut].gain(own))
	}
	return rival
}
