package compare

import (
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// This file has the page's section on where the models go wrong.

// mostBoards bounds the size of the page.
const mostBoards = 12

func (r *page) addErrors(worst []WorstPosition) {
	section := report.Section{
		Name: "errors", Title: "Where it goes wrong",
		Note: "A slice is a set of scored points. A model's share of the errors is the part of all its errors that lies in the slice.",
	}
	size, _ := configs.Board(r.Answer.Board).Size() // Drawing refuses a wrong one.
	var figures []report.Figure
	for rest := r.Slices; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(row ComparisonSlice) bool { return row.Slicing != rest[0].Slicing })
		if end < 0 {
			end = len(rest)
		}
		if grid := r.slicesGrid(rest[:end]); len(study.Slice.In(r.Config)) > 0 { // The user asked for it.
			r.Grids = append(r.Grids, grid)
		} else {
			section.Grids = append(section.Grids, grid)
		}
		figures, rest = append(figures, r.gainBySlice(rest[:end], len(figures))), rest[end:]
	}
	section.Figures = r.AddFigures(append([]report.Figure{r.errorsByPoint(size)}, figures...)...)
	r.Sections = append(r.Sections, section, r.mistakes(size, worst))
}

// about words what a slicing goes by.
func about(name string) string {
	if slicing := study.SlicingNamed(name); slicing != nil && slicing.About != "" {
		return slicing.About
	}
	return "the slicing " + name
}

func (r *page) slicesGrid(rows []ComparisonSlice) report.Grid {
	grid := report.Grid{
		Title: "Points by " + about(rows[0].Slicing) + ": shares in %, and gains in percentage points", Labels: 2,
		Header: []string{rows[0].Slicing, "model", "accuracy", "share of errors", "gain", "95% interval"},
	}
	for _, row := range rows {
		cells := []string{row.Slice, r.Called(row.Name), report.Number(row.Accuracy.Accuracy, 100, "%.2f"), report.Number(row.Share, 100, "%.1f")}
		grid.Rows = append(grid.Rows, append(cells, r.gainCells(row.Name, row.Gain, row.Games)...))
	}
	return grid
}

// gainBySlice numbers the figure of a user's own slicing, whose name may be unfit for a file.
func (r *page) gainBySlice(rows []ComparisonSlice, index int) report.Figure {
	name := rows[0].Slicing
	c := r.modelChart(name, "gain over "+r.Answer.Baseline+", percentage points")
	c.Stacked, c.Marks = true, []report.Mark{{}}
	for _, row := range rows {
		if row.Name != r.Answer.Baseline && row.Gain.Gain.Valid {
			c.Add(row.Name, report.Estimate(c.Category(row.Slice), 100, row.Games, row.Gain.Gain, row.Low, row.High))
		}
	}
	return c.As("gain_by_slice_"+study.FileName(name, index), "Gain by "+name, "The points are divided by "+about(name)+". "+report.Whiskers)
}

// errorsByPoint has a board for each of the most accurate models, all on one scale.
func (r *page) errorsByPoint(size board.Size) report.Figure {
	var boards report.BoardDrawings
	low, high := 100.0, 0.0
	for _, row := range report.Rows(r.Document, r.Folder, ComparisonPoints) {
		if row.X == 0 && row.Y == 0 {
			if len(boards) == mostBoards {
				break
			}
			heat := &draw.Heat{Label: "errors, %"}
			boards = append(boards, draw.Board{Size: size, Stones: make([]board.Color, size.Points()), Heat: heat, Title: r.Called(row.Name)})
		}
		heat, errors := boards[len(boards)-1].Heat, 100*(1-row.Accuracy.Accuracy.Value)
		if heat.Values = append(heat.Values, nil); row.Judged > 0 {
			heat.Values[len(heat.Values)-1], low, high = &errors, min(low, errors), max(high, errors)
		}
	}
	if boards == nil {
		return report.Figure{}
	}
	for _, b := range boards {
		b.Heat.Low, b.Heat.High = low, high
	}
	return report.Figure{
		Name: "errors_by_point", Title: "Errors on the board", Drawing: boards,
		Caption: "How often each model is wrong at each point, over all the positions in which that point is scored.",
	}
}

// mistakes shows each position where the baseline is most wrong as two boards.
func (r *page) mistakes(size board.Size, worst []WorstPosition) report.Section {
	section := report.Section{
		Name: "worst", Title: "Where " + r.Called(r.Answer.Baseline) + " is most wrong",
		Note: "Each pair shows its map, and then who owned each point when the game ended. A crossed stone was lost.",
	}
	for _, row := range worst {
		mapped := draw.Board{Size: size, Stones: row.Stones, Values: row.Influence, Last: board.Pass}
		owned := draw.Board{Size: size, Stones: row.Stones, Owners: row.Ownership, Last: board.Pass}
		if len(row.Ownership) == len(row.Stones) { // Drawing refuses any other row.
			owned.Dead = ownership.DeadStones(row.Stones, row.Ownership)
		}
		caption := fmt.Sprintf("%s, after move %d, %s to play: %.0f%% of %d scored points are right.",
			row.Source, row.Move, draw.Player(row.ToMove), 100*row.Accuracy.Accuracy.Value, row.Judged)
		section.Rows = append(section.Rows, report.Boards{Caption: caption, Boards: []draw.Board{mapped, owned}})
	}
	return section
}
