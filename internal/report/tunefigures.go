package report

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

func (r *Results) tuningFigures() []figure {
	var first []figure
	switch len(r.Tuning.Parameters()) {
	case 0:
		first = []figure{r.shape(), r.kernelOnABoard()}
	case 1:
		first = []figure{r.tunedCurve()}
	default:
		first = []figure{r.parameterMap()}
	}
	byMove, byLine := r.byMove(), r.byLine() // The earliest tunings have no profiles, only their run's figures.
	if len(r.Profiles) > 0 {
		byMove, byLine = r.profile("move", "accuracy_by_move"), r.profile("line", "accuracy_by_line")
	}
	list := append(r.tunedGroupFigures(), first...)
	list = append(list, byMove, byLine, r.tunedRadii(), r.tunedGains(), r.sensitivity(), r.calibration())
	return append(list, r.classes())
}

// parametersOf is nil for a row of a model that could not win.
func parametersOf(row folder.Curve) (values map[string]float64) {
	_ = json.Unmarshal([]byte(row.Parameters), &values) // It is null for such a row.
	return values
}

func (r *Results) tunedCurve() figure {
	t := r.Tuning
	best := t.Best[t.Parameter]
	c := &chart{keyLabel: t.Parameter, valueLabel: r.scoreLabel(), band: true, marks: []mark{{best, "best"}}}
	for _, m := range exponentMarks {
		if t.Family == "power" && t.Parameter == "exponent" && t.Range[0] <= m.at && m.at <= t.Range[1] {
			c.marks = append(c.marks, m)
		}
	}
	for _, row := range r.Curve {
		if values := parametersOf(row); values != nil {
			label := fmt.Sprintf("%s (%s)", row.Split, text.Plural(row.Games, "game"))
			p := estimate(values[t.Parameter], r.scoreScale(), row.Games, row.Score, row.ScoreLow, row.ScoreHigh)
			c.add(label, p).plain = true
		}
	}
	return c.as("exponent_curve", "Score against the "+t.Parameter, "The search saw the training games only. "+
		"Each band is the 95% interval of the score itself. Differences along a curve are known far better.")
}

func (r *Results) scoreLabel() string {
	if r.Tuning.Objective == "accuracy" {
		return "accuracy on " + r.Tuning.Target + ", %"
	}
	return r.Tuning.Objective + " on " + r.Tuning.Target + " (lower is better)"
}

func (r *Results) parameterMap() figure {
	t := r.Tuning
	x, y := t.Parameters()[0], t.Parameters()[1]
	h := &heatMap{
		labels: [2]string{x, y}, ranges: [2][2]float64{[2]float64(t.Ranges[x]), [2]float64(t.Ranges[y])},
		region: [2][2]float64{[2]float64(t.Region[x]), [2]float64(t.Region[y])},
		best:   plotter.XY{X: t.Best[x], Y: t.Best[y]}, scoreLabel: r.scoreLabel(), tolerance: r.scoreScale() * t.Tolerance,
	}
	var best float64
	for _, row := range r.Curve {
		if values := parametersOf(row); values != nil && row.Split == "train" {
			score := r.scoreScale() * row.Score.Value
			h.candidates = append(h.candidates, candidate{XY: plotter.XY{X: values[x], Y: values[y]}, score: score})
			if maps.Equal(values, t.Best) { // All candidates of a function have one name.
				best = score
			}
		}
	}
	for i, c := range h.candidates {
		h.candidates[i].shortfall = math.Abs(c.score - best)
	}
	caption := "By " + r.scoreLabel() + ", on the training games. " +
		"Each dot was tried, and colours the part of the plane nearest to it."
	if len(t.Parameters()) > 2 {
		caption += " The dots differ in the other parameters too."
	}
	return figure{"parameter_map", "Score against the " + x + " and the " + y, caption, h}
}

// profile shows the winner beside the models that it is compared with.
func (r *Results) profile(by, name string) figure {
	c := &chart{keyLabel: by, valueLabel: "accuracy on " + r.Tuning.Target + ", %"}
	r.addProfiles(c)
	for _, s := range c.series {
		if r.formulas[s.label] == formulaOf(articleModel) {
			c.baseline = s.label
		}
	}
	games := "On the held-out games"
	if r.Tuning.HeldOutGames == 0 {
		games = "On all games"
	}
	if by == "line" {
		return c.as(name, "Accuracy by line", games+", with the winner first. Line 1 is the edge.")
	}
	return c.as(name, "Accuracy by move number", games+", with the winner first. "+rareMoves)
}

// articleModel is the baseline of a tuning.
var articleModel = influence.Spec{Family: "power", Exponent: 2.4}

// addProfiles adds each model's accuracy by the chart's key, which is move or line, without the rareMoves.
func (r *Results) addProfiles(c *chart) {
	for _, row := range r.Profiles {
		if row.By == c.keyLabel && 20*row.Games >= r.Profiles[0].Games {
			c.add(row.Name, point{key: float64(row.First+row.Last) / 2, value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
}

// optima gives the rows of sensitivity for the main parameter.
func (r *Results) optima() []folder.Sensitivity {
	return slices.DeleteFunc(slices.Clone(r.Sensitivity), func(row folder.Sensitivity) bool {
		return row.Parameter != r.Tuning.Main()
	})
}

func optimum(key float64, row folder.Sensitivity) point {
	return estimate(key, 1, row.Games, table.Some(row.Optimum), table.Some(row.Low), table.Some(row.High))
}

func (r *Results) tunedRadii() figure {
	c := &chart{keyLabel: "radius", valueLabel: "best " + r.Tuning.Main()}
	for _, row := range r.optima() {
		if radius, err := strconv.ParseFloat(row.Level, 64); err == nil && row.Factor == "radius" {
			c.add("optimum", optimum(radius, row))
		}
	}
	return c.as("exponent_by_radius", "Best "+r.Tuning.Main()+" against radius",
		"The search is repeated at each radius, on a coarser grid. "+whiskers)
}

func (r *Results) tunedGains() figure {
	t, unit := r.Tuning, r.scoreScale()
	c := gainChart("gain in " + t.Objective)
	if unit != 1 {
		c.valueLabel += ", points"
	}
	add := func(over string, value float64, interval [2]float64) {
		low, high := table.Some(interval[0]), table.Some(interval[1])
		c.add("gain", estimate(c.category("over "+over), unit, int64(t.HeldOutGames), table.Some(value), low, high))
	}
	for _, rival := range t.Rivals {
		if rival.Gain != nil {
			add(rival.Model.Name, rival.Gain.Value, rival.Gain.Interval)
		}
	}
	for _, gain := range t.Gains {
		add(fmt.Sprintf("exponent %.1f", gain.Exponent), gain.Value, gain.Interval)
	}
	return c.as("paired_differences", "Gains of the winner", "The gain of "+r.called(t.Model)+" over each rival, "+
		"on the same held-out games. Right of zero is better. "+whiskers)
}

func (r *Results) sensitivity() figure {
	c := &chart{keyLabel: "question", valueLabel: "best " + r.Tuning.Main()}
	if r.Tuning.Family == "power" && r.Tuning.Main() == "exponent" {
		c.marks = exponentMarks
	}
	for _, row := range r.optima() {
		c.add("optimum", optimum(c.category(row.Factor+": "+row.Level), row))
	}
	return c.as("sensitivity", "How the answer depends on the question",
		"Each row repeats the search with one thing changed, on a coarser grid and fewer games. "+whiskers)
}

// calibration shows the first model in the table calibration, which is the power law with the article's exponent.
func (r *Results) calibration() figure {
	c := &chart{keyLabel: "size of influence, as a power of two", valueLabel: "points owned by the side favoured, %"}
	for _, edge := range []string{"none", "mirror", "normalize"} {
		for _, line := range []int32{4, 1} {
			rows := slices.DeleteFunc(slices.Clone(r.Calibration), func(row folder.Calibration) bool {
				first := r.Calibration[0]
				return row.Candidate != first.Candidate || row.Model != first.Model || row.Edge != edge || row.Line != line
			})
			for _, p := range favouredShares(rows) {
				c.add(fmt.Sprintf("edge %s, line %d", edge, line), p)
			}
		}
	}
	return c.as("calibration", "The edge problem", "At exponent 2.4. If a value meant the same on every line, the curves "+
		"would coincide. A first-line curve to the left of the fourth-line one means that values are too low at the edge.")
}

// favouredShares folds the two colours together, and leaves out the open bins and those too thin to read.
func favouredShares(rows []folder.Calibration) (points []point) {
	const leastJudged = 200
	judged, won := map[float64]int64{}, map[float64]int64{}
	for _, row := range rows {
		low, high := row.InfluenceLow.Value, row.InfluenceHigh.Value
		power, favoured := math.Log2(low*high)/2, row.BlackOwned
		if low < 0 {
			favoured = row.Judged - favoured
		}
		if low != 0 && high != 0 {
			judged[power], won[power] = judged[power]+row.Judged, won[power]+favoured
		}
	}
	for power, count := range judged {
		if count >= leastJudged {
			points = append(points, point{key: power, value: 100 * float64(won[power]) / float64(count)})
		}
	}
	return points
}
