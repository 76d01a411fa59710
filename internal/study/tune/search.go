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

// bench scores models on one study, each of them once.
type bench struct {
	*study.Study
	objective string
	// reference lacks its exponent.
	reference influence.Spec
	// trials is indexed by Spec.Key.
	trials map[string]*study.Trial
	tried  func(done, total int)
}

func newBench(s *study.Study, objective string, reference influence.Spec) *bench {
	return &bench{s, objective, reference, map[string]*study.Trial{}, func(int, int) {}}
}

// try gives the trial of each spec.
func (b *bench) try(ctx context.Context, specs ...influence.Spec) (trials []*study.Trial, err error) {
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
	if len(untried) > 0 {
		progress := func(done int) { b.tried(len(b.trials)+done, len(b.trials)+len(untried)) }
		trials, err = b.Try(ctx, b.objective, untried, progress)
	}
	for _, t := range trials {
		b.trials[t.Spec.Key()] = t
	}
	trials = make([]*study.Trial, len(specs))
	for i, spec := range specs {
		trials[i] = b.trials[spec.Key()]
	}
	return trials, err
}

// powerLaw is the reference with an exponent.
func (b *bench) powerLaw(exponent float64) influence.Spec {
	spec, _ := b.reference.With("exponent", exponent).Resolve() // Its options are those of a checked model.
	return spec
}

// gain is how much better t is than a power law that has been tried, on the same games of one split.
func (b *bench) gain(t *study.Trial, exponent float64, split int) stats.Estimate {
	return t.Gain(b.trials[b.powerLaw(exponent).Key()], split)
}

// search looks for the best model along some axes. It sees the training games only.
type search struct {
	*bench
	model influence.Spec
	axes  []axis
	// tolerance is how far below the best a score is still nearly as good.
	tolerance  float64
	candidates map[point]*study.Trial
	// blur is, for each axis, the step of the finest grid round the optimum.
	blur point
	// summits are the local optima that a joint search has found. It starts from any that it is given.
	summits []point
	// explorer, if set, takes the place of the built-in exploration.
	explorer Explorer
}

// run explores the whole range, and tries the power laws that the winner is compared with.
// A thorough search then sharpens its answer.
func (s *search) run(ctx context.Context, thorough bool, exponents ...float64) error {
	s.candidates = map[point]*study.Trial{}
	explore, sharpen := s.exploreLine, s.sharpenLine
	if len(s.axes) > 1 {
		explore, sharpen = s.exploreJointly, s.sharpenJointly
	}
	if s.explorer != nil {
		explore = s.exploreWith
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

// merit is a candidate's score on the training games, where more is better.
func (s *search) merit(p point) float64 {
	t := s.candidates[p]
	return t.Merit[study.Train][0] / t.Judged(study.Train)[0]
}

func (s *search) points() []point { return slices.SortedFunc(maps.Keys(s.candidates), comparePoints) }

// optimum is the best candidate, and on each axis the 95% interval of that choice.
// The interval takes in every candidate that ties with the best, since the data cannot tell those apart.
func (s *search) optimum() (best point, interval box) {
	points := s.points()
	sums, numbers := make([]stats.Sums, len(points)), make([]float64, len(points))
	for i := range s.axes {
		for j, p := range points {
			sums[j], numbers[j] = s.candidates[p].Merit[study.Train], float64(p[i])
		}
		e := stats.Argmax(numbers, sums, s.candidates[points[0]].Judged(study.Train))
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
func (s *search) interval(b box, i int) []float64 {
	a := s.axes[i]
	return a.cover(a.clamp(b.low[i]-s.blur[i]/2), a.clamp(b.high[i]+s.blur[i]/2))
}
