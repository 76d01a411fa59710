package report

import (
	"fmt"
	"math"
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

// Plain words the names that tables give to cohorts, splits, objectives and classes.
var Plain = strings.NewReplacer(
	"played_out", "played-out", "held_out", "held-out", "own_area", "own area", "logloss", "log loss",
).Replace

// Subject words the games of a headline: so many used, of all those of some cohorts on a board, and the share of those.
func (d *Document) Subject(used, all int64, board string, cohorts ...string) string {
	words := "the " + text.Plural(all, Plain(strings.Join(cohorts, " and "))+" "+board+" game")
	if used < all {
		words = text.Thousands(used) + " of " + words
	}
	share := 100 * float64(all) / float64(d.Counts.Games-d.Counts.Duplicates)
	verb, decimals := "make", min(max(int(math.Ceil(-math.Log10(share))), 0), 4)
	if all == 1 {
		verb = "makes"
	}
	words += fmt.Sprintf(", which %s up %.*f%% of the distinct games read", verb, decimals, share)
	if d.damaged {
		words += " from a DAMAGED archive, with an unknown number lost"
	}
	return words
}

// Leader is the sentence about the most accurate of so many models, on the games that Subject has worded.
func (d *Document) Leader(model influence.Spec, target string, a folder.Accuracy, models int, games string) string {
	subject, points := d.Called(model.Name), "the empty points that end with an owner"
	if models > 1 {
		subject += " has the highest accuracy on " + target + ": it"
	}
	if target == "territory" {
		points = "the empty points that end as territory"
	}
	return fmt.Sprintf("%s predicts the final owner of %.2f%% of %s, on %s %s.", subject, 100*a.Accuracy.Value, points, games, d.Scope(model))
}

// Lead is the sentence about its gain.
func (d *Document) Lead(g folder.Gain, baseline string, games int64) string {
	return fmt.Sprintf(" The baseline is %s, and the gain over it is %.2f percentage points%s.", d.Called(baseline),
		100*g.Gain.Value, Interval(g.Low, g.High, 100, "%.2f", games))
}

// Interval follows a number in a sentence.
func Interval(low, high table.Null[float64], scale float64, format string, games int64) string {
	if games < stats.FewestGames || !low.Valid {
		return " (too few games for an interval)"
	}
	return " (95% interval " + Span(low, high, scale, format, games) + ")"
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
	if cell := fmt.Sprintf(format, scale*value.Value); strings.Trim(cell, " -0.%") != "" {
		return cell
	}
	return fmt.Sprintf(format, 0.0) // A zero has no sign.
}

// Span is an interval, or says why there is none. Folders of formats 1 to 3 hold intervals for any number of games.
func Span(low, high table.Null[float64], scale float64, format string, games int64) string {
	switch {
	case games < stats.FewestGames:
		return "too few games"
	case !low.Valid:
		return "-"
	}
	return Number(low, scale, format) + " to " + Number(high, scale, format)
}
