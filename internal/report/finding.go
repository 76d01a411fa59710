package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Finding is the result in a sentence.
func (r *Results) Finding() string {
	if t := r.Tuning; t != nil {
		return fmt.Sprintf("The best %s is %.2f (95%% interval %.2f to %.2f), by %s on %s over %s on %s, and all of %.2f to %.2f is nearly as good.",
			t.Parameter, t.Best(), t.Interval[0], t.Interval[1], t.Objective, t.Target, text.Plural(t.Games, "game"), t.Board, t.NearlyAsGood[0], t.NearlyAsGood[1])
	}
	rows := r.overall()
	if len(rows) == 0 {
		return "No game has both moves and final ownership, so no accuracy could be measured."
	}
	best := slices.MaxFunc(rows, func(a, b schema.Summary) int {
		return cmp.Compare(a.Accuracy.Accuracy.Value, b.Accuracy.Accuracy.Value)
	})
	verb := "has the highest accuracy on area,"
	if len(rows) == 1 {
		verb = "has an accuracy on area of"
	}
	sentence := fmt.Sprintf("Over %s on %s, %s %s %.2f%%", text.Plural(best.Games, best.Cohort+" game"), best.Board, r.Model(best.ModelID).Name, verb, 100*best.Accuracy.Accuracy.Value)
	for _, d := range r.Differences {
		if d.Group == best.Group && d.Target == best.Target && d.Phase == best.Phase && best.Games > 1 {
			sentence += fmt.Sprintf(", which is %.2f points above %s (95%% interval %.2f to %.2f)", 100*d.Gain.Gain.Value, r.Model(d.BaselineID).Name, 100*d.Low.Value, 100*d.High.Value)
		}
	}
	return sentence + "."
}

// scoreScale turns the objective into percentage points if it is accuracy.
func (r *Results) scoreScale() float64 {
	if r.Tuning != nil && r.Tuning.Objective != "accuracy" {
		return 1
	}
	return 100
}

// HeldOut gives a tuning's score and gains on the games that the search did not see.
func (r *Results) HeldOut() (lines []string) {
	t := r.Tuning
	if t == nil || t.HeldOut == nil {
		return nil
	}
	digits, scoreUnit, gainUnit := 5, "", ""
	if t.Objective == "accuracy" {
		digits, scoreUnit, gainUnit = 2, "%", " points"
	}
	format := func(e runstore.Estimate, unit string) string {
		scale := r.scoreScale()
		return fmt.Sprintf("%.*f%s (95%% interval %.*f to %.*f)", digits, scale*e.Value, unit, digits, scale*e.Interval[0], digits, scale*e.Interval[1])
	}
	lines = append(lines, fmt.Sprintf("On %s, %s is %s.", text.Plural(t.HeldOutGames, "held-out game"), t.Objective, format(*t.HeldOut, scoreUnit)))
	for _, gain := range t.Gains {
		lines = append(lines, fmt.Sprintf("Gain over exponent %.1f: %s.", gain.Exponent, format(gain.Estimate, gainUnit)))
	}
	return lines
}

// Caveats lists what a reader must know before quoting a number.
func (r *Results) Caveats() (lines []string) {
	if r.Tuning != nil {
		lines = slices.Concat(r.Tuning.Warnings, r.Tuning.Notes)
	} else if rows := r.overall(); len(rows) > 0 && rows[0].Games < 30 {
		lines = append(lines, "Too few games were judged for the intervals to be trusted.")
	}
	lines = append(lines, r.Doubts()...)
	if r.Command == "demo" {
		lines = append(lines, "The demo's games are engine-played, by KataGo self-play. They show the tool, not professional play.")
	}
	fitted := func(m schema.Model) bool { return m.Spec().Fitted() }
	if r.Command != "demo" && !r.Config.Filter.SkipFitted && slices.ContainsFunc(r.Models, fitted) {
		lines = append(lines, "A fitted model learnt from a share of the CWI archive. On those games, pass --skip-fitted for a fair comparison.")
	}
	return lines
}
