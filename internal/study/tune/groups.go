package tune

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// This file finds the optimum of each group of games, among candidates that all groups share.

// addGroups adds the rows of the table groups, if the job has groups, and describes them.
func (t *tuner) addGroups(ctx context.Context, asked variant, summits []point, d *study.Data, out *folder.Batch) error {
	if t.pool.Groups == nil {
		return nil
	}
	searches, err := t.searchGroups(ctx, asked, summits)
	if err != nil {
		return err
	}
	groups := make([]study.GroupColumns, len(searches))
	optima := make([][]study.Draws, len(t.axes)) // They are by axis and then by group.
	for i := range t.axes {
		optima[i] = make([]study.Draws, len(searches))
	}
	for g, s := range searches {
		groups[g] = t.pool.Groups[g].Columns(nil)
		if s != nil {
			groups[g] = t.pool.Groups[g].Columns(s.Study)
			for i, draws := range s.smoothedOptima() {
				optima[i][g] = draws
			}
		}
	}
	for g, group := range groups {
		for i, a := range t.axes {
			e := optima[i][g].Estimate(group.TooFewGames)
			TunedGroups.Add(out, TunedGroup{
				GroupColumns: group, Parameter: a.Name, AtEnd: e.Value == a.value(a.low) || e.Value == a.value(a.high),
				Optimum: table.Number(e.Value), Low: table.Number(e.Low), High: table.Number(e.High),
				GroupDifference: t.pool.Difference(g, groups, optima[i]),
			})
		}
	}
	t.pool.DescribeGroups(d, groups, len(t.axes))
	return nil
}

// searchGroups gives each group an equal share of the positions, however many games it has. An optimum is not
// a score, so no game is held out. The search of a group that scores nothing is nil.
func (t *tuner) searchGroups(ctx context.Context, asked variant, summits []point) ([]*search, error) {
	const fewestPositions = 25_000
	groups := t.pool.Groups
	searches, shared := make([]*search, len(groups)), map[point]bool{}
	for g, group := range groups {
		v := asked
		v.question.Games, v.question.NoHoldout = group.Games, true
		b, err := t.benchFor(v, max(study.Positions/len(t.axes)/len(groups), fewestPositions), slowPerGame)
		if errors.Is(err, study.ErrNothingJudged) {
			continue
		} else if err != nil {
			return nil, err
		}
		s := t.newSearch(b, v.model, t.axes...)
		s.summits, searches[g] = slices.Clone(summits), s
		wanted, err := s.proposeCandidates(ctx)
		if err != nil {
			return nil, err
		}
		for _, p := range wanted {
			shared[p] = true
		}
		t.progress("searching the groups", g+1, 2*len(groups))
	}
	for g, s := range searches {
		if s != nil {
			clear(s.candidates)
			if err := s.consider(ctx, slices.SortedFunc(maps.Keys(shared), comparePoints)...); err != nil {
				return nil, err
			}
		}
		t.progress("searching the groups", len(groups)+g+1, 2*len(groups))
	}
	return searches, nil
}

// proposeCandidates searches coarsely, and gives the best point and a grid over the top of its hill.
// The grid has round steps, so that those of different groups overlap.
func (s *search) proposeCandidates(ctx context.Context) ([]point, error) {
	if err := s.run(ctx, false); err != nil {
		return nil, err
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
			return nil, err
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
	return append(crossed(numbers), best), nil
}

// smoothedOptima gives the best value on each axis, for the games as they are and in each replicate.
func (s *search) smoothedOptima() []study.Draws {
	points := s.points()
	optima, merits := make([]study.Draws, len(s.axes)), make([]float64, len(points))
	for replicate, judged := range s.candidates[points[0]].Judged(study.Train) {
		for k, p := range points {
			merits[k] = s.candidates[p].Merit[study.Train][replicate] / judged
		}
		for i, a := range s.axes {
			value := math.NaN()
			if judged > 0 {
				value = a.summit(profileOn(i, points, merits))
			}
			optima[i] = append(optima[i], value)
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
