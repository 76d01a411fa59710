package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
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

// runGrids has none for a study of a stored run, since they would be that run's.
func (r *Results) runGrids() []Grid {
	if r.SourceRun != "" {
		return nil
	}
	return append(r.accuracyGrids(), r.classGrid(), r.styleGrid())
}

func (r *Results) demoGrids() []Grid  { return append(r.accuracyGrids(), r.styleGrid()) }
func (r *Results) classGrids() []Grid { return []Grid{r.classGrid()} }

func (r *Results) tuningGrids() []Grid {
	return []Grid{r.kernelGrid(), r.sensitivityGrid(), r.tunedGroupsGrid()}
}

func (r *Results) leagueGrids() []Grid { return []Grid{r.leagueGrid("all"), r.comparedGroupsGrid()} }

func (r *Results) phaseGrids() (grids []Grid) {
	for _, phase := range score.Phases {
		grids = append(grids, r.leagueGrid(phase))
	}
	return grids
}

// filtered ends a title with the filters, if there are any.
func (r *Results) filtered() string {
	if len(r.filters()) == 0 {
		return ""
	}
	return " (" + strings.Join(r.filters(), "; ") + ")"
}

// accuracyGrids has a grid for each board size and cohort, those of the board that the figures show first.
func (r *Results) accuracyGrids() (grids []Grid) {
	var summary, onOtherBoards []folder.Summary
	for _, row := range r.Summary {
		if row.Board == r.board {
			summary = append(summary, row)
		} else {
			onOtherBoards = append(onOtherBoards, row)
		}
	}
	summary = append(summary, onOtherBoards...)
	header := slices.Concat([]string{"target", "model"}, score.Phases[:], []string{"all", "95% interval"})
	for _, target := range score.Targets {
		var cells []string
		for _, row := range summary {
			if row.Target != target {
				continue
			}
			cells = append(cells, number(row.Accuracy.Accuracy, 100, "%.2f"))
			if row.Phase != "all" {
				continue
			}
			title := fmt.Sprintf("Accuracy in %%, over %s on %s%s", cohortGames(row.Games, row.Cohort), row.Board, r.filtered())
			i := slices.IndexFunc(grids, func(g Grid) bool { return g.Title == title })
			if i < 0 {
				i, grids = len(grids), append(grids, Grid{Title: title, Labels: 2, Header: header})
			}
			cells = append(cells, span(row.Low, row.High, 100, "%.2f", row.Games))
			grids[i].Rows = append(grids[i].Rows, append([]string{target, r.called(r.Model(row.ModelID).Name)}, cells...))
			cells = nil
		}
	}
	return grids
}

// leagueGrid ranks the models in one phase.
func (r *Results) leagueGrid(phase string) Grid {
	grid := Grid{Labels: 1, Header: []string{
		"model", "accuracy", "gain", "95% interval", "Brier", "log loss", "coverage", "precision", "at 25%", "at 50%",
	}}
	unwanted := func(row folder.Standing) bool { return row.Phase != phase || row.Games == 0 }
	rows := slices.DeleteFunc(slices.Clone(r.League), unwanted)
	slices.SortStableFunc(rows, func(a, b folder.Standing) int {
		return cmp.Compare(b.Accuracy.Accuracy.Value, a.Accuracy.Accuracy.Value)
	})
	percent := func(value table.Null[float64]) string { return number(value, 100, "%.2f") }
	moves := strings.ToUpper(r.moves()[:1]) + r.moves()[1:]
	if phase != "all" {
		moves += " of the " + phase
	}
	for _, row := range rows {
		grid.Title = fmt.Sprintf("%s, over %s of %s%s: shares in %%, and gains in percentage points", moves,
			text.Plural(row.Positions, "position"), text.Plural(row.Games, "game"), r.filtered())
		gain := []string{number(row.Gain.Gain, 100, "%+.2f"), span(row.Low, row.High, 100, "%.2f", row.Games)}
		if row.Name == r.Comparison.Baseline {
			gain = []string{"baseline", ""}
		}
		grid.Rows = append(grid.Rows, []string{
			r.called(row.Name), percent(row.Accuracy.Accuracy), gain[0], gain[1],
			number(row.Brier, 1, "%.4f"), number(row.LogLoss, 1, "%.4f"),
			percent(row.Coverage), percent(row.Precision), percent(row.PrecisionAt25), percent(row.PrecisionAt50),
		})
	}
	return grid
}

func (r *Results) kernelGrid() Grid {
	const nearest = 14
	grid := Grid{Title: "The nearest weights. The table kernel has them all", Labels: 1}
	grid.Header = []string{"offset", "distance", "weight", "95% interval"}
	for _, row := range r.Kernel[:min(len(r.Kernel), nearest)] {
		grid.Rows = append(grid.Rows, []string{
			fmt.Sprintf("%d, %d", row.DX, row.DY), fmt.Sprintf("%.2f", row.Distance), fmt.Sprintf("%.3f", row.Weight),
			span(row.Low, row.High, 1, "%.3f", int64(r.Tuning.TrainGames)),
		})
	}
	return grid
}

// sensitivityGrid has a row for each question, with every parameter in it.
func (r *Results) sensitivityGrid() Grid {
	grid := Grid{Title: "The optimum, with one thing changed at a time", Labels: 2}
	grid.Header = []string{"factor", "level", "games"}
	names := r.Tuning.Parameters()
	for _, name := range names {
		grid.Header = append(grid.Header, name, "95% interval")
	}
	grid.Header = append(grid.Header, "held-out score", "gain over 2.4", "counted")
	for rows := range slices.Chunk(r.Sensitivity, max(len(names), 1)) {
		first := rows[0]
		cells := []string{first.Factor, first.Level, text.Thousands(first.Games)}
		for _, row := range rows {
			format := valueFormat(row.Parameter, row.Optimum, []float64{row.Low, row.High})
			best := fmt.Sprintf(format, row.Optimum)
			if row.AtEnd {
				best = "(end) " + best
			}
			cells = append(cells, best, span(table.Some(row.Low), table.Some(row.High), 1, format, row.Games))
		}
		if first.Objective == "accuracy" {
			cells = append(cells, number(first.Score, 100, "%.2f%%"), number(first.Gain.Gain, 100, "%.2f"))
		} else {
			cells = append(cells, number(first.Score, 1, "%.4f"), number(first.Gain.Gain, 1, "%.4f"))
		}
		grid.Rows = append(grid.Rows, append(cells, strings.TrimPrefix(number(first.CountedShare, 100, "%.0f%%"), "-")))
	}
	return grid
}

// classGrid has no rows unless move classes were stored.
func (r *Results) classGrid() Grid {
	grid := Grid{Labels: 2, Header: []string{"model", "phase"}}
	grid.Title = "Moves by class on " + r.board + ": % of moves / % of empty points / % of matched points"
	var last folder.ByClass
	for _, row := range r.ByClass {
		if row.Board != r.board {
			continue
		}
		if row.ModelID != last.ModelID || row.Phase != last.Phase {
			grid.Rows = append(grid.Rows, []string{r.Model(row.ModelID).Name, row.Phase})
		}
		if len(grid.Rows) == 1 {
			grid.Header = append(grid.Header, row.MoveClass)
		}
		cells := &grid.Rows[len(grid.Rows)-1]
		matched := number(row.MatchedShare, 100, "%4.1f")
		*cells = append(*cells, fmt.Sprintf("%.1f / %4.1f / %s", 100*row.MoveShare, 100*row.PointShare, matched))
		last = row
	}
	return grid
}

func number(value table.Null[float64], scale float64, format string) string {
	if !value.Valid {
		return "-"
	}
	return fmt.Sprintf(format, scale*value.Value)
}

// span is an interval, or says why there is none.
func span(low, high table.Null[float64], scale float64, format string, games int64) string {
	switch {
	case games < fewestForInterval:
		return "too few games"
	case !low.Valid:
		return "-"
	}
	return number(low, scale, format) + " to " + number(high, scale, format)
}
