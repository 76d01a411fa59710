package outlook

import (
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

var zones = [...]string{"secure", "moyo"}

// The sums of one bin of moves. All but the first two come once for each zone.
const (
	reaching = iota
	reachingJudged
	points       = 2
	judgedOnly   = points + len(zones)
	kept         = judgedOnly + len(zones)
	sumsInOneBin = kept + len(zones)
)

// outlooks pools, for each board size, both players' secure points and moyo at every tenth move.
type outlooks struct {
	seed   int64
	bySize map[board.Size]*stats.Bootstrap
	values []float64
}

func (o *outlooks) add(g *share) {
	size := g.Size()
	if len(g.ByBin) == 0 {
		return
	}
	if o.bySize[size] == nil {
		o.bySize[size] = stats.NewBootstrap(o.seed, binsOf(size)*sumsInOneBin)
	}
	o.values = o.values[:0]
	for _, counts := range g.ByBin {
		bin := [sumsInOneBin]float64{reaching: 1}
		for _, side := range counts {
			bin[points] += float64(side.Secure)
			bin[points+1] += float64(side.Moyo)
			bin[kept] += float64(side.SecureKept)
			bin[kept+1] += float64(side.MoyoKept)
		}
		if g.Cohort == folder.Counted {
			bin[reachingJudged], bin[judgedOnly], bin[judgedOnly+1] = 1, bin[points], bin[points+1]
		} else { // Only a real ending shows what was kept.
			bin[kept], bin[kept+1] = 0, 0
		}
		o.values = append(o.values, bin[:]...)
	}
	o.bySize[size].Add(g.Key(), o.values)
}

func (o *outlooks) addRows(out *folder.Batch) {
	for _, size := range slices.SortedFunc(maps.Keys(o.bySize), measure.LargerFirst) {
		for bin := range binsOf(size) {
			sum := func(quantity int) stats.Sums { return o.bySize[size].Sum(bin*sumsInOneBin + quantity) }
			for zone := 0; zone < len(zones) && sum(reaching)[0] > 0; zone++ {
				both := stats.Ratio(sum(points+zone), sum(reaching), int(sum(reaching)[0]))
				share := stats.Ratio(sum(kept+zone), sum(judgedOnly+zone), int(sum(reachingJudged)[0]))
				OutlookByMoves.Add(out, OutlookByMove{
					Board: size.String(), Move: int32((bin + 1) * score.MovesPerBin), Zone: zones[zone],
					Games: int64(sum(reaching)[0]), JudgedGames: int64(sum(reachingJudged)[0]),
					Points: both.Value / 2, PointsLow: table.Number(both.Low / 2), PointsHigh: table.Number(both.High / 2),
					Kept: table.Number(share.Value), KeptLow: table.Number(share.Low), KeptHigh: table.Number(share.High),
				})
			}
		}
	}
}
