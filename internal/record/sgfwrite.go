package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// This file writes a game as SGF, in UTF-8, so that package sgfio reads the same game back.

var (
	letters = map[board.Color]string{board.Black: "B", board.White: "W", board.Empty: "E"}
	escaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`)
)

// SGFText is a property with one value of any text, or nothing if that is empty.
func SGFText(name, value string) string {
	if value == "" {
		return ""
	}
	return name + "[" + escaper.Replace(value) + "]"
}

// SGFPoints is a property with a value for each point, or nothing if there is none.
func SGFPoints(name string, size board.Size, points ...board.Point) string {
	if len(points) == 0 {
		return ""
	}
	text := []byte(name)
	for _, p := range points {
		if x, y := size.XY(p); p == board.Pass {
			text = append(text, "[]"...)
		} else {
			text = append(text, '[', byte('a'+x), byte('a'+y), ']')
		}
	}
	return string(text)
}

// SGFHeader is the root's properties for all that is known of a game besides its board.
func SGFHeader(g *game.Game) string {
	var komi, handicap string
	if g.HasKomi {
		komi = strconv.FormatFloat(g.Komi, 'f', -1, 64)
	}
	if g.Handicap > 0 {
		handicap = strconv.Itoa(g.Handicap)
	}
	return "GM[1]FF[4]CA[UTF-8]" + SGFText("PB", g.BlackPlayer) + SGFText("BR", g.BlackRank) +
		SGFText("PW", g.WhitePlayer) + SGFText("WR", g.WhiteRank) + SGFText("EV", g.Event) + SGFText("DT", g.Date) +
		SGFText("RU", g.Rules) + SGFText("KM", komi) + SGFText("HA", handicap) + SGFText("RE", g.Result.Raw)
}

// SGFTree writes the size, setup and moves, and leaves out the territory marks.
// more gives further properties for the node of each move, and with 0 for the root.
func SGFTree(g *game.Game, more func(move int) string) string {
	var text strings.Builder
	if g.Size.Width == g.Size.Height {
		fmt.Fprintf(&text, "(;SZ[%d]", g.Size.Width)
	} else {
		fmt.Fprintf(&text, "(;SZ[%d:%d]", g.Size.Width, g.Size.Height)
	}
	text.WriteString(more(0) + sgfSetup(g, 0))
	for i, move := range g.Moves {
		text.WriteString("\n;" + SGFPoints(letters[move.Color], g.Size, move.Point) + more(i+1))
		if later := sgfSetup(g, i+1); later != "" { // SGF keeps setup and moves in separate nodes.
			text.WriteString("\n;" + later)
		}
	}
	return text.String() + ")\n"
}

// sgfSetup names each point once, as SGF requires, with the placement that lasts.
func sgfSetup(g *game.Game, afterMove int) (properties string) {
	byColor, placed := map[board.Color][]board.Point{}, map[board.Point]bool{}
	for _, placement := range slices.Backward(g.Setup) {
		if placement.AfterMove == afterMove && !placed[placement.Point] {
			placed[placement.Point] = true
			byColor[placement.Color] = append(byColor[placement.Color], placement.Point)
		}
	}
	for _, color := range []board.Color{board.Black, board.White, board.Empty} {
		slices.Reverse(byColor[color])
		properties += SGFPoints("A"+letters[color], g.Size, byColor[color]...)
	}
	return properties
}
