package tune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

func (r *page) kernelGrid() report.Grid {
	const nearest = 14
	grid := report.Grid{Title: "The nearest weights. The table kernel has them all", Labels: 1}
	grid.Header = []string{"offset", "distance", "weight", "95% interval"}
	for _, row := range r.Kernel[:min(len(r.Kernel), nearest)] {
		grid.Rows = append(grid.Rows, []string{
			fmt.Sprintf("%d, %d", row.DX, row.DY), fmt.Sprintf("%.2f", row.Distance), fmt.Sprintf("%.3f", row.Weight),
			report.Span(row.Low, row.High, 1, "%.3f", int64(r.TrainGames)),
		})
	}
	return grid
}

// sensitivityGrid has a row for each question, with every parameter in it.
func (r *page) sensitivityGrid() report.Grid {
	grid := report.Grid{Title: "The optimum, with one thing changed at a time", Labels: 2}
	grid.Header = []string{"factor", "level", "games"}
	names := r.Parameters()
	for _, name := range names {
		grid.Header = append(grid.Header, name, "95% interval")
	}
	grid.Header = append(grid.Header, "held-out score", "gain over 2.4", "counted")
	for rows := range slices.Chunk(r.Sensitivity, max(len(names), 1)) {
		first := rows[0]
		cells := []string{first.Factor, report.Plain(first.Level), text.Thousands(first.Games)}
		for _, row := range rows {
			format := valueFormat(row.Parameter, row.Optimum, []float64{row.Low.Value, row.High.Value})
			best := fmt.Sprintf(format, row.Optimum)
			if row.AtEnd {
				best = "(end) " + best
			}
			cells = append(cells, best, report.Span(row.Low, row.High, 1, format, row.Games))
		}
		if first.Objective == "accuracy" {
			cells = append(cells, report.Number(first.Score, 100, "%.2f%%"), report.Number(first.Gain.Gain, 100, "%.2f"))
		} else {
			cells = append(cells, report.Number(first.Score, 1, "%.4f"), report.Number(first.Gain.Gain, 1, "%.4f"))
		}
		grid.Rows = append(grid.Rows, append(cells, strings.TrimPrefix(report.Number(first.CountedShare, 100, "%.0f%%"), "-")))
	}
	return grid
}

func (r *page) tunedGroupsGrid() report.Grid {
	grid := optimaGrid("The optimum of each group, and its difference from the reference's over the moves that both have", "group")
	for _, row := range r.TunedGroups {
		format, cells := optimumCells(r.groups.Label(row.GroupColumns), row.Games, row.Optimum)
		grid.Rows = append(grid.Rows, append(cells, r.groups.DifferenceCells(row.GroupColumns, row.GroupDifference, 1, format)...))
	}
	return grid
}

func (r *page) tunedSlicesGrid() report.Grid {
	grid := optimaGrid("The optimum in each slice of the points, and its difference from the first slice's", "slice")
	first := map[string]string{}
	for _, row := range r.TunedSlices {
		if first[row.Slicing] == "" && !row.TooFewGames {
			first[row.Slicing] = row.Slice
		}
		format, cells := optimumCells(row.Slicing+" "+row.Slice, row.Games, row.Optimum)
		difference := []string{report.Number(row.Difference, 1, format), report.Span(row.DifferenceLow, row.DifferenceHigh, 1, format, row.Games)}
		if first[row.Slicing] == row.Slice {
			difference = []string{"", ""}
		}
		grid.Rows = append(grid.Rows, append(cells, difference...))
	}
	return grid
}

func optimaGrid(title, label string) report.Grid {
	header := []string{label, "parameter", "games", "optimum", "95% interval", "difference", "95% interval"}
	return report.Grid{Title: title, Labels: 2, Header: header}
}

// optimumCells also gives the format of the parameter's values.
func optimumCells(label string, games int64, o Optimum) (format string, cells []string) {
	if format = "%.4g"; o.Parameter == "exponent" || o.Parameter == "base" {
		format = "%.3f"
	}
	best := report.Number(o.Value, 1, format)
	if o.AtEnd {
		best = "(end) " + best
	}
	return format, []string{label, o.Parameter, text.Thousands(games), best, report.Span(o.Low, o.High, 1, format, games)}
}
