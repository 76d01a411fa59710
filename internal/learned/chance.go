package learned

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// The decay that the curves were fitted to.
const (
	ChanceBase   = 0.5
	ChanceRadius = 13
)

// ChanceUnit is the influence of 1 in a sum. Sums stay under 13 in size, and an int32 then holds up to 16.
const ChanceUnit = 1.0 / (1 << 27)

// ChanceTable has what a stone adds to the sum at each point.
func ChanceTable(size board.Size) *vec.Table[int32] {
	decay := vec.Exponential(ChanceBase)
	return vec.Strips(size, func(squared int) int32 {
		if squared == 0 || squared > ChanceRadius*ChanceRadius {
			return 0
		}
		return int32(math.Round(decay(squared) / ChanceUnit))
	})
}

// Curve is one line's. Neither number is negative, so it rises.
type Curve struct{ Linear, Quadratic float64 }

// Value is 2P - 1, where P is the chance that Black ends up owning an empty point with this influence.
// It is tanh z to within 0.001: sinh z, from its first three terms, over cosh z. Unlike math.Tanh, that gives the
// same bits on every CPU, since IEEE 754 rounds each operation exactly, and the conversions forbid fusing them.
func (c Curve) Value(influence float64) float64 {
	z := float64(influence * (c.Linear + float64(c.Quadratic*math.Abs(influence))))
	square := float64(z * z)
	sinh := float64(z * (1 + float64(square*(1./6+float64(square*(1./120))))))
	return sinh / math.Sqrt(1+float64(sinh*sinh))
}

// Of is the map's value for a sum.
func (c Curve) Of(sum int32) float32 { return float32(c.Value(float64(sum) * ChanceUnit)) }

// Curves has one for each of the first four lines, and one for all higher ones.
type Curves [5]Curve

// LineOf gives a point's index in Curves.
func LineOf(size board.Size, p board.Point) int { return min(size.Line(p), len(Curves{})) - 1 }

//go:embed chance.json
var fittedCurves []byte

// FittedCurves gives the curves that tools/fitchance found.
var FittedCurves = sync.OnceValue(func() (curves Curves) {
	if err := json.Unmarshal(fittedCurves, &curves); err != nil {
		panic("learned: chance.json: " + err.Error())
	}
	return curves
})

// CurvesByPoint gives the fitted curve of each point.
func CurvesByPoint(size board.Size) []Curve {
	curves := make([]Curve, size.Points())
	for p := range curves {
		curves[p] = FittedCurves()[LineOf(size, board.Point(p))]
	}
	return curves
}
