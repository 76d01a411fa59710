package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// shownRejects is the most rejected files that are named on the terminal.
const shownRejects = 3

func printResults(cmd *cobra.Command, results *report.Results, asJSON bool) error {
	printWarnings(cmd, results.Warnings())
	defer printWarnings(cmd, results.Doubts())
	if asJSON {
		return printJSON(cmd, results.JSON())
	}
	var out strings.Builder
	for _, line := range textResults(results) {
		out.WriteString(text.Printable(line) + "\n")
	}
	_, err := io.WriteString(cmd.OutOrStdout(), out.String())
	return err
}

// printWarnings reaches those who read only the JSON on stdout, or none of it.
func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", text.Printable(warning))
	}
}

func textResults(r *report.Results) []string {
	var lines []string
	for _, grid := range r.Grids() {
		lines = append(lines, gridLines(grid)...)
	}
	lines = slices.Concat(lines, []string{r.Finding()}, r.Details(), r.Caveats(), []string{""}, r.Accounts())
	for _, reject := range r.Rejects[:min(len(r.Rejects), shownRejects)] {
		lines = append(lines, "Rejected "+reject.Source+": "+reject.Message)
	}
	if r.Tuning != nil {
		lines = append(lines, "Winning config: "+filepath.Join(r.Dir, folder.WinnerFile))
	}
	return append(lines, "Tables: "+r.Dir, "Report: "+filepath.Join(r.Dir, folder.ReportFile))
}

func gridLines(grid report.Grid) []string {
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

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
