package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Doubts lists what is wrong with the run's data, whatever question was asked of it.
func (r *Results) Doubts() (lines []string) {
	if r.games == nil {
		lines = append(lines, "The run that was read is no longer at "+r.SourceRun+", so its own results are not shown.")
	}
	return lines
}

// gamesFolder is the folder with the games: f itself, or the run that it studied, which is nil if that is gone.
func gamesFolder(f *runstore.Folder) (*runstore.Folder, error) {
	if f.Manifest.SourceRun == "" {
		return f, nil
	}
	source, _ := runstore.OpenComplete(f.Manifest.SourceRun) // The answer stands without it.
	return source, nil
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
