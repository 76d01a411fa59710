package report

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Sentences that several captions have.
const (
	Whiskers  = "Each whisker is a 95% interval, from resampling whole games."
	RareMoves = "Moves that fewer than one game in twenty reaches are left out."
)

// Scope says in brackets what a result is about: the moves, the filters, and the radius of a model that has one.
func (d *Document) Scope(model influence.Spec) string {
	words := append([]string{d.Moves}, d.Filters...)
	if radius := model.Given("radius"); radius != nil {
		words = append(words, fmt.Sprint("radius ", radius))
	}
	return "(" + strings.Join(words, "; ") + ")"
}

// Filtered ends a title with the filters, if there are any.
func (d *Document) Filtered() string {
	if len(d.Filters) == 0 {
		return ""
	}
	return " (" + strings.Join(d.Filters, "; ") + ")"
}

// CohortGames counts games, as in "3 played-out games".
func CohortGames(games int64, cohort string) string {
	return text.Plural(games, strings.ReplaceAll(cohort, "_", "-")+" game")
}

// Leader ends the sentence about the most accurate of so many models.
func (d *Document) Leader(name, target string, a folder.Accuracy, models int) string {
	subject, points := d.Called(name), "empty points"
	if models > 1 {
		subject += " has the highest accuracy on " + target + ": it"
	}
	if target == "territory" {
		points = "the points that end as territory"
	}
	return fmt.Sprintf("%s predicts the final owner of %.2f%% of %s.", subject, 100*a.Accuracy.Value, points)
}

// Lead is the sentence about its gain.
func (d *Document) Lead(g folder.Gain, baseline string, games int64) string {
	return fmt.Sprintf(" The baseline is %s, and the gain over it is %.2f percentage points%s.", d.Called(baseline),
		100*g.Gain.Value, Interval("%.2f", 100*g.Low.Value, 100*g.High.Value, games))
}

// Interval follows a number in a sentence.
func Interval(format string, low, high float64, games int64) string {
	if games < stats.FewestGames {
		return " (too few games for an interval)"
	}
	return fmt.Sprintf(" (95%% interval "+format+" to "+format+")", low, high)
}

// AtEndOfThoseTried has a line if the best of some models has the lowest or the highest exponent, or base, among them.
func AtEndOfThoseTried(best influence.Spec, models []influence.Spec) []string {
	parameter, command := "exponent", "seiryoku tune"
	if best.Family == "exponential" {
		parameter, command = "base", "seiryoku tune --model exponential"
	} else if best.Family != "power" {
		return nil
	}
	var lower, higher bool
	value := best.Value(parameter)
	for _, model := range models {
		if model.Family == best.Family {
			lower, higher = lower || model.Value(parameter) < value, higher || model.Value(parameter) > value
		}
	}
	const line = "The %s %g is the %s that was tried, so a %s one may be better still. `%s` searches for the best."
	switch {
	case higher && !lower:
		return []string{fmt.Sprintf(line, parameter, value, "lowest", "lower", command)}
	case lower && !higher:
		return []string{fmt.Sprintf(line, parameter, value, "highest", "higher", command)}
	}
	return nil
}

// Number is a cell of a Grid.
func Number(value table.Null[float64], scale float64, format string) string {
	if !value.Valid {
		return "-"
	}
	return fmt.Sprintf(format, scale*value.Value)
}

// Span is an interval, or says why there is none.
func Span(low, high table.Null[float64], scale float64, format string, games int64) string {
	switch {
	case games < stats.FewestGames:
		return "too few games"
	case !low.Valid:
		return "-"
	}
	return Number(low, scale, format) + " to " + Number(high, scale, format)
}
