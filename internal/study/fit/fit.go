// Package fit fits a free weight to every offset of a kernel, by logistic regression of each judged
// point's final owner on the stones around it. No form of decay is assumed.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// mostOffsets allows every offset of a 25x25 board.
	mostOffsets = 330
	// The points of one position tell much the same, so a large sample is thinned to about this many
	// points, from this many positions.
	mostPoints, mostPositions = 1_500_000, 100_000
	mostPasses                = 40
	// digits is the decimals of a weight, far finer than its interval.
	digits = 5
)

// Weight is an offset's weight, relative to that at distance 1. Its interval is NaN if no point had a stone there.
type Weight struct {
	DX, DY int
	stats.Estimate
}

// Result has the weights in order of distance.
type Result struct {
	Weights         []Weight
	Notes, Warnings []string
}

type fitter struct {
	*layout
	study *study.Study
	loss  loss
	seed  int64
	// strength is nil unless stones count by their chance to live.
	strength *learned.Model
	// games indexes the study's training games, and slopes is indexed like games.
	games  []int
	slopes [][]float64
	// The shares that are sampled.
	positionShare, pointShare float64
	// factors multiply the influence at each point. Only the edge fix "normalize" has others than 1.
	factors []float64
}

// Shape learns from the study's training games, with the radius, edge fix and strength of options.
// Accuracy has no slope to follow, so for that objective it fits the log loss.
func Shape(ctx context.Context, s *study.Study, options influence.Spec, objective string, seed int64,
	progress func(done, total int),
) (*Result, error) {
	size := s.Size
	f := &fitter{layout: newLayout(size, options), study: s, loss: logLoss, seed: seed}
	if len(f.offsets) == 0 || len(f.offsets) > mostOffsets {
		return nil, fmt.Errorf("radius: a shape has 1 to %d weights, and this one would have %d", mostOffsets, len(f.offsets))
	}
	if objective == "brier" {
		f.loss = brier
	}
	if options.Text("strength") == "fitted" {
		f.strength = learned.NewModel(learned.FittedParams(), size)
	}
	points := f.chooseSample()
	weights, at, settled, err := f.descend(ctx, options.Text("edge") == "normalize", progress)
	if err != nil {
		return nil, err
	}
	result, err := f.describe(weights, at)
	if err == nil && at.points < points {
		const note = "The weights were fitted on a random sample of %s of the training games' %s scored points."
		result.Notes = append(result.Notes, fmt.Sprintf(note, text.Thousands(at.points), text.Thousands(points)))
	}
	if err == nil && !settled {
		result.Warnings = append(result.Warnings, fmt.Sprintf("The fit had not converged after %d steps.", mostPasses))
	}
	return result, err
}

// chooseSample returns the number of points that it is drawn from.
func (f *fitter) chooseSample() (points int64) {
	for i, split := range f.study.Split {
		if split == study.Train {
			f.games, f.slopes = append(f.games, i), append(f.slopes, make([]float64, len(f.offsets)))
			points += int64(f.study.Judged[i])
		}
	}
	positions := float64(f.study.Positions) * float64(len(f.games)) / float64(len(f.study.Games))
	f.positionShare = min(mostPositions/positions, 1)
	f.pointShare = mostPoints / (f.positionShare * float64(points))
	return points
}

// ridge is the strength of a pull towards zero. It is weak beside any real sample, and keeps the weights
// finite where the owners can be told without error.
func (f *fitter) ridge(points int64) float64 {
	const games = 0.01 // It weighs about as much as this many games.
	return games * float64(points) / float64(len(f.games))
}

// descend takes Newton's steps from zero, and halves one that raises the loss. It returns
// the weights and the sums at them, which f.slopes belong to.
func (f *fitter) descend(ctx context.Context, normalize bool, progress func(done, total int),
) (weights []float64, at *sums, settled bool, err error) {
	// The factors of "normalize" depend on the weights, so they follow those for the first few passes.
	const normalizingPasses, usualPasses = 5, 7
	weights = make([]float64, len(f.offsets))
	f.factors = slices.Repeat([]float64{1}, f.size.Points())
	step, least := mat.NewVecDense(len(weights), nil), math.Inf(1)
	for pass := 0; ; pass++ {
		if normalize && pass < normalizingPasses {
			f.factors, least = f.normalizers(weights), math.Inf(1)
		}
		if at, err = f.pass(ctx, weights); err != nil {
			return nil, nil, false, err
		}
		progress(pass+1, max(pass+2, usualPasses))
		ridge := f.ridge(at.points)
		for i, weight := range weights {
			at.cost, at.slope[i] = at.cost+ridge*weight*weight/2, at.slope[i]+ridge*weight
			at.curvature.SetSym(i, i, at.curvature.At(i, i)+ridge)
		}
		if pass+1 == mostPasses {
			return weights, at, false, nil
		}
		if at.cost > least {
			step.ScaleVec(0.5, step)
			floats.Add(weights, step.RawVector().Data)
			continue
		}
		least = at.cost
		var factored mat.Cholesky
		if !factored.Factorize(at.curvature) || factored.SolveVecTo(step, mat.NewVecDense(len(weights), at.slope)) != nil {
			return nil, nil, false, errTooLittle
		}
		promised := floats.Dot(step.RawVector().Data, at.slope)
		if promised <= 1e-6*at.cost && (!normalize || pass >= normalizingPasses) {
			return weights, at, true, nil
		}
		floats.Sub(weights, step.RawVector().Data)
	}
}

var errTooLittle = errors.New("the scored points of the training games hold too little information to fit a shape")

// describe resamples whole games. A replicate's weights are one Newton step from the fitted ones,
// so no replicate needs a fit of its own.
func (f *fitter) describe(weights []float64, at *sums) (*Result, error) {
	var factored mat.Cholesky
	var inverse mat.SymDense
	if weights[0] == 0 || !factored.Factorize(at.curvature) || factored.InverseTo(&inverse) != nil {
		return nil, errTooLittle
	}
	bootstrap, seen := stats.NewBootstrap(f.seed, len(weights)), make([]bool, len(weights))
	var pull mat.VecDense
	for i, slope := range f.slopes {
		pull.MulVec(&inverse, mat.NewVecDense(len(slope), slope))
		bootstrap.Add(f.study.Games[f.games[i]].Fingerprint, pull.RawVector().Data)
		for j := range slope {
			seen[j] = seen[j] || slope[j] != 0
		}
	}
	replicates := func(j int, sign float64) stats.Sums {
		pulls := bootstrap.Sum(j)
		floats.AddConst(-pulls[0]-weights[j], pulls)
		floats.Scale(-sign, pulls)
		return pulls
	}
	unit, result := replicates(0, math.Copysign(1, weights[0])), &Result{}
	round := func(value float64) float64 { return math.Round(value*math.Pow10(digits))/math.Pow10(digits) + 0 }
	for j, o := range f.offsets {
		e := stats.Ratio(replicates(j, 1), unit, len(f.games))
		if !seen[j] {
			e.Low, e.High = math.NaN(), math.NaN()
		}
		e = stats.Estimate{Value: round(e.Value), Low: round(min(e.Low, e.Value)), High: round(max(e.High, e.Value))}
		result.Weights = append(result.Weights, Weight{o.dx, o.dy, e})
	}
	if weights[0] < 0 || slices.Min(unit) <= 0 {
		const warning = "The weight at distance 1 is not clearly positive. The others are relative to its absolute value."
		result.Warnings = append(result.Warnings, warning)
	}
	return result, nil
}
