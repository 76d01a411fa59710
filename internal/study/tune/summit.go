package tune

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/seiryoku-go/seiryoku/stats"
)

// This file locates the top of a flat and jagged curve, so that those of groups or slices can be compared.

// proposeCandidates searches coarsely, and adds the best point and a grid over the top of its hill.
// The grid has round steps, so that those of different groups overlap. A nil search proposes none.
func (s *search) proposeCandidates(ctx context.Context, proposed map[point]bool) error {
	if s == nil {
		return nil
	}
	if err := s.run(ctx, false); err != nil {
		return err
	}
	best, top := s.optimum()
	stepsAcross, margin := 20, s.blur
	if len(s.axes) > 1 { // A grid in several dimensions is too coarse to find the summit itself.
		stepsAcross = max(8-2*len(s.axes), 1)
		for i := range s.axes {
			s.blur[i] = 1
		}
		var err error
		if best, err = s.climb(ctx, best, margin); err != nil {
			return err
		}
	}
	near := s.nearlyAsGood(best)
	top.include(near.low)
	top.include(near.high)
	top = widened(top, margin)
	var numbers [][]int
	for i, a := range s.axes {
		low, high := a.clamp(top.low[i]), a.clamp(top.high[i])
		numbers = append(numbers, multiples(roundStep(high-low, stepsAcross), low, high))
	}
	for _, p := range append(crossed(numbers), best) {
		proposed[p] = true
	}
	return nil
}

// smoothedOptima gives the best value on each axis, for the games as they are and in each replicate.
func (s *search) smoothedOptima() []stats.Draws {
	points := s.points()
	optima, merits := make([]stats.Draws, len(s.axes)), make([]float64, len(points))
	first := s.training(points[0])
	for replicate, judged := range first.judged {
		for k, p := range points {
			merits[k] = s.training(p).merit[replicate] / judged
		}
		for i, a := range s.axes {
			value := math.NaN()
			if judged > 0 {
				value = a.summit(profileOn(i, points, merits))
			}
			optima[i] = stats.Draws{Values: append(optima[i].Values, value), Games: first.games}
		}
	}
	return optima
}

// profileOn gives the numbers that the points have on an axis, in order, and the best merit at each.
func profileOn(axis int, points []point, merits []float64) (numbers []int, best []float64) {
	for k, p := range points {
		i, found := slices.BinarySearch(numbers, p[axis])
		if found {
			best[i] = max(best[i], merits[k])
		} else {
			numbers, best = slices.Insert(numbers, i, p[axis]), slices.Insert(best, i, merits[k])
		}
	}
	return numbers, best
}

// summit finds the value at the top of a curve. Near its top a score is flat and jagged, so the highest point is
// largely noise. Where enough points lie close below the highest, the top is that of a parabola through them.
func (a axis) summit(numbers []int, merits []float64) float64 {
	const closeBelow, fewestPoints = 0.0005, 5
	highest := floats.MaxIdx(merits)
	first, last := highest, highest
	for first > 0 && merits[first-1] >= merits[highest]-closeBelow {
		first--
	}
	for last+1 < len(merits) && merits[last+1] >= merits[highest]-closeBelow {
		last++
	}
	if a.Whole || a.radii != nil || last-first+1 < fewestPoints {
		return a.value(numbers[highest])
	}
	top, found := topOfParabola(numbers[first:last+1], merits[first:last+1])
	if !found {
		return a.value(numbers[highest])
	}
	top = math.Round(10*top) / math.Pow10(a.digits+1) // With one more digit than the grid, no interval is a single point.
	return min(max(top, a.value(numbers[first])), a.value(numbers[last]))
}

// topOfParabola fits one by least squares, and finds no top if it opens upwards.
func topOfParabola(xs []int, ys []float64) (top float64, found bool) {
	middle := float64(xs[0]+xs[len(xs)-1]) / 2
	powers := mat.NewDense(len(xs), 3, nil)
	for i, x := range xs {
		offset := float64(x) - middle
		powers.SetRow(i, []float64{1, offset, offset * offset})
	}
	var fitted mat.VecDense
	if err := fitted.SolveVec(powers, mat.NewVecDense(len(ys), ys)); err != nil || fitted.AtVec(2) >= 0 {
		return 0, false
	}
	return middle - fitted.AtVec(1)/(2*fitted.AtVec(2)), true
}
