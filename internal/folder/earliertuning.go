package folder

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// CompleteTuning gives a tuning of format 1 the keys that came later, from the name of its winner,
// such as "power-1.45-r13-mirror".
func CompleteTuning(t *Tuning) {
	labels := strings.Split(t.Model, "-")
	t.Family, t.Winner.Family = labels[0], labels[0]
	options := map[string]*string{
		"mirror": &t.Winner.Edge, "normalize": &t.Winner.Edge, "block": &t.Winner.Walls, "fitted": &t.Winner.Strength,
	}
	for _, label := range labels[1:] {
		if field := options[label]; field != nil {
			*field = label
		} else if radius, found := strings.CutPrefix(label, "r"); found {
			t.Winner.Radius, _ = strconv.ParseFloat(radius, 64)
		} else {
			best, _ := strconv.ParseFloat(label, 64)
			t.Winner, t.Best = t.Winner.With(t.Parameter, best), map[string]float64{t.Parameter: best}
		}
	}
	t.Intervals = map[string]Interval{t.Parameter: t.Interval}
	t.Ranges = map[string]Interval{t.Parameter: t.Range}
	t.Region = map[string]Interval{t.Parameter: t.NearlyAsGood}
}

// CompleteTuningRows fills in the columns that came after the format of a tuning's folder.
func CompleteTuningRows(version int, t *Tuning, curve []Curve, sensitivity []Sensitivity) {
	if version > 1 {
		return
	}
	searched := func(c Candidate) table.Null[float64] {
		if t.Parameter == "base" {
			return c.Base
		}
		return c.Exponent
	}
	for i, row := range sensitivity {
		sensitivity[i].Parameter, sensitivity[i].Optimum = t.Parameter, searched(row.Candidate).Value
	}
	for i, row := range curve {
		if v := searched(row.Candidate); v.Valid && v.Value >= t.Range[0] && v.Value <= t.Range[1] {
			curve[i].Parameters = fmt.Sprintf("{%q:%v}", t.Parameter, v.Value)
		}
	}
}
