package report

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/internal/text"
)

// chart is one figure: its data, and how to draw it.
type chart struct {
	// name is one of runstore.Figures.
	name           string
	title, caption string
	// A point's key runs along keyLabel's axis, and its value along valueLabel's.
	keyLabel, valueLabel string
	series               []series
	// categories, if set, turn the chart on its side, and keys index them.
	categories []string
	// marks are upright lines.
	marks []mark
	// band draws intervals as one shaded area, in place of whiskers.
	band bool
}

type series struct {
	label  string
	points []point
}

// point has an interval only if bounded.
type point struct {
	key, value, low, high float64
	bounded               bool
}

type mark struct {
	at    float64
	label string
}

func (c *chart) add(label string, p point) {
	i := slices.IndexFunc(c.series, func(s series) bool { return s.label == label })
	if i < 0 {
		i, c.series = len(c.series), append(c.series, series{label: label})
	}
	c.series[i].points = append(c.series[i].points, p)
}

// category gives the key of a category, which is added if new.
func (c *chart) category(name string) float64 {
	if !slices.Contains(c.categories, name) {
		c.categories = append(c.categories, name)
	}
	return float64(slices.Index(c.categories, name))
}

// csv holds exactly the points drawn.
func (c *chart) csv() []byte {
	format := func(value float64) string { return strconv.FormatFloat(value, 'g', 10, 64) }
	rows := [][]string{{"series", c.keyLabel, c.valueLabel, "low", "high"}}
	for _, s := range c.series {
		for _, p := range s.points {
			row := []string{text.Cell(s.label), format(p.key), format(p.value), "", ""}
			if c.categories != nil {
				row[1] = text.Cell(c.categories[int(p.key)])
			}
			if p.bounded {
				row[3], row[4] = format(p.low), format(p.high)
			}
			rows = append(rows, row)
		}
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // A buffer takes everything.
	return out.Bytes()
}
