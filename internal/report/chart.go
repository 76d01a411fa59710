package report

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

const fewestForInterval = study.FewestForInterval

// figure is anything that a page shows as a picture, and saves with its data.
type figure struct {
	// Name is that of its files.
	Name, Title, Caption string
	// drawing is nil if the run has no data for the figure.
	drawing
}

type drawing interface {
	picture(width vg.Length) (draw.Picture, error)
	// rows are exactly the data drawn, under a header. A cell is a string, a float64, a bool or nil.
	rows() [][]any
}

func svgOf(d drawing, width vg.Length) ([]byte, error) {
	picture, err := d.picture(width)
	if err != nil {
		return nil, err
	}
	svg, _, err := picture.Encode("svg")
	return svg, err
}

func (f figure) csv() []byte {
	var out bytes.Buffer
	lines := csv.NewWriter(&out)
	for _, row := range f.rows() {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch value := cell.(type) {
			case string:
				cells[i] = text.Cell(value)
			case float64:
				cells[i] = strconv.FormatFloat(value, 'g', 10, 64)
			case bool:
				cells[i] = strconv.FormatBool(value)
			}
		}
		_ = lines.Write(cells) // A buffer takes everything.
	}
	lines.Flush()
	return out.Bytes()
}

// chart draws series of points.
type chart struct {
	// A point's key runs along keyLabel's axis, and its value along valueLabel's.
	keyLabel, valueLabel string
	series               []series
	// categories, if set, turn the chart on its side, and keys index them.
	categories []string
	// asides are shown after the names of categories, and formulas after those of models. They are no part of the data.
	asides, formulas map[string]string
	// baseline, if it names a series, adds a second plot with every series less that one. valueLabel must be in %.
	baseline string
	// whiskers, if set, explains them in the legend.
	whiskers string
	// stacked gives each series a line of its own within a category, so that whiskers do not hide each other.
	stacked bool
	// marks are upright lines.
	marks []mark
	// band draws intervals as one shaded area, in place of whiskers.
	band bool
	// floor, if positive, makes the axis of values logarithmic, and is where that ends.
	floor float64
	// styles, if set, lists labels in the order of their colours and markers, so that a model looks the same everywhere.
	styles []string
}

type series struct {
	label  string
	points []point
	// dots leaves the points unjoined, and plain leaves out their markers.
	dots, plain bool
}

// point has an interval only if bounded. It is thin if it rests on too few games for one.
type point struct {
	key, value, low, high float64
	bounded, thin         bool
}

// estimate is a point in some unit, with its interval if there are enough games for one.
func estimate(key, unit float64, games int64, value, low, high table.Null[float64]) point {
	thin := games < fewestForInterval
	return point{key, unit * value.Value, unit * low.Value, unit * high.Value, low.Valid && !thin, thin}
}

type mark struct {
	at    float64
	label string
}

func (c *chart) as(name, title, caption string) figure {
	if len(c.series) == 0 {
		return figure{}
	}
	if len(c.differences().series) > 1 {
		caption += " The lower plot shows each curve less that of " + c.baseline + "."
	}
	return figure{name, title, caption, c}
}

func (c *chart) add(label string, p point) *series {
	i := slices.IndexFunc(c.series, func(s series) bool { return s.label == label })
	if i < 0 {
		i, c.series = len(c.series), append(c.series, series{label: label})
	}
	c.series[i].points = append(c.series[i].points, p)
	return &c.series[i]
}

// category gives the key of a category, which is added if new.
func (c *chart) category(name string) float64 {
	if !slices.Contains(c.categories, name) {
		c.categories = append(c.categories, name)
	}
	return float64(slices.Index(c.categories, name))
}

// differences has each series less the baseline, at the keys that both have. It has no series without a baseline.
func (c *chart) differences() *chart {
	d := &chart{keyLabel: c.keyLabel, valueLabel: "gain, percentage points", styles: c.styles, formulas: c.formulas}
	baseline := map[float64]float64{}
	for _, s := range c.series {
		if s.label == c.baseline {
			for _, p := range s.points {
				baseline[p.key] = p.value
			}
		}
		if c.styles == nil {
			d.styles = append(d.styles, s.label)
		}
	}
	for _, s := range c.series {
		for _, p := range s.points {
			if base, found := baseline[p.key]; found {
				d.add(s.label, point{key: p.key, value: p.value - base})
			}
		}
	}
	return d
}

// onAxis rewords the labels that are released as the names of columns in a figure's data.
var onAxis = strings.NewReplacer(
	"accuracy, points", "accuracy, percentage points", "area, points", "area, percentage points", "judged", "scored")

func (c *chart) rows() [][]any {
	rows := [][]any{{"series", c.keyLabel, c.valueLabel, "low", "high"}}
	for _, s := range c.series {
		for _, p := range s.points {
			row := []any{s.label, p.key, p.value, nil, nil}
			if c.categories != nil {
				row[1] = c.categories[int(p.key)]
			}
			if p.bounded {
				row[3], row[4] = p.low, p.high
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// Series is a line of a Plot.
type Series struct {
	Label string
	X, Y  []float64
}

// Plot draws lines as an SVG in the style of a report's figures, for the manual.
func Plot(xLabel, yLabel string, lines []Series) ([]byte, error) {
	c := &chart{keyLabel: xLabel, valueLabel: yLabel}
	for _, line := range lines {
		for i, x := range line.X {
			c.add(line.Label, point{key: x, value: line.Y[i]})
		}
	}
	return svgOf(c, wide)
}
