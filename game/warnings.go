package game

import (
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// The codes of the warnings that bear on the count. Stored runs keep them, so they hold for a stored game too.
const (
	HandicapInferred    = "handicap_inferred"
	HandicapMissing     = "handicap_missing"
	MovesMissing        = "moves_missing"
	OneStoneCompensated = "handicap_compensated"
	NotCompensated      = "handicap_not_compensated"
)

func (g *Game) hasWarning(code string) bool {
	return slices.ContainsFunc(g.Warnings, func(warning string) bool { return strings.HasPrefix(warning, code+":") })
}

// LacksStones reports a record that is known to leave out handicap stones or moves, so that its positions are not the game's.
func (g *Game) LacksStones() bool { return g.hasWarning(HandicapMissing) || g.hasWarning(MovesMissing) }

// CompensatedStones is the handicap for which the rules may give White points.
func (g *Game) CompensatedStones() int {
	switch {
	case g.hasWarning(OneStoneCompensated):
		return 1
	case g.hasWarning(NotCompensated), g.hasWarning(HandicapInferred) && g.whiteOpensWithPass():
		return 0
	}
	return g.Handicap
}

// whiteOpensWithPass reports a game that starts as an even one, with one stone of Black's, and in which White then passes.
func (g *Game) whiteOpensWithPass() bool {
	return len(g.Setup) == 0 && len(g.Moves) > 1 && g.Moves[1] == Move{Color: board.White, Point: board.Pass}
}
