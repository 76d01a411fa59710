package report

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// mostNamed is how many empty inputs, or kinds of skipped file, are named.
const mostNamed = 8

// Accounts says what became of every input, a line for each topic.
func (r *Results) Accounts() []string {
	c := r.Counts
	lines := append(r.gameAccounts(), fmt.Sprintf("Files: %s with %s, and %s skipped.",
		text.Plural(c.Files, "record file"), text.Plural(c.Moves, "move"), text.Plural(c.SkippedFiles, "other file")))
	if len(c.SkippedByExtension) > 0 {
		lines = append(lines, "Skipped, by extension: "+byExtension(c.SkippedByExtension)+".")
	}
	if len(c.GamesByBoard) > 1 {
		lines = append(lines, "Boards, never pooled: "+text.ByCount(c.GamesByBoard)+".")
	}
	if len(c.GamesByPlayer) > 0 {
		lines = append(lines, "Games by the names that --player matched: "+text.ByCount(c.GamesByPlayer)+".")
	}
	if len(c.RejectedByReason) > 0 {
		lines = append(lines, "Rejected: "+text.ByCount(c.RejectedByReason)+".")
	}
	if len(c.WarningsByCode) > 0 {
		lines = append(lines, "Warnings on games: "+text.ByCount(c.WarningsByCode)+".")
	}
	if guessed := c.WarningsByCode["encoding_guessed"]; guessed > 0 {
		lines = append(lines, "The encoding of "+text.Plural(guessed, "game")+" was guessed. "+
			"If names look wrong, read the records again with --encoding, such as --encoding gbk.")
	}
	if r.OwnershipFrom != "" {
		lines = append(lines, "Ownership was reused for "+text.Plural(c.OwnershipReused, "game")+".")
	}
	if compared := float64(c.LeadsCompared); compared > 0 {
		lines = append(lines, fmt.Sprintf("Check on ownership: the computed lead equals the recorded one "+
			"in %.1f%% of %s, and is within 2 points of it in %.1f%%.",
			100*float64(c.LeadsEqual)/compared, text.Plural(c.LeadsCompared, "game"),
			100*float64(c.LeadsWithin2)/compared))
	}
	return lines
}

// leftOutReasons words the keys of folder.Study.LeftOut, in the order in which they apply.
var leftOutReasons = []struct{ key, words string }{
	{folder.Duplicate, "as duplicates"},
	{folder.NoOwnership, "with no final ownership, such as resigned games, which --play-out would judge"},
	{folder.OtherBoard, "on other board sizes"},
	{folder.Fitted, "that a fitted model may have learnt from"},
	{folder.NotHeldOut, "that are not held out"},
	{folder.OverMaxGames, "beyond --max-games"},
	{folder.NoPosition, "with nothing to score at the chosen moves and step"},
}

// gameAccounts adds up to every game of the inputs.
func (r *Results) gameAccounts() []string {
	c, s := r.Counts, r.Study()
	refused := fmt.Sprintf("%s filtered out, %s rejected.", text.Thousands(c.Filtered), text.Thousands(c.Rejected))
	if s == nil || s.LeftOut == nil { // The studies of formats 1 and 2 kept no account of their own.
		label := "Games"
		if r.SourceRun != "" {
			label = "Games of the run " + r.SourceRun
		}
		lines := []string{fmt.Sprintf("%s: %s read, %s judged, %s, %s", label, text.Thousands(c.Games),
			text.Thousands(c.Judged), text.Plural(c.Duplicates, "duplicate"), refused)}
		if len(c.JudgedByCohort) > 1 {
			lines = append(lines, "Judged, by cohort: "+text.ByCount(c.JudgedByCohort)+".")
		}
		if c.Unjudged() > 0 && !r.Config.Ownership.PlayOut {
			lines = append(lines, text.Plural(c.Unjudged(), "game")+" could not be judged, since only a finished game "+
				"shows its final ownership. --play-out gives the others an ending.")
		}
		return lines
	}
	used := text.Thousands(s.Games) + " used"
	if t := r.Tuning; t != nil {
		used += fmt.Sprintf(" (%s for the search, %s held out)", text.Thousands(t.TrainGames), text.Thousands(t.HeldOutGames))
	}
	lines := []string{fmt.Sprintf("Games: %s read, of which %s and %s left out; %s", text.Thousands(c.Games), used,
		text.Thousands(c.Games-int64(s.Games)), refused)}
	var reasons []string
	for _, reason := range leftOutReasons {
		if games := s.LeftOut[reason.key]; games > 0 {
			reasons = append(reasons, text.Thousands(games)+" "+reason.words)
		}
	}
	if reasons != nil {
		lines = append(lines, "Left out: "+strings.Join(reasons, "; ")+".")
	}
	return lines
}

func byExtension(skips folder.Skips) string {
	var items []string
	for i, extension := range text.LargestFirst(skips, func(skip folder.Skip) int64 { return skip.Files }) {
		if i == mostNamed {
			items = append(items, "and more in "+folder.ManifestFile)
			break
		}
		skip := skips[extension]
		items = append(items, fmt.Sprintf("%s %s (such as %s)", extension, text.Thousands(skip.Files), skip.Example))
	}
	return strings.Join(items, ", ")
}
