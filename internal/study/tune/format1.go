package tune

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// completeFormat1 gives a tuning of release 0.1.0 the keys and columns that came later. It reads the
// winner from its name, such as "power-1.45-r13-mirror".
func (r *page) completeFormat1() {
	labels := strings.Split(r.Answer.Model, "-")
	r.Family, r.Winner.Family = labels[0], labels[0]
	choices := map[string]string{"mirror": "edge", "normalize": "edge", "block": "walls", "fitted": "strength"}
	for _, label := range labels[1:] {
		number, _ := strconv.ParseFloat(strings.TrimPrefix(label, "r"), 64)
		switch {
		case choices[label] != "":
			r.Winner = r.Winner.With(choices[label], label)
		case strings.HasPrefix(label, "r"):
			r.Winner = r.Winner.With("radius", number)
		default:
			r.Winner, r.Best = r.Winner.With(r.Parameter, number), map[string]float64{r.Parameter: number}
		}
	}
	r.Intervals = map[string]Interval{r.Parameter: r.Interval}
	r.Ranges = map[string]Interval{r.Parameter: r.Range}
	r.Region = map[string]Interval{r.Parameter: r.NearlyAsGood}

	searched := func(c Candidate) table.Null[float64] {
		if r.Parameter == "base" {
			return c.Base
		}
		return c.Exponent
	}
	for i, row := range r.Sensitivity {
		r.Sensitivity[i].Parameter, r.Sensitivity[i].Optimum = r.Parameter, searched(row.Candidate).Value
	}
	for i, row := range r.Curve {
		if v := searched(row.Candidate); v.Valid && v.Value >= r.Range[0] && v.Value <= r.Range[1] {
			r.Curve[i].Parameters = fmt.Sprintf("{%q:%v}", r.Parameter, v.Value)
		}
	}
}
