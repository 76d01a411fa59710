package tune

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/stats"
)

// This file searches one parameter.

// steps gives the grids of a search on an axis, coarsest first. Each divides the one before it.
func (a axis) steps(thorough bool) []int {
	width := a.high - a.low
	steps := []int{25, 5, 1}
	switch {
	case width <= 20:
		return []int{1}
	case width <= 100 && thorough:
		return []int{5, 1}
	case width <= 100:
		return []int{10, 2}
	case !thorough:
		steps = []int{50, 10}
	}
	for width/steps[0] > 64 {
		steps = slices.Insert(steps, 0, 10*steps[0])
	}
	return steps
}

// exploreLine scores a grid, and refines it round every local optimum. After a pilot, a coarse search scores only
// the neighbourhood of its contenders. A thorough one adds ever sparser candidates over the rest, to draw the curve.
func (s *search) exploreLine(ctx context.Context, thorough bool) error {
	const margin = 2
	a := s.axes[0]
	steps := a.steps(thorough)
	s.blur[0] = steps[len(steps)-1]
	pilotSteps := steps
	if thorough {
		pilotSteps = steps[:1]
	}
	contenders, err := s.pilot(ctx, pilotSteps)
	switch {
	case err != nil:
		return err
	case contenders == nil:
		return s.refine(ctx, a.low, a.high, steps)
	case !thorough:
		return s.surround(ctx, contenders, s.blur[0])
	}
	likely := box{contenders[0], contenders[len(contenders)-1]}
	var thinning []int
	for gap := margin * steps[0]; gap < 2*(a.high-a.low); gap *= 3 {
		thinning = append(thinning, a.clamp(likely.low[0]-gap), a.clamp(likely.high[0]+gap))
	}
	if err := s.consider(ctx, onLine(thinning)...); err != nil {
		return err
	}
	for _, p := range s.contenders() { // All the games may tell against the pilot.
		likely.include(p)
	}
	return s.refine(ctx, a.clamp(likely.low[0]-margin*steps[0]), a.clamp(likely.high[0]+margin*steps[0]), steps)
}

// refine scores the first of the grids from low to high, and each finer one round every local optimum.
func (s *search) refine(ctx context.Context, low, high int, steps []int) error {
	return stats.Search(low, high, steps, func(numbers []int) (merits []float64, err error) {
		if err := s.consider(ctx, onLine(numbers)...); err != nil {
			return nil, err
		}
		for _, p := range onLine(numbers) {
			merits = append(merits, s.merit(p))
		}
		return merits, nil
	})
}

func onLine(numbers []int) (points []point) {
	for _, number := range numbers {
		points = append(points, point{number})
	}
	return points
}

// sharpenLine adds candidates until the grid no longer decides the answer: evenly across the
// interval, at the ends of the range that is nearly as good, and next to the best.
func (s *search) sharpenLine(ctx context.Context) error {
	const mostAcrossInterval = 40
	a := s.axes[0]
	steps := a.steps(true)
	wide := steps[min(1, max(len(steps)-2, 0))]
	for {
		best, interval := s.optimum()
		near, step := s.nearlyAsGood(best), roundStep(interval.high[0]-interval.low[0], mostAcrossInterval)
		numbers := slices.Concat(
			multiples(step, interval.low[0]-2*step, interval.high[0]+2*step),
			multiples(wide, near.low[0]-2*wide, near.low[0]-1), multiples(wide, near.high[0]+1, near.high[0]+2*wide),
			[]int{best[0] - 1, best[0] + 1})
		numbers = slices.DeleteFunc(numbers, func(n int) bool { return n != a.clamp(n) || s.candidates[point{n}] != nil })
		if len(numbers) == 0 {
			return nil
		}
		if err := s.consider(ctx, onLine(numbers)...); err != nil {
			return err
		}
	}
}

// roundStep is the least of 1, 2, 5, 10, 20, 50 and so on that crosses a width in at most so many steps.
func roundStep(width, mostSteps int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if width/step <= mostSteps {
				return step
			}
		}
	}
}

func multiples(step, low, high int) (numbers []int) {
	for n := low - low%step; n <= high; n += step {
		if n >= low {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
