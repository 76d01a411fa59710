package draw

import (
	"fmt"
	"image/color"
	"math"

	"github.com/seiryoku-go/seiryoku/board"
)

// tints is the number of shades for each side: one for weak influence, then one for each doubling.
const tints = 7

// The levels of what has only one or two shades.
const ownedLevel, moyoLevel, secureLevel = tints / 2, 1, tints - 2

// Blue against orange survives the common kinds of colour blindness, and the blue is darker.
var (
	palest  = map[board.Color]color.RGBA{board.Black: {205, 225, 243, 255}, board.White: {254, 236, 200, 255}}
	deepest = map[board.Color]color.RGBA{board.Black: {24, 92, 170, 255}, board.White: {232, 128, 8, 255}}
)

// tint is the colour of a side at a level from 0 to tints-1.
func tint(side board.Color, level int) color.RGBA {
	if side == board.Empty {
		return paper
	}
	from, to := palest[side], deepest[side]
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(tints-1-level) + int(b)*level) / (tints - 1)) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// Level is the tint of an influence: 0 below the threshold, and one more with each doubling, up to 6.
func Level(influence float32, threshold float64) int {
	_, doublings := math.Frexp(min(math.Abs(float64(influence))/threshold, 1<<tints))
	return min(max(doublings, 0), tints-1)
}

func (b Board) level(p board.Point) int {
	switch {
	case b.Values == nil:
		return ownedLevel
	case b.Moyo && b.isWeak(p):
		return moyoLevel
	case b.Moyo:
		return secureLevel
	}
	return Level(b.Values[p], b.Threshold)
}

// Style is what a page's script needs to draw a board as the pictures do.
type Style struct {
	Width, Height int
	// Letters name the columns.
	Letters               string
	StarColumns, StarRows []int
	// Black and White are the CSS colours of each Level, and Owned the level of final ownership.
	Black, White []string
	Owned        int
}

// StyleOf gives the Style for a size of board.
func StyleOf(size board.Size) Style {
	css := func(side board.Color) (colors []string) {
		for level := range tints {
			c := tint(side, level)
			colors = append(colors, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		}
		return colors
	}
	return Style{
		Width: size.Width, Height: size.Height, Letters: board.VertexColumns[:size.Width],
		StarColumns: starLines(size.Width), StarRows: starLines(size.Height),
		Black: css(board.Black), White: css(board.White), Owned: ownedLevel,
	}
}
