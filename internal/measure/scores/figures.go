package scores

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/report"
)

const accuracyLabel = "accuracy on area, %"

func (r *page) pool() string {
	return strings.ReplaceAll(r.cohort, "_", "-") + " games on " + r.Board
}

// options names a model by all but its exponent and radius.
func options(m influence.Spec) string {
	label := m.Family
	for _, option := range []string{m.Text("edge"), m.Text("walls"), m.Text("strength")} {
		if option != "none" {
			label += ", " + option
		}
	}
	return label
}

func (r *page) modelCurve() report.Figure {
	c := &report.Chart{KeyLabel: "exponent", ValueLabel: accuracyLabel, Band: true, Marks: report.ExponentMarks}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			label := fmt.Sprintf("%s, radius %g", options(m), m.Value("radius"))
			c.Add(label, report.Estimate(m.Value("exponent"), 100, row.Games, row.Accuracy.Accuracy, row.Low, row.High))
		}
	}
	return c.As("exponent_curve", "Accuracy against the exponent", "A higher exponent makes influence fade faster. "+
		"The band is the 95% interval of each accuracy, on "+r.pool()+". It is wide because games differ, "+
		"and the gains of one model over another are known far better.")
}

func (r *page) byMove() report.Figure {
	c := &report.Chart{KeyLabel: "move", ValueLabel: accuracyLabel, Baseline: r.Baseline().Name}
	for _, row := range r.ByMove {
		if r.shown(row.Subject) && row.Accuracy.Accuracy.Valid && 20*row.Games >= r.poolGames {
			middle := float64(row.FirstMove+row.LastMove) / 2
			c.Add(r.Model(row.ModelID).Name, report.Point{Key: middle, Value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	return c.As("accuracy_by_move", "Accuracy by move number",
		"On "+r.pool()+", in steps of ten moves. "+report.RareMoves)
}

func (r *page) byLine() report.Figure {
	c := &report.Chart{KeyLabel: "line", ValueLabel: accuracyLabel, Baseline: r.Baseline().Name}
	for _, row := range r.ByLine {
		if r.shown(row.Subject) && row.Accuracy.Accuracy.Valid {
			c.Add(r.Model(row.ModelID).Name, report.Point{Key: float64(row.Line), Value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	return c.As("accuracy_by_line", "Accuracy by line", "On "+r.pool()+", over all moves. Line 1 is the edge.")
}

func (r *page) modelRadii() report.Figure {
	label := func(m influence.Spec) string { return fmt.Sprintf("%s, exponent %g", options(m), m.Value("exponent")) }
	c := &report.Chart{KeyLabel: "radius", ValueLabel: accuracyLabel, Baseline: label(r.Baseline())}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			c.Add(label(m), report.Point{Key: m.Value("radius"), Value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	c.DropLonePoints()
	return c.As("exponent_by_radius", "Exponent against radius",
		"Each exponent's accuracy at each radius, on "+r.pool()+".")
}

func (r *page) modelGains() report.Figure {
	const modelsWithPhases = 4
	c := report.GainChart("gain in accuracy on area, percentage points")
	for _, row := range r.Differences {
		inDetail := row.Phase == "all" || len(r.Models) <= modelsWithPhases
		if r.shown(row.Subject) && row.Target == "area" && row.Gain.Gain.Valid && inDetail {
			key := c.Category(r.Model(row.ModelID).Name + ", " + row.Phase)
			c.Add("gain", report.Estimate(key, 100, r.poolGames, row.Gain.Gain, row.Low, row.High))
		}
	}
	return c.As("paired_differences", "Gains over the baseline", "Each model's accuracy less that of "+
		r.Called(r.Baseline().Name)+", on the same "+r.pool()+". Right of zero is better. "+report.Whiskers)
}
