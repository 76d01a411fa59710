package draw

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// symbols holds one for Black and one for White. These and the grid all have the same
// East Asian width, so rows line up whether a terminal draws them narrow or wide.
type symbols struct{ black, white rune }

var (
	stoneSymbols  = symbols{'●', '○'}
	deadSymbols   = symbols{'▲', '△'}
	strongSymbols = symbols{'■', '□'}
	weakSymbols   = symbols{'◆', '◇'}
	gridSymbols   = [3][]rune{[]rune("┏┯┓"), []rune("┠┼┨"), []rune("┗┷┛")}
)

func (s symbols) of(color board.Color) rune {
	if color == board.Black {
		return s.black
	}
	return s.white
}

// Text writes the board in the article's symbols, with a legend.
func Text(w io.Writer, b Board) error {
	b, err := b.checked()
	if err != nil {
		return err
	}
	var out strings.Builder
	if b.Title != "" {
		fmt.Fprintln(&out, b.Title)
	}
	fmt.Fprintln(&out, "  ", strings.Join(strings.Split(board.VertexColumns[:b.Size.Width], ""), " "))
	for y := range b.Size.Height {
		fmt.Fprintf(&out, "%2d", b.Size.Height-y)
		for x := range b.Size.Width {
			p := b.Size.Point(x, y)
			isHere := func(big learned.BigPoint) bool { return big.Point == p }
			if rank := 1 + slices.IndexFunc(b.BigPoints, isHere); rank > 0 && rank < 100 {
				fmt.Fprintf(&out, "%2d", rank)
			} else {
				fmt.Fprintf(&out, " %c", b.symbol(p))
			}
		}
		fmt.Fprintln(&out)
	}
	out.WriteString(b.textLegend())
	_, err = io.WriteString(w, out.String())
	return err
}

func (b Board) symbol(p board.Point) rune {
	switch stone, side := b.Stones[p], b.side(p); {
	case stone != board.Empty && b.isDead(p):
		return deadSymbols.of(stone)
	case stone != board.Empty:
		return stoneSymbols.of(stone)
	case side == board.Empty:
		x, y := b.Size.XY(p)
		return gridSymbols[third(y, b.Size.Height)][third(x, b.Size.Width)]
	case b.isWeak(p):
		return weakSymbols.of(side)
	default:
		return strongSymbols.of(side)
	}
}

// third is 0 on the first line, 2 on the last and 1 between them.
func third(i, side int) int {
	switch i {
	case 0:
		return 0
	case side - 1:
		return 2
	}
	return 1
}

func (b Board) textLegend() string {
	legend := "Stones: ● Black  ○ White"
	if b.Owners != nil {
		legend += "  ▲ dead Black  △ dead White"
	}
	if b.Last != board.Pass {
		legend += "  (last move " + board.VertexName(b.Size, b.Last) + ")"
	}
	switch {
	case b.Owners != nil:
		legend += "\nTerritory: ■ Black  ┼ neither  □ White"
	case b.Moyo:
		counts := learned.Count(b.Stones, b.Values, nil)
		legend += fmt.Sprintf("\nBlack: ■ %d secure  ◆ %d moyo    White: □ %d secure  ◇ %d moyo",
			counts[0].Secure, counts[0].Moyo, counts[1].Secure, counts[1].Moyo)
	case b.Values != nil:
		legend += fmt.Sprintf("\nInfluence: ■ Black  ◆ weak Black  ┼ none  ◇ weak White  □ White  (weak is under %g)",
			b.Threshold)
	}
	for i, big := range b.BigPoints {
		legend += fmt.Sprintf("\nBig point %d: %s gains %.1f", i+1, board.VertexName(b.Size, big.Point), big.Size)
	}
	return legend + "\n"
}
