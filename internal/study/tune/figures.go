package tune

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/plotter"

	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

func (r *page) tuningFigures() []report.Figure {
	var first []report.Figure
	switch len(r.Parameters()) {
	case 0:
		first = []report.Figure{r.shape(), r.kernelOnABoard()}
	case 1:
		first = []report.Figure{r.tunedCurve()}
	default:
		first = []report.Figure{r.parameterMap()}
	}
	list := slices.Concat(r.tunedGroupFigures(), first, r.tunedSliceFigures())
	list = append(list, r.profile("move", "accuracy_by_move"), r.profile("line", "accuracy_by_line"))
	return append(list, r.tunedRadii(), r.tunedGains(), r.sensitivity(), r.calibration())
}

// parametersOf is nil for a row of a model that could not win.
func parametersOf(row Curve) (values map[string]float64) {
	_ = json.Unmarshal([]byte(row.Parameters), &values) // It is null for such a row.
	return values
}

func (r *page) tunedCurve() report.Figure {
	t := r.Answer
	best := t.Best[t.Parameter]
	c := &report.Chart{KeyLabel: t.Parameter, ValueLabel: r.scoreLabel(), Band: true, Marks: []report.Mark{{At: best, Label: "best"}}}
	for _, m := range report.ExponentMarks {
		if t.Family == "power" && t.Parameter == "exponent" && t.Range[0] <= m.At && m.At <= t.Range[1] {
			c.Marks = append(c.Marks, m)
		}
	}
	for _, row := range r.Curve {
		if values := parametersOf(row); values != nil {
			label := fmt.Sprintf("%s (%s)", report.Plain(row.Split), text.Plural(row.Games, "game"))
			p := report.Estimate(values[t.Parameter], r.scoreScale(), row.Games, row.Score, row.ScoreLow, row.ScoreHigh)
			c.Add(label, p).Plain = true
		}
	}
	return c.As("exponent_curve", "Score against the "+t.Parameter, "The search saw the training games only. "+
		"Each band is the 95% interval of the score itself. Differences along a curve are known far better.")
}

func (r *page) scoreLabel() string {
	if r.Objective == "accuracy" {
		return "accuracy on " + r.Target + ", %"
	}
	return report.Plain(r.Objective) + " on " + r.Target + " (lower is better)"
}

func (r *page) parameterMap() report.Figure {
	t := r.Answer
	x, y := t.Parameters()[0], t.Parameters()[1]
	h := &report.HeatMap{
		Labels: [2]string{x, y}, Ranges: [2][2]float64{[2]float64(t.Ranges[x]), [2]float64(t.Ranges[y])},
		Region: [2][2]float64{[2]float64(t.Region[x]), [2]float64(t.Region[y])},
		Best:   plotter.XY{X: t.Best[x], Y: t.Best[y]}, ScoreLabel: r.scoreLabel(), Tolerance: r.scoreScale() * t.Tolerance,
	}
	var best float64
	for _, row := range r.Curve {
		if values := parametersOf(row); values != nil && row.Split == "train" {
			score := r.scoreScale() * row.Score.Value
			h.Candidates = append(h.Candidates, report.Candidate{XY: plotter.XY{X: values[x], Y: values[y]}, Score: score})
			if maps.Equal(values, t.Best) { // All candidates of a function have one name.
				best = score
			}
		}
	}
	for i, c := range h.Candidates {
		h.Candidates[i].Shortfall = math.Abs(c.Score - best)
	}
	caption := "By " + r.scoreLabel() + ", on the training games. " +
		"Each dot was tried, and colours the part of the plane nearest to it."
	if len(t.Parameters()) > 2 {
		caption += " The dots differ in the other parameters too."
	}
	return report.Figure{Name: "parameter_map", Title: "Score against the " + x + " and the " + y, Caption: caption, Drawing: h}
}

// profile shows the winner beside the models that it is compared with.
func (r *page) profile(by, name string) report.Figure {
	c := &report.Chart{KeyLabel: by, ValueLabel: "accuracy on " + r.Target + ", %"}
	study.AddProfiles(c, r.Profiles, study.AccuracyPoint)
	for _, row := range r.Curve {
		if strings.HasPrefix(row.Model, "power-") && row.Exponent.Value == article {
			c.Baseline = row.Model
		}
	}
	games := "On the held-out games"
	if r.HeldOutGames == 0 {
		games = "On all games"
	}
	if by == "line" {
		return c.As(name, "Accuracy by line", games+", with the winner first. Line 1 is the edge.")
	}
	return c.As(name, "Accuracy by move number", games+", with the winner first. "+report.RareMoves)
}

// optima gives the rows of sensitivity for the main parameter.
func (r *page) optima() []Sensitivity {
	return slices.DeleteFunc(slices.Clone(r.Sensitivity), func(row Sensitivity) bool {
		return row.Parameter != r.Main()
	})
}

func optimum(key float64, row Sensitivity) report.Point {
	p := report.Estimate(key, 1, row.Games, table.Some(row.Optimum), row.Low, row.High)
	p.AtEnd = row.AtEnd
	return p
}

func (r *page) tunedRadii() report.Figure {
	c := &report.Chart{KeyLabel: "radius", ValueLabel: "best " + r.Main()}
	for _, row := range r.optima() {
		if radius, err := strconv.ParseFloat(row.Level, 64); err == nil && row.Factor == "radius" {
			c.Add("optimum", optimum(radius, row))
		}
	}
	return c.As("exponent_by_radius", "Best "+r.Main()+" against radius",
		"The search is repeated at each radius, on a coarser grid. "+report.Whiskers)
}

func (r *page) tunedGains() report.Figure {
	t, unit := r.Answer, r.scoreScale()
	c := report.GainChart("gain in " + report.Plain(t.Objective))
	if unit != 1 {
		c.ValueLabel += ", percentage points"
	}
	add := func(over string, value float64, interval Interval) {
		low, high := interval.end(0), interval.end(1)
		c.Add("gain", report.Estimate(c.Category("over "+over), unit, int64(t.HeldOutGames), table.Some(value), low, high))
	}
	for _, rival := range t.Rivals {
		if rival.Gain != nil {
			add(rival.Model.Name, rival.Gain.Value, rival.Gain.Interval)
		}
	}
	for _, gain := range t.Gains {
		add(r.rivalOf(gain), gain.Value, gain.Interval)
	}
	return c.As("paired_differences", "Gains of the winner", "The gain of "+r.Called(t.Model)+" over each rival, "+
		"on the same held-out games. Right of zero is better. "+report.Whiskers)
}

func (r *page) sensitivity() report.Figure {
	c := &report.Chart{KeyLabel: "question", ValueLabel: "best " + r.Main()}
	if r.Family == "power" && r.Main() == "exponent" {
		c.Marks = report.ExponentMarks
	}
	for _, row := range r.optima() {
		c.Add("optimum", optimum(c.Category(row.Factor+": "+report.Plain(row.Level)), row))
	}
	return c.As("sensitivity", "How the answer depends on the question",
		"Each row repeats the search with one thing changed, on a coarser grid and fewer games. "+report.Whiskers)
}

// calibration shows the first model in the table calibration, which is the power law with the article's exponent.
func (r *page) calibration() report.Figure {
	c := &report.Chart{KeyLabel: "size of influence, as a power of two", ValueLabel: "points owned by the side favoured, %"}
	for _, edge := range []string{"none", "mirror", "normalize"} {
		for _, line := range []int32{4, 1} {
			rows := slices.DeleteFunc(slices.Clone(r.Calibration), func(row Calibration) bool {
				first := r.Calibration[0]
				return row.Candidate != first.Candidate || row.Model != first.Model || row.Edge != edge || row.Line != line
			})
			for _, p := range favouredShares(rows) {
				c.Add(fmt.Sprintf("edge %s, line %d", edge, line), p)
			}
		}
	}
	return c.As("calibration", "The edge problem", "At exponent 2.4. If a value meant the same on every line, the curves "+
		"would coincide. A first-line curve to the left of the fourth-line one means that values are too low at the edge.")
}

// favouredShares folds the two colours together, and leaves out the open bins and those too thin to read.
func favouredShares(rows []Calibration) (points []report.Point) {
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
			points = append(points, report.Point{Key: power, Value: 100 * float64(won[power]) / float64(count)})
		}
	}
	return points
}

// tunedGroupFigures has two for each parameter. Those of the main parameter come first, and have no suffix.
func (r *page) tunedGroupFigures() (list []report.Figure) {
	if len(r.TunedGroups) == 0 {
		return nil
	}
	for _, name := range r.Parameters() {
		f := r.groups.NewForest("best "+name, "best "+name+", less that of "+r.Grouping.Reference, nil)
		for _, row := range r.TunedGroups {
			if row.Parameter == name {
				f.Add("optimum", row.GroupColumns, 1, row.answer(), row.GroupDifference)
			}
		}
		if name == r.Main() {
			list = append(f.Figures("best "+name, ""), list...)
		} else {
			list = append(list, f.Figures("best "+name, "_"+name)...)
		}
	}
	return list
}

func (o Optimum) answer() study.Answer {
	return study.Answer{Value: o.Value, Low: o.Low, High: o.High, AtEnd: o.AtEnd}
}

// tunedSliceFigures has one for each parameter. That of the main parameter has no suffix.
func (r *page) tunedSliceFigures() (list []report.Figure) {
	for _, name := range r.Parameters() {
		c := &report.Chart{KeyLabel: "slice", ValueLabel: "best " + name}
		for _, row := range r.TunedSlices {
			if row.Parameter == name && row.Value.Valid {
				p := report.Estimate(c.Category(row.Slicing+": "+row.Slice), 1, row.Games, row.Value, row.Low, row.High)
				p.AtEnd = row.AtEnd
				c.Add("optimum", p)
			}
		}
		file := strings.TrimSuffix("slices_"+name, "_"+r.Main())
		list = append(list, c.As(file, "The best "+name+" in each slice", "A slice is a set of scored points. "+report.Whiskers))
	}
	return list
}
