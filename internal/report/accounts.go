package report

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// mostNamed is how many empty inputs, or kinds of skipped file, are named.
const mostNamed = 8

// Accounts says what became of every input, a line for each topic.
func (d *Document) Accounts() []string {
	c := d.Counts
	lines := []string{
		d.Account, "The games that were read have " + text.Plural(c.Moves, "move") + ".",
		fmt.Sprintf("Files: %s, and %s skipped.", text.Plural(c.Files, "record file"), text.Plural(c.SkippedFiles, "other file")),
	}
	if len(c.JudgedByCohort) > 1 {
		lines = append(lines, "Judged, by cohort: "+Plain(text.ByCount(c.JudgedByCohort))+".")
	}
	if len(c.SkippedByExtension) > 0 {
		lines = append(lines, "Skipped, by extension: "+byExtension(c.SkippedByExtension)+".")
	}
	if len(c.GamesByBoard) > 1 {
		lines = append(lines, "Boards, never pooled: "+text.ByCount(c.GamesByBoard)+".")
	}
	if len(c.RejectedByReason) > 0 {
		lines = append(lines, "Rejected: "+byCode(c.RejectedByReason)+".")
	}
	if len(c.WarningsByCode) > 0 {
		lines = append(lines, "Warnings on games: "+byCode(c.WarningsByCode)+".")
	}
	lines = append(lines, d.guesses()...)
	if d.OwnershipSeed != nil && *d.OwnershipSeed != d.Config.Seed {
		lines = append(lines, fmt.Sprintf("The counted games keep the ownership that their run gave them with seed %d.", *d.OwnershipSeed))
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
	return fmt.Sprintf(", %s filtered out, %s rejected.", text.Thousands(d.Counts.Filtered), text.Thousands(d.Counts.Rejected))
}

func (d *Document) runAccount() string {
	c := d.Counts
	line := fmt.Sprintf("Games: %s read, %s judged, %s%s", text.Thousands(c.Games),
		text.Thousands(c.Judged), text.Plural(c.Duplicates, "duplicate"), d.Refused())
	if c.Unjudged() > 0 && !d.Config.Ownership.PlayOut {
		line += " " + text.Thousands(c.Unjudged()) + " could not be judged: --play-out guesses an ending for unfinished games."
	}
	if d.OwnershipFrom != "" {
		line += " Ownership was reused for " + text.Plural(c.OwnershipReused, "game") + "."
	}
	return line
}

// guesses says how names were read and matched, which only the user can check.
func (d *Document) guesses() (lines []string) {
	if byPlayer := d.Counts.GamesByPlayer; len(byPlayer) > 0 {
		lines = append(lines, "Games by the names that --player matched: "+text.ByCount(byPlayer)+".")
	}
	if guessed := d.Counts.WarningsByCode[record.WarnEncodingGuessed]; guessed > 0 {
		lines = append(lines, "The encoding of "+text.Plural(guessed, "game")+" was guessed. "+
			"If names look wrong, read the records again with --encoding, such as --encoding gbk.")
	}
	return lines
}

// byCode marks the codes as such.
func byCode(counts map[string]int64) string {
	marked := map[string]int64{}
	for code, count := range counts {
		marked["`"+code+"`"] = count
	}
	return text.ByCount(marked)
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
