package fit

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

const (
	// blocks of games are added up apart and then in order, so that the number of workers changes no bit.
	blocks = 32
	// batchPoints is how many points' features are held before they join the curvature.
	batchPoints = 256
)

// loss gives the cost of a judged point, its slope, and a curvature that is never negative.
type loss func(margin float64) (cost, slope, curvature float64)

func logLoss(margin float64) (cost, slope, curvature float64) {
	wrong := 1 / (1 + math.Exp(margin))
	return max(-margin, 0) - math.Log(max(wrong, 1-wrong)), -wrong, wrong * (1 - wrong)
}

// brier has the curvature of Gauss and Newton.
func brier(margin float64) (cost, slope, curvature float64) {
	wrong := 1 / (1 + math.Exp(margin))
	change := wrong * (1 - wrong)
	return wrong * wrong, -2 * wrong * change, 2 * change * change
}

// sums is the loss over some games at one set of weights, with its derivatives.
type sums struct {
	cost      float64
	points    int64
	slope     []float64
	curvature *mat.SymDense
}

func newSums(weights int) *sums {
	return &sums{slope: make([]float64, weights), curvature: mat.NewSymDense(weights, nil)}
}

// pass goes once through the sampled points of the training games. It keeps each game's slope in f.slopes,
// and nothing for a point, so its memory does not grow with the sample.
func (f *fitter) pass(ctx context.Context, weights []float64) (*sums, error) {
	var parts [blocks]*sums
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(f.study.Workers())
	for block := range parts {
		group.Go(func() (err error) {
			w := f.newWorker(weights)
			for i := block; i < len(f.games) && err == nil; i += blocks {
				err = w.addGame(ctx, i)
			}
			w.flush()
			parts[block] = w.sums
			return err
		})
	}
	err := group.Wait()
	total := newSums(len(weights))
	for _, part := range parts {
		total.cost, total.points = total.cost+part.cost, total.points+part.points
		floats.Add(total.slope, part.slope)
		total.curvature.AddSym(total.curvature, part.curvature)
	}
	return total, err
}

// worker adds up one block.
type worker struct {
	*fitter
	*sums
	weights  []float64
	view     *study.View
	plane    *plane
	features []float64
	// batch is indexed by offset and then point: the features, times the root of the point's curvature.
	batch []float64
	held  int
}

func (f *fitter) newWorker(weights []float64) *worker {
	return &worker{
		fitter: f, sums: newSums(len(weights)), weights: weights, view: f.study.NewView(), plane: f.newPlane(f.strength),
		features: make([]float64, len(weights)), batch: make([]float64, batchPoints*len(weights)),
	}
}

// addGame takes the same sample of the game's points in every pass.
func (w *worker) addGame(ctx context.Context, i int) error {
	fingerprint, slope := w.study.Games[w.games[i]].Fingerprint, w.slopes[i]
	random := rand.New(rand.NewPCG(binary.LittleEndian.Uint64(fingerprint[:]), uint64(w.seed)))
	clear(slope)
	w.view.Load(w.games[i])
	err := w.view.Walk(ctx, func(int) {
		if random.Float64() >= w.positionShare {
			return
		}
		stones := w.view.Cursor.Stones()
		w.plane.load(stones)
		for p, owner := range w.view.Owners {
			if owner != board.Empty && stones[p] == board.Empty && random.Float64() < w.pointShare {
				w.addPoint(board.Point(p), float64(owner)*w.factors[p], slope)
			}
		}
	})
	floats.Add(w.slope, slope)
	if err != nil {
		return err
	}
	return ctx.Err()
}

// addPoint takes the factor that turns the influence at a point into its margin.
func (w *worker) addPoint(p board.Point, factor float64, gameSlope []float64) {
	w.plane.features(p, w.features)
	cost, slope, curvature := w.loss(factor * floats.Dot(w.features, w.weights))
	w.cost, w.points = w.cost+cost, w.points+1
	floats.AddScaled(gameSlope, factor*slope, w.features)
	root := factor * math.Sqrt(curvature)
	for i, feature := range w.features {
		w.batch[i*batchPoints+w.held] = root * feature
	}
	w.held++
	if w.held == batchPoints {
		w.flush()
	}
}

// flush uses gonum's dot product, which is quicker than its SymRankK.
func (w *worker) flush() {
	rows := slices.Collect(slices.Chunk(w.batch, batchPoints))
	for i, row := range rows {
		for j, other := range rows[:i+1] {
			w.curvature.SetSym(j, i, w.curvature.At(j, i)+floats.Dot(row[:w.held], other[:w.held]))
		}
	}
	w.held = 0
}
