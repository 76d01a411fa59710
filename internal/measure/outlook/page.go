package outlook

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

type page struct {
	*report.Document
	OutlookByMove []OutlookByMove
	Styles        []Style
}

func addToPage(d *report.Document) {
	if !d.OwnsGames() || !Wanted.In(d.Config) {
		return
	}
	r := &page{d, report.Rows(d, d.Games, OutlookByMoves), report.Rows(d, d.Games, Styles)}
	d.FurtherGrids = append(d.FurtherGrids, r.styleGrid())
	d.AddFigures(r.outlookByMove(), r.moyoKept(), r.styleFigure("player"), r.styleFigure("era"))
}

// extremePlayers is how many players are shown at each end.
const extremePlayers = 8

// outlookBoard is the size with the most games, judged or not.
func (r *page) outlookBoard() string {
	boards := text.LargestFirst(r.Counts.GamesByBoard, func(games int64) int64 { return games })
	return append(boards, "")[0]
}

// outlookRows leaves out the moves that fewer than one game in twenty reaches.
func (r *page) outlookRows() []OutlookByMove {
	board, most := r.outlookBoard(), int64(0)
	for _, row := range r.OutlookByMove {
		if row.Board == board {
			most = max(most, row.Games)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.OutlookByMove), func(row OutlookByMove) bool {
		return row.Board != board || 20*row.Games < most
	})
}

func withInterval(key float64, games int64, value float64, low, high table.Null[float64]) report.Point {
	return report.Estimate(key, 1, games, table.Some(value), low, high)
}

func (r *page) outlookByMove() report.Figure {
	c := &report.Chart{KeyLabel: "move", ValueLabel: "empty points of one player", Band: true}
	for _, row := range r.outlookRows() {
		c.Add(row.Zone, withInterval(float64(row.Move), row.Games, row.Points, row.PointsLow, row.PointsHigh))
	}
	return c.As("outlook_by_move", "How moyo turns into territory", "An empty point is secure if its player has a chance "+
		"of 85% or more to own it, and moyo from 60%. The mean of both players, over the games on "+r.outlookBoard()+
		" that reach the move, resigned ones too, with 95% bands by whole games.")
}

func (r *page) moyoKept() report.Figure {
	c := &report.Chart{KeyLabel: "move", ValueLabel: "points that their player owns in the end, %", Band: true}
	for _, row := range r.outlookRows() {
		if row.Kept.Valid {
			c.Add(row.Zone, report.Estimate(float64(row.Move), 100, row.JudgedGames, row.Kept, row.KeptLow, row.KeptHigh))
		}
	}
	return c.As("moyo_kept", "What becomes of moyo",
		"Of the points that are secure or moyo at a move, in the counted games, with 95% bands by whole games.")
}

// styles gives the eras in order, or the players with the most and the least moyo.
func (r *page) styles(by string) []Style {
	board := r.outlookBoard()
	rows := slices.DeleteFunc(slices.Clone(r.Styles), func(row Style) bool {
		return row.Board != board || row.By != by
	})
	if by != "player" {
		return rows
	}
	slices.SortStableFunc(rows, func(a, b Style) int { return cmp.Compare(b.Moyo, a.Moyo) })
	if len(rows) > 2*extremePlayers {
		return slices.Delete(rows, extremePlayers, len(rows)-extremePlayers)
	}
	return rows
}

func (r *page) styleFigure(by string) report.Figure {
	rows := r.styles(by)
	if len(rows) == 0 {
		return report.Figure{}
	}
	c := &report.Chart{KeyLabel: by, ValueLabel: fmt.Sprintf("moyo at move %d, points", rows[0].Move)}
	for _, row := range rows {
		c.Add("moyo", withInterval(c.Category(row.Name), min(row.BlackGames, row.WhiteGames), row.Moyo, row.MoyoLow, row.MoyoHigh))
	}
	for _, all := range r.styles("all") {
		c.Marks = []report.Mark{{At: all.Moyo, Label: "all games"}}
	}
	title := "Moyo by era"
	caption := "In even games, all at the same move, with Black and White weighed equally and 95% intervals by whole games."
	if by == "player" {
		title = "The players with the most and the least moyo"
		caption += " The table styles has up to 100 players, those with the most games."
	}
	return c.As("moyo_by_"+by, title, caption)
}

func (r *page) styleGrid() report.Grid {
	grid := report.Grid{Labels: 1}
	grid.Header = []string{"games of", "as Black", "as White", "moyo", "95% interval", "secure", "95% interval"}
	for _, row := range slices.Concat(r.styles("all"), r.styles("player"), r.styles("era")) {
		grid.Title = fmt.Sprintf("One player's points at move %d of even games on %s", row.Move, row.Board)
		ends := func(low, high table.Null[float64]) string {
			return report.Span(low, high, 1, "%.1f", min(row.BlackGames, row.WhiteGames))
		}
		grid.Rows = append(grid.Rows, []string{
			row.Name, text.Thousands(row.BlackGames), text.Thousands(row.WhiteGames),
			fmt.Sprintf("%.1f", row.Moyo), ends(row.MoyoLow, row.MoyoHigh),
			fmt.Sprintf("%.1f", row.Secure), ends(row.SecureLow, row.SecureHigh),
		})
	}
	return grid
}
