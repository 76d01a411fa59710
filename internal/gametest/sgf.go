package gametest

import (
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// SGF writes a game's size, setup, moves and marks, with more properties for the root.
func SGF(g *game.Game, root string) string {
	tree := record.SGFTree(g, func(move int) string { return map[int]string{0: root}[move] })
	marks := record.SGFPoints("TB", g.Size, g.BlackMarks...) + record.SGFPoints("TW", g.Size, g.WhiteMarks...)
	return strings.TrimSuffix(tree, ")\n") + marks + ")\n"
}
