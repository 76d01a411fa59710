package influence

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

func init() {
	Register(Family{
		Name: "chance", Fitted: true, Output: AsOwnership,
		New: func(Spec) (Model, error) {
			return modelFunc(func(size board.Size) Map { return chanceMakers(size)() }), nil
		},
		Reach: func(Spec) func(dx, dy int) bool { return withinSquared(reachOf(learned.ChanceRadius)) },
	})
}

var chanceMakers = perSize(func(size board.Size) func() Map {
	table, curves, units := learned.ChanceTable(size), learned.CurvesByPoint(size), uniformUnits(size, learned.ChanceUnit)
	return func() Map { return &chanceMap{tableMap[int32]{sums: newSums(narrow, units), table: table}, curves} }
})

// chanceMap has the signs of its sums, and so their fast paths. Only its values cost more.
type chanceMap struct {
	tableMap[int32]
	curves []learned.Curve
}

func (m *chanceMap) Values(dst []float32) {
	totals, dst := m.totals[:len(m.curves)], dst[:len(m.curves)]
	for p, curve := range m.curves {
		dst[p] = curve.Of(totals[p])
	}
}
