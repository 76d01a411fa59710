package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/vg/draw"
)

// inks are Okabe and Ito's, which colour-blind readers can tell apart.
var inks = []color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255},
	{86, 180, 233, 255}, {0, 0, 0, 255},
}

var markers = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	draw.CrossGlyph{}, draw.PlusGlyph{},
}

// styleOf gives no two series both the same colour and the same marker. The numbers of inks and markers have
// no common factor, so their pairs last for 56 series. Each one after those gets a hue of its own.
func styleOf(series int) (color.NRGBA, draw.GlyphDrawer) {
	ink := inks[series%len(inks)]
	if series >= len(inks)*len(markers) {
		_, hue := math.Modf(float64(series) / math.Phi)
		ink = color.NRGBAModel.Convert(palette.HSVA{H: hue, S: 0.85, V: 0.65, A: 1}).(color.NRGBA)
	}
	return ink, markers[series%len(markers)]
}
