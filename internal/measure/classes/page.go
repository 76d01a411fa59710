package classes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/report"
)

type page struct {
	*report.Document
	// ByClass has the rows of one board size.
	ByClass []ByClass
	board   string
}

func addToPage(d *report.Document) {
	if !d.OwnsGames() {
		return
	}
	rows := report.Rows(d, d.Games, ByClasses)
	if len(rows) == 0 {
		return
	}
	r := &page{Document: d, board: cmp.Or(d.Board, rows[0].Board)}
	r.ByClass = slices.DeleteFunc(rows, func(row ByClass) bool { return row.Board != r.board })
	d.FurtherGrids = append(d.FurtherGrids, r.classGrid())
	d.AddFigures(r.classes())
}

func (r *page) classGrid() report.Grid {
	grid := report.Grid{Labels: 2, Header: []string{"model", "phase"}}
	grid.Title = "Moves by class on " + r.board + ": % of moves / % of empty points / % of matched points"
	var last ByClass
	for _, row := range r.ByClass {
		if row.ModelID != last.ModelID || row.Phase != last.Phase {
			grid.Rows = append(grid.Rows, []string{r.Model(row.ModelID).Name, row.Phase})
		}
		if len(grid.Rows) == 1 {
			grid.Header = append(grid.Header, report.Plain(row.MoveClass))
		}
		cells := &grid.Rows[len(grid.Rows)-1]
		matched := report.Number(row.MatchedShare, 100, "%4.1f")
		*cells = append(*cells, fmt.Sprintf("%.1f / %4.1f / %s", 100*row.MoveShare, 100*row.PointShare, matched))
		last = row
	}
	return grid
}

func (r *page) classes() report.Figure {
	c := &report.Chart{KeyLabel: "phase and class", ValueLabel: "share, %"}
	for _, row := range r.ByClass {
		if int(row.ModelID) == influence.Baseline(r.Models) {
			key := c.Category(row.Phase + ": " + report.Plain(row.MoveClass))
			c.Add("moves played", report.Point{Key: key, Value: 100 * row.MoveShare})
			c.Add("empty points", report.Point{Key: key, Value: 100 * row.PointShare})
			if row.MatchedShare.Valid {
				c.Add("matched points", report.Point{Key: key, Value: 100 * row.MatchedShare.Value})
			}
		}
	}
	return c.As("move_classes", "Where the moves are played", "The map of "+r.Called(r.Baseline().Name)+" before a move "+
		"gives each empty point a class: in the opponent's area (invasion), in the player's own, on the boundary, or open. "+
		"Matched points have the same adjacent stones as the move, and are about as far from the move before. "+
		"Players favour a class whose share of moves is above its share of matched points. The games are on "+r.board+".")
}
