package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// shownRejects is the most rejected files that are named on the terminal.
const shownRejects = 3

// Text is the document for a terminal.
func (d *Document) Text() string {
	var lines []string
	for _, grid := range d.Grids {
		lines = append(lines, gridLines(grid)...)
	}
	lines = slices.Concat(lines, []string{d.Finding}, d.Details, d.Caveats(), []string{""}, d.Accounts())
	for _, reject := range d.Rejects[:min(len(d.Rejects), shownRejects)] {
		lines = append(lines, "Rejected "+reject.Source+": "+reject.Message)
	}
	for _, file := range append(d.Files, File{"Tables", ""}, File{"Report", folder.ReportFile}) {
		lines = append(lines, file.Label+": "+filepath.Join(d.Folder.Dir, file.Name))
	}
	var out strings.Builder
	for _, line := range lines {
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
		for i, cell := range row {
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
