package tune

import (
	"context"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

// point is a candidate: a number on each axis, and 0 beyond them.
type point [6]int

func comparePoints(a, b point) int { return slices.Compare(a[:], b[:]) }

// box is the points from low to high on every axis.
type box struct{ low, high point }

func (b *box) include(p point) {
	for i := range p {
		b.low[i], b.high[i] = min(b.low[i], p[i]), max(b.high[i], p[i])
	}
}

// search looks for the best model along some axes. It sees the training games only.
type search struct {
	*bench
	// part indexes the bench's.
	part  int
	model influence.Spec
	axes  []axis
	// tolerance is how far below the best a score is still nearly as good.
	tolerance  float64
	candidates map[point]*trial
	// blur is, for each axis, the step of the finest grid round the optimum.
	blur point
	// summits are the local optima that a joint search has found. It starts from any that it is given.
	summits []point
}

// run explores the whole range, and tries the power laws that the winner is compared with.
// A thorough search then sharpens its answer.
func (s *search) run(ctx context.Context, thorough bool, exponents ...float64) error {
	s.candidates = map[point]*trial{}
	explore, sharpen := s.exploreLine, s.sharpenLine
	if len(s.axes) > 1 {
		explore, sharpen = s.exploreJointly, s.sharpenJointly
	}
	if len(s.axes) == 1 && thorough && s.isSlow() {
		explore, sharpen = s.exploreThriftily, func(context.Context) error { return nil }
	}
	if err := explore(ctx, thorough); err != nil {
		return err
	}
	for _, exponent := range exponents {
		if err := s.tryReference(ctx, s.powerLaw(exponent)); err != nil {
			return err
		}
	}
	if !thorough {
		return nil
	}
	return sharpen(ctx)
}

// tryReference lets a reference win if it is one of the candidates.
func (s *search) tryReference(ctx context.Context, reference influence.Spec) (err error) {
	var p point
	for i, a := range s.axes {
		p[i], _ = a.number(reference.Value(a.Name))
		p[i] = a.clamp(p[i])
	}
	if spec, _ := s.spec(p).Resolve(); spec.Equal(reference) {
		return s.consider(ctx, p)
	}
	_, err = s.try(ctx, reference)
	return err
}

func (s *search) spec(p point) influence.Spec {
	spec := s.model
	for i, a := range s.axes {
		spec = spec.With(a.Name, a.value(p[i]))
	}
	return spec
}

// consider tries points as candidates.
func (s *search) consider(ctx context.Context, points ...point) error {
	specs := make([]influence.Spec, len(points))
	for i, p := range points {
		specs[i] = s.spec(p)
	}
	trials, err := s.try(ctx, specs...)
	for i := 0; i < len(points) && err == nil; i++ {
		s.candidates[points[i]] = trials[i]
	}
	return err
}

// isSlow reports a model that computes every map afresh.
func (s *search) isSlow() bool {
	return s.model.Cost() == influence.Afresh || s.model.Cost() == influence.Remote
}

func (s *search) training(p point) outcome { return s.candidates[p].outcomes[s.part][study.Train] }

// merit is a candidate's score on the training games, where more is better.
func (s *search) merit(p point) float64 {
	o := s.training(p)
	return o.merit[0] / o.judged[0]
}

func (s *search) points() []point { return slices.SortedFunc(maps.Keys(s.candidates), comparePoints) }

// optimum is the best candidate, and on each axis the 95% interval of that choice.
// The interval takes in every candidate that ties with the best, since the data cannot tell those apart.
func (s *search) optimum() (best point, interval box) {
	points := s.points()
	sums, numbers := make([]stats.Sums, len(points)), make([]float64, len(points))
	for i := range s.axes {
		for j, p := range points {
			sums[j], numbers[j] = s.training(p).merit, float64(p[i])
		}
		// Even with too few games to report it, the interval shows the search where to look.
		first := s.training(points[0])
		e := stats.Argmax(numbers, sums, first.judged, max(first.games, stats.FewestGames))
		best[i], interval.low[i], interval.high[i] = int(e.Value), int(e.Low), int(e.High)
	}
	for _, p := range points {
		if s.merit(p) == s.merit(best) {
			interval.include(p)
		}
	}
	return best, interval
}

// nearlyAsGood is the extent of the candidates that score within the tolerance of the best.
// On one axis, it is their unbroken run round the best.
func (s *search) nearlyAsGood(best point) box {
	region, points := box{best, best}, s.points()
	for _, direction := range []int{-1, 1} {
		for i := slices.Index(points, best); i >= 0 && i < len(points); i += direction {
			if s.merit(points[i]) >= s.merit(best)-s.tolerance {
				region.include(points[i])
			} else if len(s.axes) == 1 {
				break
			}
		}
	}
	return region
}

// interval gives the values of an axis that a box covers, widened by half of what the grid cannot see within.
// It is nil with too few games.
func (s *search) interval(b box, i int) Interval {
	if s.training(s.points()[0]).games < stats.FewestGames {
		return nil
	}
	a := s.axes[i]
	return a.cover(a.clamp(b.low[i]-s.blur[i]/2), a.clamp(b.high[i]+s.blur[i]/2))
}
