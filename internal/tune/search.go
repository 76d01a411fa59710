package tune

import (
	"context"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Candidates are whole hundredths.
const unit = 100

// article is the exponent that gains in the tables are measured from.
const article = 240

// search looks for one question's optimum.
type search struct {
	*study.Study
	*tuner
	variant
	trials map[influence.Spec]*study.Trial
	// candidates holds the trials that may win.
	candidates map[int]*study.Trial
	tried      func(done, total int)
}

// slowFactor shrinks the budget of positions for models that cannot be updated stone by stone.
const slowFactor = 5

func (t *tuner) newSearch(v variant, budget int) (*search, error) {
	if v.model.Walls == "block" || v.model.Strength == "fitted" {
		budget /= slowFactor
	}
	s, err := t.corpus.Study(v.question, budget)
	return &search{s, t, v, map[influence.Spec]*study.Trial{}, map[int]*study.Trial{}, func(int, int) {}}, err
}

// candidate is the question's model with the tuned parameter set.
func (s *search) candidate(point int) influence.Spec {
	spec := s.model
	if spec.Family != "exponential" {
		return s.powerLaw(point)
	}
	spec.Base = float64(point) / unit
	return spec
}

// powerLaw has the options of the question's model.
func (s *search) powerLaw(point int) influence.Spec {
	spec := s.model
	spec.Family, spec.Exponent = "power", float64(point)/unit
	return spec
}

func columnsOf(spec influence.Spec) schema.Candidate {
	return schema.Candidate{Exponent: table.Maybe(spec.Exponent, spec.Exponent != 0), Base: table.Maybe(spec.Base, spec.Base != 0)}
}

// run tries each model that is new.
func (s *search) run(ctx context.Context, specs ...influence.Spec) error {
	specs = slices.DeleteFunc(specs, func(spec influence.Spec) bool { return s.trials[spec] != nil })
	trials, err := s.Try(ctx, s.objective, specs, func(done int) { s.tried(len(s.trials)+done, len(s.trials)+len(specs)) })
	for _, t := range trials {
		s.trials[t.Spec] = t
	}
	return err
}

// consider tries candidates, which must be distinct, and gives their merit on the training games.
func (s *search) consider(ctx context.Context, points []int) ([]float64, error) {
	specs := make([]influence.Spec, len(points))
	for i, point := range points {
		specs[i] = s.candidate(point)
	}
	if err := s.run(ctx, specs...); err != nil {
		return nil, err
	}
	merits := make([]float64, len(points))
	for i, point := range points {
		s.candidates[point] = s.trials[s.candidate(point)]
		merits[i] = s.candidates[point].Merit[study.Train][0]
	}
	return merits, nil
}

// explore scores a grid and refines it, then tries the power laws to compare with.
func (s *search) explore(ctx context.Context, steps []int, references ...int) error {
	err := stats.Search(s.low, s.high, steps, func(points []int) ([]float64, error) { return s.consider(ctx, points) })
	for i := 0; i < len(references) && err == nil; i++ {
		if point := references[i]; s.model.Family == "power" && s.low <= point && point <= s.high {
			_, err = s.consider(ctx, []int{point})
		} else {
			err = s.run(ctx, s.powerLaw(point))
		}
	}
	return err
}

func (s *search) points() []int { return slices.Sorted(maps.Keys(s.candidates)) }

// optimum is the best candidate on the training games, and the 95% interval of that choice.
func (s *search) optimum() (best, low, high int) {
	var values []float64
	var sums []stats.Sums
	for _, point := range s.points() {
		values, sums = append(values, float64(point)), append(sums, s.candidates[point].Merit[study.Train])
	}
	e := stats.Argmax(values, sums, s.candidates[s.low].Judged(study.Train))
	return int(e.Value), int(min(e.Low, e.Value)), int(max(e.High, e.Value))
}

// nearlyAsGood is the unbroken run of candidates around the best that score within the tolerance.
func (s *search) nearlyAsGood(best int) (low, high int) {
	points := s.points()
	least := s.candidates[best].Merit[study.Train][0] - s.config.Tune.Tolerance*s.candidates[s.low].Judged(study.Train)[0]
	first := slices.Index(points, best)
	last := first
	for first > 0 && s.candidates[points[first-1]].Merit[study.Train][0] >= least {
		first--
	}
	for last+1 < len(points) && s.candidates[points[last+1]].Merit[study.Train][0] >= least {
		last++
	}
	return points[first], points[last]
}

// sharpen adds candidates until the grid no longer decides the answer: evenly across the
// interval, at the ends of the range that is nearly as good, and next to the best.
func (s *search) sharpen(ctx context.Context, middleStep int) error {
	const mostAcrossInterval = 40
	for {
		best, low, high := s.optimum()
		nearLow, nearHigh := s.nearlyAsGood(best)
		step := 1
		for _, wider := range []int{2, 5, 10, 25} {
			if (high-low)/step > mostAcrossInterval {
				step = wider
			}
		}
		var points []int
		for p := s.low; p <= s.high; p++ {
			acrossInterval := p%step == 0 && p >= low-3*step && p <= high+3*step
			besideNear := p%middleStep == 0 && (p < nearLow && p >= nearLow-2*middleStep || p > nearHigh && p <= nearHigh+2*middleStep)
			if s.candidates[p] == nil && (acrossInterval || besideNear || p == best-1 || p == best+1) {
				points = append(points, p)
			}
		}
		if len(points) == 0 {
			return nil
		}
		if _, err := s.consider(ctx, points); err != nil {
			return err
		}
	}
}

// gain is how much better t is than a power law on the same games of one split.
func (s *search) gain(t *study.Trial, reference, split int) stats.Estimate {
	return t.Gain(s.trials[s.powerLaw(reference)], split)
}
