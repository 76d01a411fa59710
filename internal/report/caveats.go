package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Caveats lists what a reader must know before quoting a number.
func (d *Document) Caveats() []string {
	return slices.Concat(d.Warnings, d.Notes, d.ownDoubts(), d.runDoubts())
}

// Alerts are the warnings for a terminal. A study of a stored run does not repeat those of the run.
func (d *Document) Alerts() []string {
	if !d.OwnsGames() {
		return slices.Concat(d.Warnings, d.ownDoubts())
	}
	return slices.Concat(d.Warnings, d.ownDoubts(), d.runDoubts())
}

// ownDoubts lists what is wrong with this folder, whatever question it answers.
func (d *Document) ownDoubts() (lines []string) {
	if d.Games == nil {
		lines = append(lines, fmt.Sprintf("The run %s that was read is no longer where it was, "+
			"so its own results are not shown. If it has moved, repeat `seiryoku %s` with its new place.",
			filepath.Base(d.SourceRun), d.Command))
	}
	if d.IncludedResigned {
		lines = append(lines, "This result scores only the settled points of resigned games, as --include-resigned did. "+
			"That overstates accuracy by 5.8 percentage points, and gains by half. --play-out has far less bias.")
	}
	if unmatched := d.Counts.UnmatchedFingerprints; unmatched > 0 {
		lines = append(lines, fmt.Sprintf("%s of the %s in --games matched no game.",
			text.Thousands(unmatched), text.Plural(d.Selection.Listed, "fingerprint")))
	}
	return lines
}

// runDoubts lists what went wrong when the games were read and judged.
func (d *Document) runDoubts() (lines []string) {
	c := d.Counts
	if leadsAreOff(c) {
		lines = append(lines, fmt.Sprintf("THE ACCURACIES MAY BE WRONG: the computed lead misses the recorded one "+
			"by more than 2 points in %s of %s, where about 1 in 20 is usual. Either the final ownership is wrong, "+
			"as from an engine that names no dead stones, or the records' komi or results are.",
			text.Thousands(c.LeadsCompared-c.LeadsWithin2), text.Plural(c.LeadsCompared, "game")))
	}
	if failures := c.EngineFailures(); failures > 0 {
		lines = append(lines, "The engine failed on "+text.Plural(failures, "game")+", which went unjudged. "+
			"To judge only those again, run into a new folder with --ownership-from this run.")
	}
	if unread := c.UnreadByExtension; len(unread) > 0 {
		lines = append(lines, text.Plural(unread.Files(), "file")+" that may hold games could not be read: "+
			byExtension(unread)+". Unpack or convert to SGF first.")
	}
	for _, input := range c.EmptyInputs[:min(len(c.EmptyInputs), mostNamed)] {
		lines = append(lines, "No game was found in "+input+": it holds no file in a format that Seiryoku reads.")
	}
	if more := len(c.EmptyInputs) - mostNamed; more > 0 {
		lines = append(lines, fmt.Sprintf("The same holds for %d more, which %s lists.", more, folder.ManifestFile))
	}
	return lines
}

// leadsAreOff reports misses in over a quarter of the games, and in too many for bad luck.
func leadsAreOff(c folder.Counts) bool {
	misses := c.LeadsCompared - c.LeadsWithin2
	return misses >= 5 && 4*misses > c.LeadsCompared
}
