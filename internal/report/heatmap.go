package report

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"

	"github.com/seiryoku-go/seiryoku/internal/draw"
)

// HeatMap colours a plane of two parameters by how far the nearest candidate falls short of the best.
type HeatMap struct {
	Labels [2]string
	// Region is the extent of the candidates that are nearly as good, as the finding gives it.
	Ranges, Region [2][2]float64
	Candidates     []Candidate
	Best           plotter.XY
	ScoreLabel     string
	// Tolerance is the shortfall that is still nearly as good.
	Tolerance float64
}

// Candidate has its score, and its shortfall in the same unit.
type Candidate struct {
	plotter.XY
	Score, Shortfall float64
}

// The first shade is the region that is nearly as good. Each further one allows three times the shortfall.
var shades = []color.Color{
	color.NRGBA{230, 159, 0, 255}, color.NRGBA{33, 102, 172, 255}, color.NRGBA{103, 169, 207, 255},
	color.NRGBA{183, 215, 234, 255}, color.NRGBA{236, 242, 247, 255},
}

func (h *HeatMap) limit(shade int) float64 {
	if shade == 0 {
		return h.Tolerance
	}
	return max(h.Tolerance, 1e-5) * math.Pow(3, float64(shade))
}

func (h *HeatMap) rows() [][]any {
	rows := [][]any{{h.Labels[0], h.Labels[1], h.ScoreLabel, "nearly as good"}}
	for _, c := range h.Candidates {
		rows = append(rows, []any{c.X, c.Y, c.Score, c.Shortfall <= h.Tolerance})
	}
	return rows
}

//nolint:unparam // The interface has the error.
func (h *HeatMap) picture(width vg.Length) (draw.Picture, error) {
	s := newSheet(width, h.Labels[0], h.Labels[1])
	var tried plotter.XYs
	for _, c := range h.Candidates {
		tried = append(tried, c.XY)
	}
	dots, best := &plotter.Scatter{XYs: tried}, &plotter.Scatter{XYs: plotter.XYs{h.Best}}
	dots.GlyphStyle = vgdraw.GlyphStyle{Color: color.Gray{70}, Shape: vgdraw.CircleGlyph{}, Radius: 0.6}
	best.GlyphStyle = vgdraw.GlyphStyle{Color: color.Black, Shape: vgdraw.RingGlyph{}, Radius: 5}
	s.Add(h, dots, best)
	s.useWholeTicks(tried)
	s.X.Min, s.X.Max, s.Y.Min, s.Y.Max = h.Ranges[0][0], h.Ranges[0][1], h.Ranges[1][0], h.Ranges[1][1]
	s.explain("the best "+h.ScoreLabel, best)
	for i, shade := range shades {
		label := fmt.Sprintf("within %.3g of it", h.limit(i))
		if i == 0 {
			label += ": nearly as good"
		} else if i == len(shades)-1 {
			label = "worse"
		}
		s.explain(label, &plotter.Polygon{Color: shade})
	}
	return s.picture(), nil
}

// The raster has so many cells.
const rasterColumns, rasterRows = 120, 60

// Plot fills a raster, with one rectangle for each run of a shade along a row.
func (h *HeatMap) Plot(c vgdraw.Canvas, p *plot.Plot) {
	const columns, rows, bleed = rasterColumns, rasterRows, 0.4
	toX, toY := p.Transforms(&c)
	at := func(axis int, share float64) float64 {
		return h.Ranges[axis][0] + share*(h.Ranges[axis][1]-h.Ranges[axis][0])
	}
	for row := 0.0; row < rows; row++ {
		shadeAt := func(column float64) int { return h.shade(at(0, (column+0.5)/columns), at(1, (row+0.5)/rows)) }
		for start, end := 0.0, 0.0; start < columns; start = end {
			shade := shadeAt(start)
			for end < columns && shadeAt(end) == shade {
				end++
			}
			c.SetColor(shades[shade])
			c.Fill(vg.Rectangle{
				Min: vg.Point{X: toX(at(0, start/columns)), Y: toY(at(1, row/rows))},
				Max: vg.Point{X: toX(at(0, end/columns)) + bleed, Y: toY(at(1, (row+1)/rows)) + bleed},
			}.Path())
		}
	}
}

// shade is that of the nearest candidate, and of the best of them where several differ only in a third parameter.
func (h *HeatMap) shade(x, y float64) (shade int) {
	least, shortfall := math.Inf(1), 0.0
	for _, c := range h.Candidates {
		dx, dy := (c.X-x)/(h.Ranges[0][1]-h.Ranges[0][0]), (c.Y-y)/(h.Ranges[1][1]-h.Ranges[1][0])
		if distance := dx*dx + dy*dy; distance < least || distance == least && c.Shortfall < shortfall {
			least, shortfall = distance, c.Shortfall
		}
	}
	// A dot may be the nearest for a long way, which does not make all of that nearly as good.
	if !h.inRegion(0, x, rasterColumns) || !h.inRegion(1, y, rasterRows) {
		shade = 1
	}
	for shade < len(shades)-1 && shortfall > h.limit(shade) {
		shade++
	}
	return shade
}

// inRegion allows half a cell, so that a region of one value can be seen.
func (h *HeatMap) inRegion(axis int, value, cells float64) bool {
	margin := (h.Ranges[axis][1] - h.Ranges[axis][0]) / cells / 2
	return h.Region[axis][0]-margin <= value && value <= h.Region[axis][1]+margin
}
