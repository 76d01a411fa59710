package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// FittedOn reports whether the game with this fingerprint belongs to the quarter of all games
// from which the families "best" and "chance" and the strength "fitted" may have learnt. Compare on the others.
func FittedOn(fingerprint [16]byte) bool { return fingerprint[0] < 64 }

var predictors = perSize(func(size board.Size) *learned.Model {
	return learned.NewModel(learned.FittedParams(), size)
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
