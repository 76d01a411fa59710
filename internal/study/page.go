package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// leftOutReasons words the keys of Data.LeftOut, in the order in which they apply.
var leftOutReasons = []struct{ key, words string }{
	{Duplicate, "as duplicates"},
	{NoOwnership, "with no final ownership, such as resigned games, which --play-out would judge"},
	{OtherBoard, "on other board sizes"},
	{Fitted, "that a fitted model may have learnt from"},
	{NotHeldOut, "that are not held out"},
	{OverMaxGames, "beyond --max-games"},
	{NoPosition, "with nothing to score at the chosen moves and step"},
}

// AddTo tells a document what the study was about, and what became of every game. use follows the number that it used.
func (s *Data) AddTo(d *report.Document, use string) {
	d.Board, d.Warnings, d.Notes = s.Board, s.Warnings, slices.Clone(s.Notes)
	if moves := d.Config.Study.Moves; moves != "" {
		d.Moves = "moves " + job.DescribeSpan(moves)
	}
	if s.Grouping != nil {
		d.Question += " Is the answer the same in each group of games?"
	}
	if s.LeftOut == nil { // The studies of formats 1 and 2 kept no account of their own.
		return
	}
	d.GameAccounts = []string{fmt.Sprintf("Games: %s read, of which %s used%s and %s left out; %s",
		text.Thousands(d.Counts.Games), text.Thousands(s.Games), use, text.Thousands(d.Counts.Games-int64(s.Games)), d.Refused())}
	var reasons []string
	for _, reason := range leftOutReasons {
		if games := s.LeftOut[reason.key]; games > 0 {
			reasons = append(reasons, text.Thousands(games)+" "+reason.words)
		}
	}
	if reasons != nil {
		d.GameAccounts = append(d.GameAccounts, "Left out: "+strings.Join(reasons, "; ")+".")
	}
}

// FirstGames is for report.Example. It takes the games in a table's first batch of rows, and any that are named.
func FirstGames[Row any](f *folder.Folder, t folder.Table[Row], gameID func(Row) int64, named ...int64,
) func() (func(*folder.Game) bool, error) {
	return func() (func(*folder.Game) bool, error) {
		used := map[int64]bool{}
		for _, id := range named {
			used[id] = true
		}
		err := folder.Scan(f, t, func(rows []Row) error {
			for _, row := range rows {
				used[gameID(row)] = true
			}
			return table.ErrStop
		}, "game_id")
		return func(row *folder.Game) bool { return used[row.GameID] && row.Cohort != "" }, err
	}
}

// AddProfiles adds each model's accuracy by the chart's key, which is move or line, without the report.RareMoves.
func AddProfiles(c *report.Chart, rows []ProfileRow) {
	for _, row := range rows {
		if row.By == c.KeyLabel && 20*row.Games >= rows[0].Games {
			c.Add(row.Name, report.Point{Key: float64(row.First+row.Last) / 2, Value: 100 * row.Accuracy.Accuracy.Value})
		}
	}
}
