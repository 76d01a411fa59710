package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/predictor"
)

// FittedOn reports whether the game with this fingerprint belongs to the quarter of all games
// from which the family "best" and the strength "fitted" may have learnt. Compare on the others.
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

// wholeStone is the charge of a stone that is sure to live.
const wholeStone = 32

// newWeighted makes each stone of a radial model count by its chain's chance to live.
func newWeighted(makers func(board.Size) func() chargeable) Model {
	return modelFunc(func(size board.Size) Map {
		return newLazyMap(size, &weightedMap{
			chargeable: makers(size)(),
			estimator:  predictors(size).NewEstimator(),
			chances:    make([]float32, size.Points()),
			charges:    make([]int32, size.Points()),
		})
	})
}

type weightedMap struct {
	chargeable
	estimator *predictor.Estimator
	chances   []float32
	charges   []int32
}

func (m *weightedMap) evaluate(stones []board.Color) {
	m.estimator.Chances(stones, m.chances)
	m.Update(stones, nil) // Walls need the stones themselves.
	for p, color := range stones {
		charge := int32(color) * int32(float32(m.chances[p]*wholeStone)+0.5)
		if charge != m.charges[p] {
			m.charge(board.Point(p), charge-m.charges[p])
			m.charges[p] = charge
		}
	}
}
