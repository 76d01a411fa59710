package influence

import (
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// The radial families add up, over the stones in reach, a weight that falls with distance.
func init() {
	register := func(name string, rate Parameter, decay func(float64) vec.Decay, formula string) {
		Register(Family{
			Name: name, Parameters: []Parameter{rate, radius, edge, walls, strength}, Cost: Incremental,
			New: func(s Spec) (Model, error) {
				return newRadial(s, falling(decay(s.Value(rate.Name)), s.Value(radius.Name))), nil
			},
			Formula: func(s Spec) string { return fmt.Sprintf(formula, s.Value(rate.Name)) },
		})
	}
	register("power", exponent, vec.Power, "1/d^%g")
	register("exponential", base, vec.Exponential, "%g^d")
}

func newRadial(s Spec, form shape) Model {
	fullCharge := 1
	if s.Text(strength.Name) == strengthFitted {
		fullCharge = learned.WholeStone
	}
	makers := perSize(func(size board.Size) func() Map { return radialMaker(s, form, size, fullCharge) })
	if s.Text(strength.Name) == strengthFitted {
		return newWeighted(makers)
	}
	return modelFunc(func(size board.Size) Map { return makers(size)() })
}

// radialMaker builds the tables for one size, and returns a maker of maps that share them.
// Those count a stone by the After of its changes, which may be a charge of up to fullCharge in place of a colour.
func radialMaker(s Spec, form shape, size board.Size, fullCharge int) func() Map {
	k := newKernel(size, form, s.Text(edge.Name) == edgeMirror, fullCharge)
	units := uniformUnits(size, k.unit)
	if s.Text(edge.Name) == edgeNormalize {
		for p, factor := range normalizers(size, form) {
			units[p] *= factor
		}
	}
	switch {
	case s.Text(walls.Name) == wallsBlock:
		geometry := newSight(k)
		return func() Map { return newWallMap(geometry, units) }
	case k.wide:
		t := newTable[int64](k)
		return func() Map { return &tableMap[int64]{sums: newSums(wide, units), table: t} }
	default:
		t := newTable[int32](k)
		return func() Map { return &tableMap[int32]{sums: newSums(narrow, units), table: t} }
	}
}
