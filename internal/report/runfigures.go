package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

const (
	accuracyLabel = "accuracy on area, %"
	whiskers      = "Each whisker is a 95% interval, from resampling whole games."
	rareMoves     = "Moves that fewer than one game in twenty reaches are left out."
)

var exponentMarks = []mark{{2, "2.0"}, {2.4, "2.4"}, {3, "3.0"}}

func (r *Results) runFigures() []figure {
	return []figure{r.modelCurve(), r.byMove(), r.byLine(), r.modelRadii(), r.modelGains(), r.classes()}
}

func (r *Results) pool() string {
	return strings.ReplaceAll(r.cohort, "_", "-") + " games on " + r.board
}

// options names a model by all but its exponent and radius.
func options(m folder.Model) string {
	label := m.Family
	for _, option := range []string{m.Edge, m.Walls, m.Spec().Strength} {
		if option != "none" {
			label += ", " + option
		}
	}
	return label
}

func (r *Results) modelCurve() figure {
	c := &chart{keyLabel: "exponent", valueLabel: accuracyLabel, band: true, marks: exponentMarks}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			label := fmt.Sprintf("%s, radius %g", options(m), m.Radius.Value)
			c.add(label, estimate(m.Exponent.Value, 100, row.Games, row.Accuracy.Accuracy, row.Low, row.High))
		}
	}
	return c.as("exponent_curve", "Accuracy against the exponent", "A higher exponent makes influence fade faster. "+
		"The band is the 95% interval of each accuracy, on "+r.pool()+". It is wide because games differ, "+
		"and the gains of one model over another are known far better.")
}

func (r *Results) byMove() figure {
	c := &chart{keyLabel: "move", valueLabel: accuracyLabel, baseline: r.baseline().Name}
	for _, row := range r.ByMove {
		if r.shown(row.Subject) && row.Accuracy.Accuracy.Valid && 20*row.Games >= r.poolGames {
			middle := float64(row.FirstMove+row.LastMove) / 2
			c.add(r.Model(row.ModelID).Name, point{key: middle, value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	return c.as("accuracy_by_move", "Accuracy by move number",
		"On "+r.pool()+", in steps of ten moves. "+rareMoves)
}

func (r *Results) byLine() figure {
	c := &chart{keyLabel: "line", valueLabel: accuracyLabel, baseline: r.baseline().Name}
	for _, row := range r.ByLine {
		if r.shown(row.Subject) && row.Accuracy.Accuracy.Valid {
			c.add(r.Model(row.ModelID).Name, point{key: float64(row.Line), value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	return c.as("accuracy_by_line", "Accuracy by line", "On "+r.pool()+", over all moves. Line 1 is the edge.")
}

func (r *Results) modelRadii() figure {
	label := func(m folder.Model) string { return fmt.Sprintf("%s, exponent %g", options(m), m.Exponent.Value) }
	c := &chart{keyLabel: "radius", valueLabel: accuracyLabel, baseline: label(r.baseline())}
	for _, row := range r.overall() {
		if m := r.Model(row.ModelID); m.Family == "power" {
			c.add(label(m), point{key: m.Radius.Value, value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
	c.series = slices.DeleteFunc(c.series, func(s series) bool { return len(s.points) < 2 })
	return c.as("exponent_by_radius", "Exponent against radius",
		"Each exponent's accuracy at each radius, on "+r.pool()+".")
}

func gainChart(valueLabel string) *chart {
	return &chart{keyLabel: "comparison", valueLabel: valueLabel, marks: []mark{{0, ""}}}
}

func (r *Results) modelGains() figure {
	const modelsWithPhases = 4
	c := gainChart("gain in accuracy on area, points")
	for _, row := range r.Differences {
		inDetail := row.Phase == "all" || len(r.Models) <= modelsWithPhases
		if r.shown(row.Subject) && row.Target == "area" && row.Gain.Gain.Valid && inDetail {
			key := c.category(r.Model(row.ModelID).Name + ", " + row.Phase)
			c.add("gain", estimate(key, 100, r.poolGames, row.Gain.Gain, row.Low, row.High))
		}
	}
	return c.as("paired_differences", "Gains over the baseline", "Each model's accuracy less that of "+
		r.called(r.baseline().Name)+", on the same "+r.pool()+". Right of zero is better. "+whiskers)
}

func (r *Results) classes() figure {
	c := &chart{keyLabel: "phase and class", valueLabel: "share, %"}
	for _, row := range r.ByClass {
		if row.ModelID == r.baseline().ModelID && row.Board == r.board {
			key := c.category(row.Phase + ": " + row.MoveClass)
			c.add("moves played", point{key: key, value: 100 * row.MoveShare})
			c.add("empty points", point{key: key, value: 100 * row.PointShare})
			if row.MatchedShare.Valid {
				c.add("matched points", point{key: key, value: 100 * row.MatchedShare.Value})
			}
		}
	}
	return c.as("move_classes", "Where the moves are played", "The map of "+r.called(r.baseline().Name)+" before a move "+
		"gives each empty point a class: in the opponent's area (invasion), in the player's own, on the boundary, or open. "+
		"Matched points have the same adjacent stones as the move, and are about as far from the move before. "+
		"Players favour a class whose share of moves is above its share of matched points. The games are on "+r.board+".")
}
