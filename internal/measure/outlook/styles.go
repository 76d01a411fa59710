package outlook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// mostPlayers bounds the memory of the intervals, and keeps out those whose few games would make them extremes.
	mostPlayers = 100
	// fewestAsEachColour is the games that a player needs as Black, and as White.
	fewestAsEachColour = 10
)

// group is the games of a player or an era, or all games, on one board size.
type group struct {
	size     board.Size
	by, name string
	// order is an era's place in time.
	order int
}

// The sums of a group, which come once for each colour.
const (
	gamesPlayed = iota
	moyoPoints
	securePoints
	sumsOfAColour
)

// styles pools the counts at styleMove.
type styles struct {
	seed   int64
	chosen map[group]bool
	sums   map[group]*stats.Bootstrap
}

// mostActivePlayers chooses the players with the most records in their rarer colour.
func mostActivePlayers(shares measure.Shares[share]) (map[group]bool, error) {
	played := map[group]*[2]int64{}
	err := shares.EachCopy(func(s *share) {
		for color, name := range []string{s.BlackPlayer, s.WhitePlayer} {
			if name == "" || len(s.Style) == 0 {
				continue
			}
			player := group{size: s.Size(), by: "player", name: name}
			if played[player] == nil {
				player.name = strings.Clone(name) // It may share the memory of a whole batch.
				played[player] = new([2]int64)
			}
			played[player][color]++
		}
	})
	rarer := func(player group) int64 { return min(played[player][0], played[player][1]) }
	players := slices.SortedFunc(maps.Keys(played), func(a, b group) int {
		return cmp.Or(cmp.Compare(rarer(b), rarer(a)), inOrder(a, b))
	})
	chosen := map[group]bool{}
	for _, player := range players[:min(len(players), mostPlayers)] {
		chosen[player] = true
	}
	return chosen, err
}

func inOrder(a, b group) int {
	return cmp.Or(measure.LargerFirst(a.size, b.size), cmp.Compare(a.by, b.by), a.order-b.order, cmp.Compare(a.name, b.name))
}

func (s *styles) add(g *share) {
	if len(g.Style) == 0 {
		return
	}
	addTo := func(to group, asBlack, asWhite bool) {
		var values [2 * sumsOfAColour]float64
		for color, played := range []bool{asBlack, asWhite} {
			if side := g.Style[0][color]; played {
				copy(values[color*sumsOfAColour:], []float64{1, float64(side.Moyo), float64(side.Secure)})
			}
		}
		if s.sums[to] == nil {
			s.sums[to] = stats.NewBootstrap(s.seed, len(values))
		}
		s.sums[to].Add(g.Key(), values[:])
	}
	addTo(group{size: g.Size(), by: "all", name: "all"}, true, true)
	if i := sample.EraOf(int(g.Year)); i >= 0 {
		addTo(group{g.Size(), "era", sample.Eras[i].Name, i}, true, true)
	}
	for _, name := range slices.Compact([]string{g.BlackPlayer, g.WhitePlayer}) {
		if player := (group{size: g.Size(), by: "player", name: name}); s.chosen[player] {
			addTo(player, name == g.BlackPlayer, name == g.WhitePlayer)
		}
	}
}

// addRows weighs the two colours equally, however many games each has.
func (s *styles) addRows(out *folder.Batch) {
	for _, g := range slices.SortedFunc(maps.Keys(s.sums), inOrder) {
		sum := func(color, quantity int) stats.Sums { return s.sums[g].Sum(color*sumsOfAColour + quantity) }
		black, white := sum(0, gamesPlayed), sum(1, gamesPlayed)
		if g.by == "player" && min(black[0], white[0]) < fewestAsEachColour {
			continue
		}
		mean := func(quantity int) stats.Estimate { // (b/B + w/W) / 2 is (bW + wB) / 2BW.
			above, more, below := sum(0, quantity), sum(1, quantity), slices.Clone(black)
			floats.Mul(above, white)
			floats.Mul(more, black)
			floats.Add(above, more)
			floats.Mul(below, white)
			floats.Scale(2, below)
			return stats.Ratio(above, below, int(max(black[0], white[0])))
		}
		moyo, secure := mean(moyoPoints), mean(securePoints)
		Styles.Add(out, Style{
			Board: g.size.String(), By: g.by, Name: g.name, Move: int32(styleMove(g.size)),
			BlackGames: int64(black[0]), WhiteGames: int64(white[0]),
			Moyo: moyo.Value, MoyoLow: table.Number(moyo.Low), MoyoHigh: table.Number(moyo.High),
			Secure: secure.Value, SecureLow: table.Number(secure.Low), SecureHigh: table.Number(secure.High),
		})
	}
}
