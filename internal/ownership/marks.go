package ownership

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// readMarks takes the marks as they stand, and fills nothing before it counts.
// undecided is the number of empty points that have no mark.
func readMarks(g *game.Game, r *game.Replay, final *grid) (result Result, undecided int) {
	stones, marks := r.Final(), markedOwners(g)
	result = Result{Source: fromMarks, Counted: true, Owners: slices.Clone(stones)}
	onStones := false
	for p, mark := range marks {
		if mark != board.Empty {
			result.Owners[p] = mark
			onStones = onStones || stones[p] == -mark
		}
	}
	if !onStones {
		// GNU Go marks empty points only.
		breathes := breathingChains(final, result.Owners)
		for p, stone := range stones {
			if !breathes[final.head(final.spotOf(board.Point(p)))] && marks[p] == board.Empty {
				result.Owners[p] = -stone
			}
		}
	}
	result.TerritoryLead = r.Lost(board.White) - r.Lost(board.Black)
	for p, owner := range result.Owners {
		result.AreaLead += int(owner)
		// A living stone scores nothing, and a dead one is a point and a prisoner.
		result.TerritoryLead += int(owner - stones[p])
		if owner == board.Empty {
			undecided++
		}
	}
	result.Dead = DeadStones(stones, result.Owners)
	return result, undecided
}

// markedOwners takes a point that is marked for both players as unmarked.
func markedOwners(g *game.Game) []board.Color {
	owners := make([]board.Color, g.Size.Points())
	onBoard := func(p board.Point) bool { return p >= 0 && int(p) < len(owners) }
	for _, p := range g.BlackMarks {
		if onBoard(p) {
			owners[p] = board.Black
		}
	}
	forBlack := slices.Clone(owners)
	for _, p := range g.WhiteMarks {
		if onBoard(p) {
			owners[p] = forBlack[p] + board.White
		}
	}
	return owners
}

// breathingChains finds, by head, the chains with a liberty that is not the opponent's.
func breathingChains(g *grid, owners []board.Color) *spotSet {
	var breathes spotSet
	for point, owner := range owners {
		p := g.spotOf(board.Point(point))
		if g.at(p) != vacant {
			continue
		}
		for _, q := range g.beside(p) {
			if g.at(q).isStone() && owner != -g.at(q).color() {
				breathes[g.head(q)] = true
			}
		}
	}
	return &breathes
}
