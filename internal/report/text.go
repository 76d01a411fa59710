package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

const (
	// mostLines bounds what a terminal shows, warnings included, besides the rows of grids.
	mostLines = 15
	// shownRejects is the most rejected files that it names.
	shownRejects = 3
)

// Text is the document for a terminal: the answer, its grids and the account of games, and what else there is room for.
// It leaves out the Alerts.
func (d *Document) Text() string {
	lines, rows := slices.Concat([]string{d.Finding}, d.Details, []string{""}), 0
	for _, grid := range d.Grids {
		lines = append(lines, gridLines(grid)...)
		if d.Studied != nil {
			rows += len(grid.Rows)
		}
	}
	var more, files []string
	if d.OwnsGames() {
		for _, reject := range d.Rejects[:min(len(d.Rejects), shownRejects)] {
			more = append(more, "Rejected "+reject.Source+": "+reject.Message)
		}
		more = slices.Insert(more, min(len(more), 1), d.guesses()...)
	}
	for _, file := range append(d.Files, File{"Report", folder.ReportFile}) {
		files = append(files, file.Label+": "+filepath.Join(d.Folder.Dir, file.Name))
	}
	const leastRoom = 2
	room := max(mostLines+rows-len(lines)-1-len(files)-len(d.Alerts()), min(len(more), leastRoom))
	more = append(more, d.Notes...)
	var out strings.Builder
	for _, line := range slices.Concat(lines, []string{d.Account}, more[:min(len(more), room)], files) {
		out.WriteString(text.Printable(line) + "\n")
	}
	return out.String()
}

func gridLines(grid Grid) []string {
	if len(grid.Rows) == 0 {
		return nil
	}
	rows := append([][]string{grid.Header}, grid.Rows...)
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := []string{grid.Title}
	for _, row := range rows {
		line := ""
		for i, cell := range row[:cmp.Or(grid.Brief, len(row))] {
			width := widths[i]
			if i < grid.Labels {
				width = -width
			}
			line += fmt.Sprintf("  %*s", width, cell)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return append(lines, "")
}
