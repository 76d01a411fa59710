package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/predictor"
)

// FittedOn reports whether the game with this fingerprint belongs to the quarter of all games
// from which the families "best" and "chance" and the strength "fitted" may have learnt. Compare on the others.
func FittedOn(fingerprint [16]byte) bool { return fingerprint[0] < 64 }

var predictors = perSize(func(size board.Size) *predictor.Model {
	return predictor.NewModel(predictor.Fitted(), size)
})

func init() {
	Register(Family{Name: "best", Fitted: true, New: func(Spec) (Model, error) {
		return modelFunc(func(size board.Size) Map {
			estimator := predictors(size).NewEstimator()
			// This Func serves one map only, so it may keep the estimator's memory.
			return Func(func(_ board.Size, stones []board.Color, values []float32) {
				estimator.Influence(stones, values)
			}).NewMap(size)
		}), nil
	}})
}

// newWeighted makes each stone of a radial model count by its chain's chance to live.
func newWeighted(makers func(board.Size) func() chargeable) Model {
	return modelFunc(func(size board.Size) Map {
		return newLazyMap(size, &weightedMap{
			chargeable: makers(size)(),
			estimator:  predictors(size).NewEstimator(),
			wanted:     make([]int32, size.Points()),
			charges:    make([]int32, size.Points()),
		})
	})
}

type weightedMap struct {
	chargeable
	estimator *predictor.Estimator
	// charges are what the sums hold, and wanted what they should.
	charges, wanted []int32
}

func (m *weightedMap) evaluate(stones []board.Color) {
	m.estimator.Charges(stones, m.wanted)
	m.Update(stones, nil) // Walls need the stones themselves.
	for p, charge := range m.wanted {
		if charge != m.charges[p] {
			m.charge(board.Point(p), charge-m.charges[p])
			m.charges[p] = charge
		}
	}
}
