package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	if r.games == nil {
		return append(lines, "The run that this tuning read is no longer at "+r.SourceRun+", so its own results are not shown.")
	}
	if r.Command == "demo" {
		lines = append(lines, "The demo's games are engine-played, by KataGo self-play. They show the tool, not professional play.")
	}
	fitted := func(m schema.Model) bool { return m.Spec().Fitted() }
	if r.Command != "demo" && !r.Config.Filter.SkipFitted && slices.ContainsFunc(r.Models, fitted) {
		lines = append(lines, "A fitted model learnt from a share of the CWI archive. On those games, pass --skip-fitted for a fair comparison.")
	}
	return lines
}

// Accounts says what became of every input, a line for each topic.
func (r *Results) Accounts() []string {
	c := r.Counts
	lines := []string{fmt.Sprintf("Games: %s read, %s judged, %s, %s filtered out, %s rejected.",
		text.Thousands(c.Games), text.Thousands(c.Judged), text.Plural(c.Duplicates, "duplicate"), text.Thousands(c.Filtered), text.Thousands(c.Rejected)),
		fmt.Sprintf("Files: %s with %s, and %s skipped.", text.Plural(c.Files, "record file"), text.Plural(c.Moves, "move"), text.Plural(c.SkippedFiles, "other file")),
	}
	for _, list := range []struct {
		title  string
		counts map[string]int64
		least  int
	}{{"Boards, never pooled", c.GamesByBoard, 2}, {"Rejected", c.RejectedByReason, 1}, {"Warnings on games", c.WarningsByCode, 1}} {
		if len(list.counts) >= list.least {
			lines = append(lines, list.title+": "+byCount(list.counts)+".")
		}
	}
	if r.OwnershipFrom != "" {
		lines = append(lines, "Ownership was reused for "+text.Plural(c.OwnershipReused, "game")+".")
	}
	if compared := float64(c.LeadsCompared); compared > 0 {
		lines = append(lines, fmt.Sprintf("Check on ownership: the computed lead equals the recorded one in %.1f%% of %s, and agrees within 2 points in %.1f%%.",
			100*float64(c.LeadsEqual)/compared, text.Plural(c.LeadsCompared, "game"), 100*float64(c.LeadsWithin2)/compared))
	}
	return lines
}

func byCount(counts map[string]int64) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = name + " " + text.Thousands(counts[name])
	}
	return strings.Join(names, ", ")
}
