package outlook

import (
	"math"
	"slices"
	"sort"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Counter follows whole games on one board size. It computes no chance: each curve rises,
// so a zone begins at some sum, and only the sums beyond that need counting.
// It is not safe for concurrent use.
type Counter struct {
	moyo, secure *score.Level
	counts       []learned.Counts
}

// NewCounter needs a valid size.
func NewCounter(size board.Size) *Counter {
	table, curves := learned.ChanceTable(size), learned.CurvesByPoint(size)
	level := func(zone learned.Zone) *score.Level {
		least := make([]int32, len(curves))
		for p, curve := range curves {
			least[p] = int32(sort.Search(math.MaxInt32, func(sum int) bool { return learned.ZoneOf(curve.Of(int32(sum))) >= zone }))
		}
		return score.NewLevel(table, least)
	}
	return &Counter{moyo: level(learned.Moyo), secure: level(learned.Secure)}
}

// Follow gives the counts at each position that the sheet is loaded with. They are valid until the next call.
func (c *Counter) Follow(sheet *score.Sheet) []learned.Counts {
	c.counts = slices.Grow(c.counts[:0], sheet.Positions())[:sheet.Positions()]
	for side, color := range []board.Color{board.Black, board.White} {
		secure, both := c.secure.Count(sheet, color), c.moyo.Count(sheet, color)
		for i := range c.counts {
			c.counts[i][side] = learned.Side{
				Secure: secure[i].Points, Moyo: both[i].Points - secure[i].Points,
				SecureKept: secure[i].Owned, MoyoKept: both[i].Owned - secure[i].Owned,
			}
		}
	}
	return c.counts
}
