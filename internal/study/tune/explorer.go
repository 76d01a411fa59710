package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/seiryoku-go/seiryoku/internal/job"
)

// Explorer is a model that brings its own way of finding the hills, as a function in Python brings SciPy.
// The search then sharpens the answer as for any other.
type Explorer interface {
	// Explore calls merit at any points from low to high, which number the round values of each parameter.
	// More is better.
	Explore(ctx context.Context, low, high []int, merit func(point []int) (float64, error)) error
}

// findExplorer is nil unless the model that is tuned is one.
func (t *tuner) findExplorer() (Explorer, error) {
	models, err := job.Build(t.space.model)
	if err != nil {
		return nil, err
	}
	defer models.Close()
	explorer, _ := models[0].(Explorer)
	return explorer, nil
}

// exploreWith stands in for exploreLine or exploreJointly.
func (s *search) exploreWith(ctx context.Context, _ bool) error {
	var low, high []int
	for i, a := range s.axes {
		low, high, s.blur[i] = append(low, a.low), append(high, a.high), 1
	}
	err := s.explorer.Explore(ctx, low, high, func(numbers []int) (float64, error) {
		if len(numbers) != len(s.axes) {
			return 0, fmt.Errorf("the search asked for %d parameters, not %d", len(numbers), len(s.axes))
		}
		var p point
		for i, a := range s.axes {
			p[i] = a.clamp(numbers[i])
		}
		if err := s.consider(ctx, p); err != nil {
			return 0, err
		}
		return s.merit(p), nil
	})
	if err != nil || len(s.candidates) == 0 {
		return cmp.Or(err, errors.New("the search tried nothing"))
	}
	best, _ := s.optimum()
	s.summits = []point{best}
	return nil
}
