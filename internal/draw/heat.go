package draw

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/board"
)

// Heat is any number at each point, on a linear scale from Low to High. A nil value leaves its point blank.
type Heat struct {
	Values    []*float64
	Low, High float64
	Label     string
}

// A scale of one sign runs from pale yellow to dark red, so that nobody takes it for a player's.
var warm = []color.RGBA{{255, 252, 225, 255}, {253, 176, 84, 255}, {176, 22, 40, 255}}

// colorOf takes the players' colours for a scale that has both signs, with 0 as white.
func (h *Heat) colorOf(value float64) color.RGBA {
	value = min(max(value, h.Low), h.High)
	if h.Low < 0 && h.High > 0 {
		side := board.Black
		if value < 0 {
			side = board.White
		}
		return blend(paper, deepest[side], math.Abs(value)/max(-h.Low, h.High))
	}
	share := 1.0 // The middle, if all values are equal.
	if h.High > h.Low {
		share = 2 * (value - h.Low) / (h.High - h.Low)
	}
	step := min(int(share), 1)
	return blend(warm[step], warm[step+1], share-float64(step))
}

func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

func (h *Heat) paintScale(c canvas, left, top vg.Length) {
	const width, steps = keyWidth - 2*keyMargin, 54
	bottom := top + swatchSize
	at := func(share float64) float64 { return h.Low + share*(h.High-h.Low) }
	c.rectangle(left-0.5, top-0.5, width+1, swatchSize+1, gridInk)
	for i := vg.Length(0); i < steps; i++ {
		c.rectangle(left+i*width/steps, top, min(width/steps+bleed, width-i*width/steps), swatchSize, h.colorOf(at((float64(i)+0.5)/steps)))
	}
	for _, align := range []vg.Length{alignLeft, alignCentre, alignRight} {
		c.text(left+align*width, bottom+10, keyTextSize-1, align, strconv.FormatFloat(at(float64(align)), 'g', 3, 64))
	}
	f := face(keyTextSize)
	c.text(left+width/2, bottom+26, keyTextSize*min(1, width/f.Width(h.Label)), alignCentre, h.Label)
}
