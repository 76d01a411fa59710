package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Lengths, in points of 1/72 inch. A figure is drawn wide for paper and screens, and again narrow for a phone,
// where the wide one's text would be too small.
const (
	wide, narrow vg.Length = 540, 280
	figureHeight vg.Length = 270
	pairHeight   vg.Length = 370
	rowHeight    vg.Length = 15
	// mostMarkers is about the most that a line gets.
	mostMarkers = 16
)

// sheet is a plot, with a legend that goes under it, where it hides no data.
type sheet struct {
	*plot.Plot
	// below, if not nil, is a second plot with the same horizontal axis.
	below         *plot.Plot
	width, height vg.Length
	legend        plot.Legend
	entries       int
}

func newSheet(width vg.Length, xLabel, yLabel string) *sheet {
	p := plot.New()
	p.X.Label.TextStyle.Font, p.Y.Label.TextStyle.Font, p.Legend.TextStyle.Font = sans(10), sans(10), sans(10)
	p.X.Tick.Label.Font, p.Y.Tick.Label.Font = sans(10), sans(10)
	p.X.Label.Text, p.Y.Label.Text, p.X.Label.Padding, p.Y.Label.Padding = xLabel, yLabel, 4, 4
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{most: float64(width) / 54}, roundTicks{most: 8}
	s := &sheet{Plot: p, width: width, height: figureHeight, legend: p.Legend}
	s.legend.Top, s.legend.Left, s.legend.Padding = true, true, 3
	return s
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func (s *sheet) explain(label string, samples ...plot.Thumbnailer) {
	s.legend.Add(fitted(label, "", s.width*11/12-30), samples...)
	s.entries++
}

func (s *sheet) picture() draw.Picture {
	var legendHeight vg.Length
	if s.entries > 0 {
		legendHeight = 6 + rowHeight*vg.Length(s.entries)
	}
	height := s.height + legendHeight
	return draw.Picture{Width: s.width, Height: height, Paint: func(canvas vg.Canvas) {
		whole := vgdraw.NewCanvas(canvas, s.width, height)
		plots := [][]*plot.Plot{{s.Plot}}
		if s.below != nil {
			plots = append(plots, []*plot.Plot{s.below})
		}
		tiles := vgdraw.Tiles{Rows: len(plots), Cols: 1, PadY: 12}
		for i, row := range plot.Align(plots, tiles, vgdraw.Crop(whole, 4, -12, legendHeight+2, -8)) {
			plots[i][0].Draw(row[0])
		}
		if legendHeight > 0 {
			s.legend.Draw(vgdraw.Crop(whole, s.width/12, 0, 0, -s.height-4))
		}
	}}
}

func (c *Chart) picture(width vg.Length) (draw.Picture, error) {
	s := c.sheet(width)
	if differences := c.Differences(); len(differences.series) > 1 {
		s.below, s.height, s.X.Label.Text = differences.sheet(width).Plot, pairHeight, ""
		s.below.X.Min, s.below.X.Max = s.X.Min, s.X.Max
	}
	return s.picture(), nil
}

func (c *Chart) sheet(width vg.Length) *sheet {
	s := newSheet(width, c.KeyLabel, c.ValueLabel)
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{232}, color.Gray{232}
	s.Add(grid)
	for i := range c.series {
		c.addSeries(s, i)
	}
	c.explainIntervals(s)
	s.useWholeTicks(c.places())
	if c.Floor > 0 {
		s.Y.Scale, s.Y.Tick.Marker, s.Y.Min, s.Y.Max = plot.LogScale{}, plot.TickerFunc(logTicks), c.Floor, max(s.Y.Max, 1)
	}
	if s.Y.Min == s.Y.Max {
		s.Y.Min, s.Y.Max = s.Y.Min-1, s.Y.Max+1
	}
	if c.AroundZero {
		step := roundTicks{most: 6}.step(min(s.Y.Min, 0), max(s.Y.Max, 0))
		s.Y.Min, s.Y.Max = min(s.Y.Min, -step), max(s.Y.Max, step)
		s.Y.Tick.Marker = roundTicks{most: 100, leastStep: step}
	}
	if c.Diagonal {
		s.Add(&plotter.Line{XYs: plotter.XYs{{}, {X: 100, Y: 100}}, LineStyle: dashed})
	}
	if c.categories != nil {
		c.turn(s)
	}
	c.addMarks(s)
	return s
}

// places are those of all points.
func (c *Chart) places() (places plotter.XYs) {
	for _, one := range c.series {
		for _, p := range one.points {
			places = append(places, c.place(p.Key, p.Value))
		}
	}
	return places
}

var (
	// These take the place of a series' marker, since a marker with no whisker would look the surest of all.
	thinGlyph = vgdraw.GlyphStyle{Color: color.Gray{60}, Shape: vgdraw.CrossGlyph{}, Radius: 3.5}
	endGlyph  = vgdraw.GlyphStyle{Color: inks[1], Shape: vgdraw.TriangleGlyph{}, Radius: 4.5}

	dashed = vgdraw.LineStyle{Color: color.Gray{90}, Width: 0.6, Dashes: []vg.Length{3, 2}}
)

func (c *Chart) explainIntervals(s *sheet) {
	has := func(test func(Point) bool) bool {
		return slices.ContainsFunc(c.series, func(one Series) bool { return slices.ContainsFunc(one.points, test) })
	}
	if has(func(p Point) bool { return p.AtEnd && !p.Thin }) {
		s.explain("at an end of the range: may lie beyond", &plotter.Scatter{GlyphStyle: endGlyph})
	}
	if has(func(p Point) bool { return p.Thin }) {
		s.explain(fmt.Sprintf("under %d games: too few to trust", stats.FewestGames), &plotter.Scatter{GlyphStyle: thinGlyph})
	}
	if c.Whiskers != "" {
		s.explain(c.Whiskers, &plotter.Line{LineStyle: vgdraw.LineStyle{Color: inks[0], Width: 1.2}})
	}
}

// place gives a value's position. The first category is at the top.
func (c *Chart) place(key, value float64) plotter.XY {
	switch {
	case c.categories != nil:
		return plotter.XY{X: value, Y: -key}
	case c.Floor > 0:
		return plotter.XY{X: key, Y: max(value, c.Floor)}
	}
	return plotter.XY{X: key, Y: value}
}

func (c *Chart) addSeries(s *sheet, i int) {
	one, style := c.series[i], i
	if c.Styles != nil {
		style = slices.Index(c.Styles, one.label)
	}
	ink, marker := styleOf(style)
	slices.SortStableFunc(one.points, func(a, b Point) int { return cmp.Compare(a.Key, b.Key) })
	joined := c.categories == nil && !one.Dots
	var values, marked, thin, atEnd, lows, highs plotter.XYs
	for j, p := range one.points {
		if c.Stacked {
			p.Key += (float64(i) - float64(len(c.series)-1)/2) / float64(len(c.series)+1)
		}
		values = append(values, c.place(p.Key, p.Value))
		// Each series marks other points of a long line, so that markers do not hide each other.
		switch every := 1 + len(one.points)/mostMarkers; {
		case joined && j%every != i%every:
		case p.Thin:
			thin = append(thin, values[j])
		case p.AtEnd:
			atEnd = append(atEnd, values[j])
		default:
			marked = append(marked, values[j])
		}
		if p.Bounded {
			lows, highs = append(lows, c.place(p.Key, p.Low)), append(highs, c.place(p.Key, p.High))
		}
	}
	c.addIntervals(s, lows, highs, ink)
	var samples []plot.Thumbnailer
	if joined {
		line := &plotter.Line{XYs: values, LineStyle: vgdraw.LineStyle{Color: ink, Width: 1.4}}
		s.Add(line)
		samples = append(samples, line)
	}
	if !one.Plain {
		dots := &plotter.Scatter{XYs: marked, GlyphStyle: vgdraw.GlyphStyle{Color: ink, Shape: marker, Radius: 2.6}}
		s.Add(dots)
		samples = append(samples, dots)
	}
	s.Add(&plotter.Scatter{XYs: thin, GlyphStyle: thinGlyph}, &plotter.Scatter{XYs: atEnd, GlyphStyle: endGlyph})
	if len(c.series) > 1 || c.Stacked {
		s.explain(one.label+c.formulas[one.label], samples...)
	}
}

func (c *Chart) addIntervals(s *sheet, lows, highs plotter.XYs, ink color.NRGBA) {
	if c.Band && len(lows) > 1 {
		slices.Reverse(highs)
		ink.A = 40
		s.Add(&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(lows, highs)}, Color: ink})
		return
	}
	for i := range lows {
		s.Add(&plotter.Line{XYs: plotter.XYs{lows[i], highs[i]}, LineStyle: vgdraw.LineStyle{Color: ink, Width: 1.2}})
	}
}

// turn names the categories beside the plot, or on a phone above their rows, which leaves the data the whole width.
func (c *Chart) turn(s *sheet) {
	rows, step := float64(len(c.categories)), rowHeight
	if c.Stacked {
		step = max(rowHeight, rowHeight/2*vg.Length(len(c.series)+1))
	}
	s.X.Label.Text, s.Y.Label.Text, s.Y.Min, s.Y.Max = s.Y.Label.Text, "", 0.5-rows, 0.7
	s.height = 50 + rowHeight + step*vg.Length(rows)
	const room = narrow - 30 // That is under half of a wide figure.
	s.X.Label.Text = fitted(s.X.Label.Text, "", room)
	var ticks plot.ConstantTicks
	for i, name := range c.categories {
		label := fitted(name, cmp.Or(c.Asides[name], c.formulas[name]), room)
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label})
	}
	s.Y.Tick.Marker = ticks
	if s.width == narrow {
		s.height, s.Y.Max = 50+1.7*(rowHeight+step*vg.Length(rows)), 0.9
		s.HideY()
		for i := range ticks {
			if c.Stacked { // The name goes above the first series.
				ticks[i].Value += 0.5 - 1/float64(len(c.series)+1)
			}
		}
		s.Add(rowLabels(ticks))
	}
}

type rowLabels []plot.Tick

func (ticks rowLabels) Plot(c vgdraw.Canvas, p *plot.Plot) {
	_, toY := p.Transforms(&c)
	style := p.X.Tick.Label
	style.XAlign, style.YAlign = vgdraw.XLeft, vgdraw.YBottom
	for _, tick := range ticks {
		c.FillText(style, vg.Point{X: c.Min.X, Y: toY(tick.Value) + 3}, tick.Label)
	}
}

// addMarks leaves out a label that would overprint an earlier one.
func (c *Chart) addMarks(s *sheet) {
	labels := &plotter.Labels{Offset: vg.Point{Y: 2}}
	style := s.X.Tick.Label
	style.Font, style.YAlign = sans(9), vgdraw.YBottom
	for _, m := range c.Marks {
		s.Add(&plotter.Line{XYs: plotter.XYs{{X: m.At, Y: s.Y.Min}, {X: m.At, Y: s.Y.Max}}, LineStyle: dashed})
	}
	room := (s.X.Max - s.X.Min) * float64(22/s.width)
	for _, m := range c.Marks {
		if !slices.ContainsFunc(labels.XYs, func(other plotter.XY) bool { return math.Abs(other.X-m.At) < room }) {
			labels.XYs, labels.Labels = append(labels.XYs, plotter.XY{X: m.At, Y: s.Y.Max}), append(labels.Labels, m.Label)
			labels.TextStyle = append(labels.TextStyle, style)
		}
	}
	if len(c.Marks) > 0 {
		s.Add(labels)
	}
}
