package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

const accuracyLabel = "accuracy on area, %"

var exponentMarks = []mark{{2, "2.0"}, {2.4, "2.4"}, {3, "3.0"}}

// charts lists the figures that the run has data for.
func (r *Results) charts() []chart {
	list := []chart{r.modelCurve(), r.byMove(), r.byLine(), r.modelRadii(), r.modelGains(), r.classes()}
	if r.Tuning != nil {
		list = []chart{r.tunedCurve(), r.byMove(), r.byLine(), r.tunedRadii(), r.tunedGains(), r.sensitivity(), r.calibration(), r.classes()}
	}
	return slices.DeleteFunc(list, func(c chart) bool { return len(c.series) == 0 })
}

func interval(key, scale float64, value, low, high table.Null[float64]) point {
	return point{key: key, value: scale * value.Value, low: scale * low.Value, high: scale * high.Value, bounded: low.Valid}
}

func (r *Results) pool() string { return r.cohort + " games on " + r.board }

// options names a model by all but its exponent and radius.
func options(m schema.Model) string {
	label := m.Family
	for _, option := range []string{m.Edge, m.Walls} {
		if option != "none" {
			label += ", " + option
		}
	}
	if m.Params != "{}" && m.Params != `{"strength":"none"}` {
		label += ", " + m.Params
	}
	return label
}

func (r *Results) modelCurve() chart {
	c := chart{
		name: "exponent_curve", title: "Accuracy against the exponent", keyLabel: "exponent", valueLabel: accuracyLabel, band: true, marks: exponentMarks,
		caption: "The run's own models, on " + r.pool() + ", with the 95% band of each. Bands overlap even where the paired difference is clear. `seiryoku tune` draws the whole curve.",
	}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			c.add(fmt.Sprintf("%s, radius %g", options(m), m.Radius.Value), interval(m.Exponent.Value, 100, row.Accuracy.Accuracy, row.Low, row.High))
		}
	}
	return c
}

func (r *Results) tunedCurve() chart {
	t := r.Tuning
	c := chart{
		name: "exponent_curve", title: "Score against the " + t.Parameter, keyLabel: t.Parameter, valueLabel: r.scoreLabel(), band: true,
		caption: "The search saw the training games only. Each band is the 95% interval of the score itself; differences along a curve are known far better.",
		marks:   []mark{{t.Best(), "best"}},
	}
	for _, m := range exponentMarks {
		if t.Parameter == "exponent" && t.Range[0] <= m.at && m.at <= t.Range[1] {
			if c.marks = append(c.marks, m); math.Abs(m.at-t.Best()) < (t.Range[1]-t.Range[0])/25 {
				c.marks[0].label = "" // It would overprint.
			}
		}
	}
	for _, row := range r.Curve {
		if row.Base.Valid == (t.Parameter == "base") && t.Range[0] <= row.Value() && row.Value() <= t.Range[1] {
			c.add(fmt.Sprintf("%s (%s)", row.Split, text.Plural(row.Games, "game")), interval(row.Value(), r.scoreScale(), row.Score, row.ScoreLow, row.ScoreHigh))
		}
	}
	return c
}

func (r *Results) scoreLabel() string {
	if r.Tuning.Objective == "accuracy" {
		return "accuracy on " + r.Tuning.Target + ", %"
	}
	return r.Tuning.Objective + " on " + r.Tuning.Target + " (lower is better)"
}

func (r *Results) byMove() chart {
	c := chart{
		name: "accuracy_by_move", title: "Accuracy by move number", keyLabel: "move", valueLabel: accuracyLabel,
		caption: "On " + r.pool() + ", in steps of ten moves, as far as one game in twenty goes.",
	}
	var most int64
	for _, row := range r.ByMove {
		if r.shown(row.Group) && row.Accuracy.Accuracy.Valid {
			if most = max(most, row.Games); 20*row.Games >= most {
				c.add(r.Model(row.ModelID).Name, point{key: float64(row.FirstMove+row.LastMove) / 2, value: 100 * row.Accuracy.Accuracy.Value})
			}
		}
	}
	return c
}

func (r *Results) byLine() chart {
	c := chart{
		name: "accuracy_by_line", title: "Accuracy by line", keyLabel: "line", valueLabel: accuracyLabel,
		caption: "On " + r.pool() + ", over all moves. Line 1 is the edge.",
	}
	for _, row := range r.ByLine {
		if r.shown(row.Group) && row.Accuracy.Accuracy.Valid {
			c.add(r.Model(row.ModelID).Name, point{key: float64(row.Line), value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	return c
}

func (r *Results) modelRadii() chart {
	c := chart{
		name: "exponent_by_radius", title: "Exponent against radius", keyLabel: "radius", valueLabel: accuracyLabel,
		caption: "Each exponent's accuracy at each reach, on " + r.pool() + ".",
	}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			c.add(fmt.Sprintf("%s, exponent %g", options(m), m.Exponent.Value), point{key: m.Radius.Value, value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	c.series = slices.DeleteFunc(c.series, func(s series) bool { return len(s.points) < 2 })
	return c
}

func optimum(key float64, row schema.Sensitivity) point {
	return point{key: key, value: row.Value(), low: row.Low, high: row.High, bounded: true}
}

func (r *Results) tunedRadii() chart {
	c := chart{
		name: "exponent_by_radius", title: "Best " + r.Tuning.Parameter + " against radius", keyLabel: "radius", valueLabel: "best " + r.Tuning.Parameter,
		caption: "The search repeated at each reach, on a coarser grid, with 95% intervals. The sensitivity table gives the scores.",
	}
	for _, row := range r.Sensitivity {
		var radius float64
		if _, err := fmt.Sscan(row.Level, &radius); err == nil && row.Factor == "radius" {
			c.add("optimum", optimum(radius, row))
		}
	}
	return c
}

func gainChart(valueLabel, caption string) chart {
	return chart{name: "paired_differences", title: "Paired differences", keyLabel: "comparison", valueLabel: valueLabel, caption: caption, marks: []mark{{0, ""}}}
}

func (r *Results) modelGains() chart {
	baseline := r.Model(int32(schema.Baseline(r.Models))).Name
	c := gainChart("gain in accuracy on area, points", "Each model less "+baseline+" on the same "+r.pool()+", with 95% intervals from resampling whole games.")
	const modelsWithPhases = 4
	for _, row := range r.Differences {
		if r.shown(row.Group) && row.Target == "area" && row.Gain.Gain.Valid && (row.Phase == "all" || len(r.Models) <= modelsWithPhases) {
			c.add("gain", interval(c.category(r.Model(row.ModelID).Name+", "+row.Phase), 100, row.Gain.Gain, row.Low, row.High))
		}
	}
	return c
}

func (r *Results) tunedGains() chart {
	c := gainChart("gain in "+r.Tuning.Objective, "The winner against each exponent on the same held-out games, with 95% intervals from resampling whole games. Right of zero is better.")
	scale := r.scoreScale()
	if scale != 1 {
		c.valueLabel += ", points"
	}
	for _, gain := range r.Tuning.Gains {
		key := c.category(fmt.Sprintf("%.2f over exponent %.1f", r.Tuning.Best(), gain.Exponent))
		c.add("gain", point{key: key, value: scale * gain.Value, low: scale * gain.Interval[0], high: scale * gain.Interval[1], bounded: true})
	}
	return c
}

func (r *Results) sensitivity() chart {
	c := chart{
		name: "sensitivity", title: "How the answer depends on the question", keyLabel: "question", valueLabel: "best " + r.Tuning.Parameter,
		caption: "The search repeated with one thing changed, on a coarser grid and fewer games, with 95% intervals.",
	}
	if r.Tuning.Parameter == "exponent" {
		c.marks = exponentMarks
	}
	for _, row := range r.Sensitivity {
		c.add("optimum", optimum(c.category(row.Factor+": "+row.Level), row))
	}
	return c
}

// calibration folds the two colours together, and leaves out bins too thin to read.
func (r *Results) calibration() chart {
	c := chart{
		name: "calibration", title: "The edge problem", keyLabel: "size of influence, as a power of two", valueLabel: "points owned by the side favoured, %",
		caption: "At exponent 2.4. If a value meant the same on every line, the curves would coincide. A first-line curve to the left of the fourth-line one means that values are too low at the edge.",
	}
	const leastJudged = 200
	for _, curve := range []schema.Calibration{{Edge: "none", Line: 4}, {Edge: "none", Line: 1}, {Edge: "mirror", Line: 4}, {Edge: "mirror", Line: 1}, {Edge: "normalize", Line: 4}, {Edge: "normalize", Line: 1}} {
		judged, won := map[float64]int64{}, map[float64]int64{}
		for _, row := range r.Calibration {
			low, high := row.InfluenceLow.Value, row.InfluenceHigh.Value
			if row.Exponent.Value != 2.4 || row.Edge != curve.Edge || row.Line != curve.Line || low == 0 || high == 0 {
				continue
			}
			power, favoured := math.Log2(low*high)/2, row.BlackOwned
			if low < 0 {
				favoured = row.Judged - favoured
			}
			judged[power], won[power] = judged[power]+row.Judged, won[power]+favoured
		}
		for power, count := range judged {
			if count >= leastJudged {
				c.add(fmt.Sprintf("edge %s, line %d", curve.Edge, curve.Line), point{key: power, value: 100 * float64(won[power]) / float64(count)})
			}
		}
	}
	return c
}

func (r *Results) classes() chart {
	id := int32(schema.Baseline(r.Models))
	c := chart{
		name: "move_classes", title: "Where the moves are played", keyLabel: "phase and class", valueLabel: "share, %",
		caption: "By the map of " + r.Model(id).Name + " before each move, on " + r.board + ". Players favour a class where its share of moves is above its share of empty points.",
	}
	for _, row := range r.ByClass {
		if row.ModelID == id && row.Board == r.board {
			key := c.category(row.Phase + ": " + row.MoveClass)
			c.add("moves played", point{key: key, value: 100 * row.MoveShare})
			c.add("empty points", point{key: key, value: 100 * row.PointShare})
		}
	}
	return c
}
