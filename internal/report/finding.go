package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// moves words the moves that were scored.
func (r *Results) moves() string {
	if r.Study() == nil || r.Config.Tune.Moves == "" {
		return "all moves"
	}
	return "moves " + job.DescribeSpan(r.Config.Tune.Moves)
}

// filters words those that chose the games, also when the runs that were read were made.
func (r *Results) filters() []string {
	words := slices.Concat(r.Inputs.Filters, job.DescribeFilters(r.Config.Filter, r.Selection.Listed))
	if r.Comparison != nil && r.Config.Compare.HeldOutOnly {
		words = append(words, "held-out games only")
	}
	return words
}

// scope says in brackets what a result is about: the moves, the filters, and the radius of a model that has one.
func (r *Results) scope(model influence.Spec) string {
	words := append([]string{r.moves()}, r.filters()...)
	if model.Radius > 0 {
		words = append(words, fmt.Sprint("radius ", model.Radius))
	}
	return "(" + strings.Join(words, "; ") + ")"
}

// cohortGames counts games, as in "3 played-out games".
func cohortGames(games int64, cohort string) string {
	return text.Plural(games, strings.ReplaceAll(cohort, "_", "-")+" game")
}

func (r *Results) runQuestion() string {
	return "How well does influence predict final territory in these games of Go?"
}

func (r *Results) leagueQuestion() string {
	return "Which model of influence best predicts final territory in these games of Go?"
}

func (r *Results) tuningQuestion() string {
	if r.Tuning.Parameter == "shape" {
		return "How should influence fall with distance, to predict final territory in these games of Go?"
	}
	return "With which " + strings.Join(r.Tuning.Parameters(), " and ") +
		" does influence best predict final territory in these games of Go?"
}

// mostAccurate is the best row of overall, if it has any.
func (r *Results) mostAccurate() (best folder.Summary, found bool) {
	rows := r.overall()
	if len(rows) == 0 {
		return best, false
	}
	return slices.MaxFunc(rows, func(a, b folder.Summary) int {
		return cmp.Compare(a.Accuracy.Accuracy.Value, b.Accuracy.Accuracy.Value)
	}), true
}

func (r *Results) runFinding() string {
	best, found := r.mostAccurate()
	if !found {
		return "No game has both moves and final ownership, so no accuracy could be measured."
	}
	model := r.Model(best.ModelID)
	finding := fmt.Sprintf("Over %s on %s %s, %s", cohortGames(best.Games, best.Cohort), best.Board,
		r.scope(model.Spec()), r.leader(model.Name, best.Target, best.Accuracy, len(r.Models)))
	for _, d := range r.Differences {
		if d.Subject == best.Subject && d.Target == best.Target && d.Phase == best.Phase {
			finding += r.lead(d.Gain, r.Model(d.BaselineID).Name, best.Games)
		}
	}
	return finding
}

// leader ends the sentence about the most accurate of so many models.
func (r *Results) leader(name, target string, a folder.Accuracy, models int) string {
	subject, points := r.called(name), "empty points"
	if models > 1 {
		subject += " has the highest accuracy on " + target + ": it"
	}
	if target == "territory" {
		points = "the points that end as territory"
	}
	return fmt.Sprintf("%s predicts the final owner of %.2f%% of %s.", subject, 100*a.Accuracy.Value, points)
}

func (r *Results) lead(g folder.Gain, baseline string, games int64) string {
	return fmt.Sprintf(" The baseline is %s, and the gain over it is %.2f percentage points%s.", r.called(baseline),
		100*g.Gain.Value, interval("%.2f", 100*g.Low.Value, 100*g.High.Value, games))
}

func interval(format string, low, high float64, games int64) string {
	if games < fewestForInterval {
		return " (too few games for an interval)"
	}
	return fmt.Sprintf(" (95%% interval "+format+" to "+format+")", low, high)
}

func (r *Results) runDetails() []string {
	if best, found := r.mostAccurate(); found {
		return atEndOfThoseTried(r.Model(best.ModelID).Spec(), r.specs())
	}
	return nil
}

// atEndOfThoseTried has a line if the best of some models has the lowest or the highest exponent, or base, among them.
func atEndOfThoseTried(best influence.Spec, models []influence.Spec) []string {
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

func (r *Results) leagueFinding() string {
	c, rows := r.Comparison, r.ranked()
	if len(rows) == 0 {
		return "The table comparison has no rows."
	}
	best := rows[0]
	finding := fmt.Sprintf("Over %s of %s on %s %s, %s", text.Plural(c.Positions, "position"),
		text.Plural(c.Games, "game"), c.Board, r.scope(r.compared(best.Name)),
		r.leader(best.Name, c.Target, best.Accuracy, len(rows)))
	if best.Name != c.Baseline {
		finding += r.lead(best.Gain, c.Baseline, best.Games)
	}
	return finding
}

func (r *Results) tuningFinding() string {
	t := r.Tuning
	fixed := t.Winner
	if slices.Contains(t.Parameters(), "radius") {
		fixed.Radius = 0
	} else if t.Parameter == "shape" && len(t.Rivals) > 0 { // The rivals have the shape's reach.
		fixed = t.Rivals[0].Model
	}
	question := fmt.Sprintf("by %s on %s over %s on %s %s", t.Objective, t.Target, text.Plural(t.Games, "game"), t.Board,
		r.scope(fixed))
	if t.Parameter == "shape" {
		const sentence = "Along a row, the fitted weights are %s, %s. That is the model %s."
		return fmt.Sprintf(sentence, r.weightsInARow(), question, t.Model)
	}
	var values, region []string
	for _, name := range t.Parameters() {
		format, ends := valueFormat(name, t.Best[name], t.Intervals[name], t.Region[name]), t.Intervals[name]
		values = append(values, fmt.Sprintf("best %s is "+format, name, t.Best[name])+
			interval(format, ends[0], ends[1], int64(t.TrainGames)))
		region = append(region, fmt.Sprintf("%s "+format+" to "+format, name, t.Region[name][0], t.Region[name][1]))
	}
	good := "The region that is nearly as good spans " + strings.Join(region, " and ")
	if len(region) == 1 {
		good = "All of" + strings.TrimPrefix(region[0], t.Parameter) + " is nearly as good"
	}
	const sentence = "The %s, %s. That is the model %s. %s."
	return fmt.Sprintf(sentence, strings.Join(values, " and the "), question, r.called(t.Model), good)
}

// valueFormat has two decimals for an exponent or a base, unless the values have more.
func valueFormat(name string, best float64, intervals ...folder.Interval) string {
	finer := func(value float64) bool { return len(fmt.Sprint(value)) > len(fmt.Sprintf("%.2f", value)) }
	if name != "exponent" && name != "base" || slices.ContainsFunc(append(slices.Concat(intervals...), best), finer) {
		return "%g"
	}
	return "%.2f"
}

func (r *Results) weightsInARow() string {
	const shown = 6
	var weights []string
	for _, row := range r.Kernel {
		if row.DY == 0 && row.DX <= shown {
			weights = append(weights, fmt.Sprintf("%.2g", row.Weight))
		}
	}
	return strings.Join(weights, ", ")
}

// scoreScale turns the objective into percentage points if it is accuracy.
func (r *Results) scoreScale() float64 {
	if r.Tuning != nil && r.Tuning.Objective != "accuracy" {
		return 1
	}
	return 100
}

// leagueDetails gives the floor and the ceiling, if they took part.
func (r *Results) leagueDetails() (lines []string) {
	if rows := r.ranked(); len(rows) > 0 {
		lines = atEndOfThoseTried(r.compared(rows[0].Name), r.Comparison.Models)
	}
	for _, end := range []struct{ family, words string }{
		{"nearest", "The floor, which gives each point to the nearest stone,"}, {"katago", "The ceiling, KataGo,"},
	} {
		if row, found := r.ofFamily(end.family); found {
			lines = append(lines, fmt.Sprintf("%s has an accuracy of %.2f%%.", end.words, 100*row.Accuracy.Accuracy.Value))
		}
	}
	return lines
}

// tuningDetails gives the scores on the games that the search did not see.
func (r *Results) tuningDetails() (lines []string) {
	t := r.Tuning
	if t.HeldOut == nil {
		return nil
	}
	format, scoreUnit, gainUnit := "%.5f", "", ""
	if t.Objective == "accuracy" {
		format, scoreUnit, gainUnit = "%.2f", "%", " percentage points"
	}
	word := func(e folder.Measured, unit string) string {
		scale := r.scoreScale()
		return fmt.Sprintf(format+"%s", scale*e.Value, unit) +
			interval(format, scale*e.Interval[0], scale*e.Interval[1], int64(t.HeldOutGames))
	}
	games := text.Plural(t.HeldOutGames, "held-out game")
	lines = append(lines, fmt.Sprintf("On %s, which the search did not see, %s is %s.",
		games, t.Objective, word(*t.HeldOut, scoreUnit)))
	for _, rival := range t.Rivals {
		kind := "power law"
		if rival.Model.Family == "exponential" {
			kind = "exponential decay"
		}
		lines = append(lines, fmt.Sprintf("The best %s, %s, has "+format+"%s. The shape's gain over it: %s.",
			kind, r.called(rival.Model.Name), r.scoreScale()*rival.HeldOut.Value, scoreUnit, word(*rival.Gain, gainUnit)))
	}
	for _, gain := range t.Gains {
		lines = append(lines, fmt.Sprintf("Gain over exponent %.1f: %s.", gain.Exponent, word(gain.Measured, gainUnit)))
	}
	return lines
}
