package game

import (
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// The codes of the warnings that bear on the count. Stored runs keep them, so they hold for a stored game too.
const (
	HandicapInferred    = "handicap_inferred"        // Warning: The header gives no handicap, so it was counted from Black's stones.
	HandicapMissing     = "handicap_missing"         // Warning: Handicap stones are missing, and their places are unknown. The game is not scored.
	MovesMissing        = "moves_missing"            // Warning: A record has fewer moves than its header says, or a gap. The game is not scored.
	OneStoneCompensated = "handicap_compensated"     // Warning: OGS gives White a point for a handicap of 1, and `computed_lead` includes it.
	NotCompensated      = "handicap_not_compensated" // Warning: OGS gave White no points for Black's stones, and nor does `computed_lead`.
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
