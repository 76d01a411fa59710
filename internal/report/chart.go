package report

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Chart draws series of points.
type Chart struct {
	// A point's key runs along KeyLabel's axis, and its value along ValueLabel's.
	KeyLabel, ValueLabel string
	// Asides are shown after the names of categories. They are no part of the data.
	Asides map[string]string
	// Baseline, if it names a series, adds a second plot with every series less that one. ValueLabel must be in %.
	Baseline string
	// Whiskers, if set, explains them in the legend.
	Whiskers string
	// Stacked gives each series a line of its own within a category, so that whiskers do not hide each other.
	Stacked bool
	// Marks are upright lines.
	Marks []Mark
	// Band draws intervals as one shaded area, in place of whiskers.
	Band bool
	// AroundZero gives the axis of values a tick on each side of 0, and Diagonal draws the line on which value equals key.
	AroundZero, Diagonal bool
	// Floor, if positive, makes the axis of values logarithmic, and is where that ends.
	Floor float64
	// Styles, if set, lists labels in the order of their colours and markers, so that a model looks the same everywhere.
	Styles []string

	series []Series
	// categories, if set, turn the chart on its side, and keys index them.
	categories []string
	// formulas are shown after the names of models.
	formulas map[string]string
}

// ExponentMarks are the exponents of the default models.
var ExponentMarks = []Mark{{2, "2.0"}, {2.4, "2.4"}, {3, "3.0"}}

// GainChart has a row for each comparison, and a line at zero.
func GainChart(valueLabel string) *Chart {
	return &Chart{KeyLabel: "comparison", ValueLabel: valueLabel, Marks: []Mark{{At: 0, Label: ""}}}
}

// Series is the points with one label.
type Series struct {
	label  string
	points []Point
	// Dots leaves the points unjoined, and Plain leaves out their markers.
	Dots, Plain bool
}

// Point has an interval only if Bounded. It is Thin if it rests on too few games for one,
// and AtEnd if it is an optimum at an end of the range that was searched.
type Point struct {
	Key, Value, Low, High float64
	Bounded, Thin, AtEnd  bool
}

// Estimate is a point in some unit, with its interval if there are enough games for one.
func Estimate(key, unit float64, games int64, value, low, high table.Null[float64]) Point {
	thin := games < stats.FewestGames
	return Point{key, unit * value.Value, unit * low.Value, unit * high.Value, low.Valid && !thin, thin, false}
}

// Mark is an upright line.
type Mark struct {
	At    float64
	Label string
}

// As makes a figure of the chart, with no drawing if it has no points.
func (c *Chart) As(name, title, caption string) Figure {
	if len(c.series) == 0 {
		return Figure{}
	}
	if len(c.Differences().series) > 1 {
		caption += " The lower plot shows each curve less that of " + c.Baseline + "."
	}
	return Figure{name, title, caption, c}
}

// Add adds a point to the series with a label, which is added if new.
func (c *Chart) Add(label string, p Point) *Series {
	i := slices.IndexFunc(c.series, func(s Series) bool { return s.label == label })
	if i < 0 {
		i, c.series = len(c.series), append(c.series, Series{label: label})
	}
	c.series[i].points = append(c.series[i].points, p)
	return &c.series[i]
}

// Category gives the key of a category, which is added if new.
func (c *Chart) Category(name string) float64 {
	if !slices.Contains(c.categories, name) {
		c.categories = append(c.categories, name)
	}
	return float64(slices.Index(c.categories, name))
}

// Differences has each series less the baseline, at the keys that both have. It has no series without a baseline.
func (c *Chart) Differences() *Chart {
	d := &Chart{KeyLabel: c.KeyLabel, ValueLabel: "gain, percentage points", Styles: c.Styles, formulas: c.formulas}
	baseline := map[float64]float64{}
	for _, s := range c.series {
		if s.label == c.Baseline {
			for _, p := range s.points {
				baseline[p.Key] = p.Value
			}
		}
		if c.Styles == nil {
			d.Styles = append(d.Styles, s.label)
		}
	}
	for _, s := range c.series {
		for _, p := range s.points {
			if base, found := baseline[p.Key]; found {
				d.Add(s.label, Point{Key: p.Key, Value: p.Value - base})
			}
		}
	}
	return d
}

func (c *Chart) rows() [][]any {
	rows := [][]any{{"series", c.KeyLabel, c.ValueLabel, "low", "high"}}
	for _, s := range c.series {
		for _, p := range s.points {
			row := []any{s.label, p.Key, p.Value, nil, nil}
			if c.categories != nil {
				row[1] = c.categories[int(p.Key)]
			}
			if p.Bounded {
				row[3], row[4] = p.Low, p.High
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// DropLonePoints removes each series that has only one.
func (c *Chart) DropLonePoints() {
	c.series = slices.DeleteFunc(c.series, func(s Series) bool { return len(s.points) < 2 })
}
