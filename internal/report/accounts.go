package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// mostNamed is how many empty inputs, or kinds of skipped file, are named.
const mostNamed = 8

// Accounts says what became of every input, a line for each topic.
func (d *Document) Accounts() []string {
	c := d.Counts
	lines := append(slices.Clip(d.GameAccounts), fmt.Sprintf("Files: %s with %s, and %s skipped.",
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
	if d.OwnershipFrom != "" {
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

// Refused ends an account of games with those that left no row in games.
func (d *Document) Refused() string {
	return fmt.Sprintf("%s filtered out, %s rejected.", text.Thousands(d.Counts.Filtered), text.Thousands(d.Counts.Rejected))
}

func (d *Document) runAccounts() []string {
	c, label := d.Counts, "Games"
	if !d.OwnsGames() {
		label = "Games of the run " + d.SourceRun
	}
	lines := []string{fmt.Sprintf("%s: %s read, %s judged, %s, %s", label, text.Thousands(c.Games),
		text.Thousands(c.Judged), text.Plural(c.Duplicates, "duplicate"), d.Refused())}
	if len(c.JudgedByCohort) > 1 {
		lines = append(lines, "Judged, by cohort: "+text.ByCount(c.JudgedByCohort)+".")
	}
	if c.Unjudged() > 0 && !d.Config.Ownership.PlayOut {
		lines = append(lines, text.Plural(c.Unjudged(), "game")+" could not be judged, since only a finished game "+
			"shows its final ownership. --play-out gives the others an ending.")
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
