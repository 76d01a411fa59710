package report

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/seiryoku-go/seiryoku/internal/text"
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart. Shapes differ too.
var (
	palette = []color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255}}
	shapes  = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}}
)

const (
	figureWidth, figureHeight vg.Length = 540, 270
	rowHeight                 vg.Length = 15
	// mostGlyphs is the length from which a line is drawn without its points.
	mostGlyphs = 40
)

func (c *chart) svg() ([]byte, error) {
	p := plot.New()
	p.X.Label.TextStyle.Font, p.Y.Label.TextStyle.Font, p.Legend.TextStyle.Font = sans(10), sans(10), sans(10)
	p.X.Tick.Label.Font, p.Y.Tick.Label.Font = sans(10), sans(10)
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{232}, color.Gray{232}
	p.Add(grid)
	p.X.Label.Text, p.Y.Label.Text, p.X.Label.Padding, p.Y.Label.Padding = c.keyLabel, c.valueLabel, 4, 4
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks)
	legend := p.Legend
	legend.Top, legend.Left, legend.Padding = true, true, 3
	for i, s := range c.series {
		samples, err := c.addSeries(p, i)
		if err != nil {
			return nil, err
		}
		legend.Add(text.Printable(s.label), samples...)
	}
	height := figureHeight
	if c.categories != nil {
		height = 50 + rowHeight*vg.Length(len(c.categories)+1)
		c.turn(p)
	}
	if err := c.addMarks(p); err != nil {
		return nil, err
	}
	return render(p, legend, len(c.series), height)
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// render puts the legend under the plot, where it hides no data.
func render(p *plot.Plot, legend plot.Legend, entries int, height vg.Length) ([]byte, error) {
	var legendHeight vg.Length
	if entries > 1 {
		legendHeight = 6 + rowHeight*vg.Length(entries)
	}
	canvas := vgsvg.New(figureWidth, height+legendHeight)
	whole := draw.New(canvas)
	p.Draw(draw.Crop(whole, 4, -12, legendHeight+2, -8))
	if entries > 1 {
		legend.Draw(draw.Crop(whole, 50, 0, 0, -height-4))
	}
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

// place gives a value's position. The first category is at the top.
func (c *chart) place(key, value float64) plotter.XY {
	if c.categories != nil {
		return plotter.XY{X: value, Y: -key}
	}
	return plotter.XY{X: key, Y: value}
}

func (c *chart) addSeries(p *plot.Plot, i int) (samples []plot.Thumbnailer, err error) {
	points, ink := c.series[i].points, palette[i%len(palette)]
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.key, b.key) })
	var values, lows, highs plotter.XYs
	for _, pt := range points {
		values = append(values, c.place(pt.key, pt.value))
		if pt.bounded {
			lows, highs = append(lows, c.place(pt.key, pt.low)), append(highs, c.place(pt.key, pt.high))
		}
	}
	if err := c.addIntervals(p, lows, highs, ink); err != nil {
		return nil, err
	}
	line, glyphs, err := plotter.NewLinePoints(values)
	if err != nil {
		return nil, err
	}
	line.Color, line.Width = ink, 1.4
	glyphs.Color, glyphs.Shape, glyphs.Radius = ink, shapes[i%len(shapes)], 2.6
	if c.categories == nil {
		p.Add(line)
		samples = append(samples, line)
	}
	if c.categories != nil || len(values) < mostGlyphs {
		p.Add(glyphs)
		samples = append(samples, glyphs)
	}
	return samples, nil
}

func (c *chart) addIntervals(p *plot.Plot, lows, highs plotter.XYs, ink color.NRGBA) error {
	if c.band && len(lows) > 1 {
		slices.Reverse(highs)
		band, err := plotter.NewPolygon(slices.Concat(lows, highs))
		if err != nil {
			return err
		}
		ink.A = 40
		band.Color, band.Width = ink, 0
		p.Add(band)
		return nil
	}
	for i := range lows {
		whisker, err := plotter.NewLine(plotter.XYs{lows[i], highs[i]})
		if err != nil {
			return err
		}
		whisker.Color, whisker.Width = ink, 1.2
		p.Add(whisker)
	}
	return nil
}

func (c *chart) turn(p *plot.Plot) {
	var ticks plot.ConstantTicks
	for i, name := range c.categories {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: text.Printable(name)})
	}
	p.X.Label.Text, p.Y.Label.Text, p.Y.Tick.Marker = c.valueLabel, "", ticks
	p.Y.Min, p.Y.Max = 0.5-float64(len(c.categories)), 0.7
}

func (c *chart) addMarks(p *plot.Plot) error {
	if p.Y.Min == p.Y.Max {
		p.Y.Min, p.Y.Max = p.Y.Min-1, p.Y.Max+1
	}
	bottom, top := p.Y.Min, p.Y.Max
	for _, m := range c.marks {
		ends := plotter.XYs{{X: m.at, Y: bottom}, {X: m.at, Y: top}}
		line, lineErr := plotter.NewLine(ends)
		label, labelErr := plotter.NewLabels(plotter.XYLabels{XYs: ends[1:], Labels: []string{m.label}})
		if err := cmp.Or(lineErr, labelErr); err != nil {
			return err
		}
		line.Color, line.Width, line.Dashes = color.Gray{90}, 0.6, []vg.Length{3, 2}
		label.TextStyle[0].Font, label.TextStyle[0].XAlign, label.Offset.Y = sans(9), draw.XCenter, 2
		p.Add(line, label)
	}
	return nil
}

// roundTicks steps by 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const most = 10
	step := math.Pow(10, math.Floor(math.Log10(max(high-low, 1e-9)/most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	digits := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	for i := int64(math.Ceil(low / step)); float64(i)*step <= high+step/1e6; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: strconv.FormatFloat(float64(i)*step, 'f', digits, 64)})
	}
	return ticks
}
