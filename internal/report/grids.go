package report

import (
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Grid is a small table of text. Its first Labels columns are names, and the rest numbers.
type Grid struct {
	Title  string
	Labels int
	Header []string
	Rows   [][]string
}

// AccuracyGrids has a grid for each board size and cohort.
func (r *Results) AccuracyGrids() (grids []Grid) {
	header := slices.Concat([]string{"target", "model"}, score.Phases[:], []string{"all", "95% interval"})
	for _, target := range score.Targets {
		var cells []string
		for _, row := range r.Summary {
			if row.Target != target {
				continue
			}
			if cells = append(cells, number(row.Accuracy.Accuracy, 100, 2)); row.Phase != "all" {
				continue
			}
			title := fmt.Sprintf("Accuracy in %%, over %s on %s", text.Plural(row.Games, row.Cohort+" game"), row.Board)
			i := slices.IndexFunc(grids, func(g Grid) bool { return g.Title == title })
			if i < 0 {
				i, grids = len(grids), append(grids, Grid{Title: title, Labels: 2, Header: header})
			}
			grids[i].Rows = append(grids[i].Rows, slices.Concat([]string{target, r.Model(row.ModelID).Name}, cells, []string{span(row.Low, row.High, 100, 2)}))
			cells = nil
		}
	}
	return grids
}

// SensitivityGrid has no rows unless the run is a tuning.
func (r *Results) SensitivityGrid() Grid {
	grid := Grid{
		Title: "The optimum, with one thing changed at a time", Labels: 2,
		Header: []string{"factor", "level", "games", "best", "95% interval", "held-out score", "gain over 2.4", "counted"},
	}
	for _, row := range r.Sensitivity {
		scale, digits, unit := 100.0, 2, "%"
		if row.Objective != "accuracy" {
			scale, digits, unit = 1, 4, ""
		}
		best, share := fmt.Sprintf("%.2f", row.Value()), ""
		if row.AtEnd {
			best = "(end) " + best
		}
		if row.CountedShare.Valid {
			share = number(row.CountedShare, 100, 0) + "%"
		}
		if !row.Score.Valid {
			unit = ""
		}
		grid.Rows = append(grid.Rows, []string{
			row.Factor, row.Level, text.Thousands(row.Games), best, span(table.Some(row.Low), table.Some(row.High), 1, 2),
			number(row.Score, scale, digits) + unit, number(row.Gain.Gain, scale, digits), share,
		})
	}
	return grid
}

// ClassGrid has no rows unless move classes were stored.
func (r *Results) ClassGrid() Grid {
	grid := Grid{Title: "Moves by class on " + r.board + ": % of moves / % of empty points", Labels: 2, Header: []string{"model", "phase"}}
	var last schema.ByClass
	for _, row := range r.ByClass {
		if row.Board != r.board {
			continue
		}
		if row.ModelID != last.ModelID || row.Phase != last.Phase {
			grid.Rows = append(grid.Rows, []string{r.Model(row.ModelID).Name, row.Phase})
		}
		if last = row; len(grid.Rows) == 1 {
			grid.Header = append(grid.Header, row.MoveClass)
		}
		cells := &grid.Rows[len(grid.Rows)-1]
		*cells = append(*cells, fmt.Sprintf("%.1f / %4.1f", 100*row.MoveShare, 100*row.PointShare))
	}
	return grid
}

func number(value table.Null[float64], scale float64, digits int) string {
	if !value.Valid {
		return "-"
	}
	return fmt.Sprintf("%.*f", digits, scale*value.Value)
}

func span(low, high table.Null[float64], scale float64, digits int) string {
	if !low.Valid {
		return "-"
	}
	return number(low, scale, digits) + " to " + number(high, scale, digits)
}
