package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// This file searches several parameters at once. A score is flat between whole numbers of hits, and may have
// several optima. So a grid finds the hills, a pattern search climbs each, and a simplex follows any slanted ridge.

// effort is how hard a joint search tries.
type effort struct {
	// gridPoints is about the size of a grid, and hills how many of its local optima are climbed.
	gridPoints, hills int
	// finest is the last step of a climb, as a share of an axis. 0 goes down to single numbers.
	finest float64
}

var (
	thoroughEffort  = effort{gridPoints: 81, hills: 3}
	slowModelEffort = effort{gridPoints: 36, hills: 2}
	coarseEffort    = effort{gridPoints: 9, hills: 2, finest: 1.0 / 40}
)

// grid spreads about so many points over a box, with at least three on each axis that has them.
// It also gives the step on each axis.
func (s *search) grid(b box, size int) (points []point, step point) {
	perAxis := max(int(math.Pow(float64(size), 1/float64(len(s.axes)))+0.5), 3)
	var numbers [][]int
	for i, a := range s.axes {
		low, high := a.clamp(b.low[i]), a.clamp(b.high[i])
		step[i] = max((high-low+perAxis-2)/(perAxis-1), 1)
		numbers = append(numbers, spread(low, high, perAxis))
	}
	return crossed(numbers), step
}

// crossed gives every point that has one of the given numbers on each axis.
func crossed(numbers [][]int) []point {
	points := []point{{}}
	for i := range numbers {
		var longer []point
		for _, p := range points {
			for _, number := range numbers[i] {
				p[i] = number
				longer = append(longer, p)
			}
		}
		points = longer
	}
	return points
}

// widened is a box with a margin on every side.
func widened(b box, margin point) box {
	for i := range margin {
		b.low[i], b.high[i] = b.low[i]-margin[i], b.high[i]+margin[i]
	}
	return b
}

func (s *search) exploreJointly(ctx context.Context, thorough bool) error {
	e := coarseEffort
	if thorough && s.isSlow() {
		e = slowModelEffort
	} else if thorough {
		e = thoroughEffort
	}
	var whole box
	for i, a := range s.axes {
		whole.low[i], whole.high[i] = a.low, a.high
		s.blur[i] = max(int(e.finest*float64(a.high-a.low)), 1)
	}
	points, step := s.grid(whole, e.gridPoints)
	if err := s.consider(ctx, slices.Concat(points, s.summits)...); err != nil {
		return err
	}
	hills := s.hills(points, step)
	if len(s.summits) > 0 { // They are near their tops already, so shorter steps will do.
		hills = s.bestFirst(append(s.summits, hills[0]))
		for i := range step {
			step[i] /= 2
		}
	}
	s.summits = nil
	for _, hill := range hills[:min(len(hills), e.hills)] {
		summit, err := s.climb(ctx, hill, step)
		if err != nil {
			return err
		}
		s.summits = append(s.summits, summit)
	}
	if !thorough {
		return nil
	}
	return s.followRidge(ctx, step)
}

// hills lists the points of a grid that no neighbour beats, best first, and one for each plateau.
func (s *search) hills(grid []point, step point) []point {
	hills := slices.DeleteFunc(slices.Clone(grid), func(p point) bool {
		return slices.ContainsFunc(grid, func(other point) bool {
			around := widened(box{p, p}, step)
			with := around
			with.include(other)
			return with == around && s.merit(other) > s.merit(p)
		})
	})
	return s.bestFirst(hills)
}

// bestFirst keeps one of the points that tie.
func (s *search) bestFirst(points []point) []point {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(s.merit(b), s.merit(a)) })
	return slices.CompactFunc(points, func(a, b point) bool { return s.merit(a) == s.merit(b) })
}

// climb moves to the best neighbour at half the given step, and halves that again when none is better.
func (s *search) climb(ctx context.Context, at, step point) (summit point, err error) {
	for finished, moved := false, false; !finished || moved; {
		if !moved {
			finished = true
			for i := range s.axes {
				step[i] = max(step[i]/2, s.blur[i])
				finished = finished && step[i] == s.blur[i]
			}
		}
		around := s.neighbours(at, step)
		if err := s.consider(ctx, around...); err != nil {
			return at, err
		}
		best := slices.MaxFunc(around, func(a, b point) int { return cmp.Compare(s.merit(a), s.merit(b)) })
		moved = s.merit(best) > s.merit(at)
		if moved {
			at = best
		}
	}
	return at, nil
}

// neighbours are a step away along one axis, and with two axes also along both.
func (s *search) neighbours(at, step point) (points []point) {
	moved := func(p point, i, direction int) point {
		p[i] = s.axes[i].clamp(p[i] + direction*step[i])
		return p
	}
	for _, direction := range []int{-1, 1} {
		for i := range s.axes {
			points = append(points, moved(at, i, direction))
		}
		if along := moved(at, 0, direction); len(s.axes) == 2 {
			points = append(points, moved(along, 1, -1), moved(along, 1, 1))
		}
	}
	return points
}

// followRidge runs Nelder and Mead's simplex from the best point so far, in units of the first grid's step.
func (s *search) followRidge(ctx context.Context, step point) (err error) {
	const triesPerAxis = 15
	start, _ := s.optimum()
	problem := optimize.Problem{Func: func(x []float64) float64 {
		p := start
		for i, a := range s.axes {
			p[i] = a.clamp(start[i] + int(math.Round(x[i]*float64(step[i]))))
		}
		if err == nil {
			err = s.consider(ctx, p)
		}
		if err != nil {
			return 0
		}
		return -s.merit(p)
	}}
	settings := &optimize.Settings{FuncEvaluations: triesPerAxis * len(s.axes)}
	// Every point that it tried is a candidate, so neither its result nor why it stopped matters.
	_, _ = optimize.Minimize(problem, make([]float64, len(s.axes)), settings, &optimize.NelderMead{SimplexSize: 0.5})
	return err
}

// sharpenJointly lays a grid over the region that is nearly as good, and then over the interval
// until that stays within one, so that the first grid decides neither.
func (s *search) sharpenJointly(ctx context.Context) error {
	const regionPoints, intervalPoints, mostRounds = 81, 36, 4
	best, _ := s.optimum()
	margin := func(b box) (m point) {
		for i, a := range s.axes {
			m[i] = max((b.high[i]-b.low[i])/4, (a.high-a.low)/200, 1)
		}
		return m
	}
	region := s.nearlyAsGood(best)
	points, step := s.grid(widened(region, margin(region)), regionPoints)
	var covered box
	for round := range mostRounds {
		if err := s.consider(ctx, points...); err != nil {
			return err
		}
		best, _ = s.optimum()
		if _, err := s.climb(ctx, best, point{}); err != nil {
			return err
		}
		_, interval := s.optimum()
		with := covered
		with.include(interval.low)
		with.include(interval.high)
		if round > 0 && with == covered {
			break
		}
		covered = widened(interval, margin(interval))
		points, step = s.grid(covered, intervalPoints)
	}
	s.blur = step
	return nil
}
