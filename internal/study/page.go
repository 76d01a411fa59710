package study

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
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
	{NoOwnership, "as unfinished, which --play-out would judge"},
	{OtherBoard, "on other boards"},
	{NotHeldOut, "as not held out"},
	{Fitted, "that a fitted model may have learnt from"},
	{TrainedOn, "that a model learnt from"},
	{OverMaxGames, "beyond --max-games"},
	{NoPosition, "with nothing to score at the chosen moves"},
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
	var reasons []string
	for _, reason := range leftOutReasons {
		if games := s.LeftOut[reason.key]; games > 0 {
			reasons = append(reasons, text.Thousands(games)+" "+reason.words)
		}
	}
	account := fmt.Sprintf("Games: %s read, %s used%s", text.Thousands(d.Counts.Games), text.Thousands(s.Games), use)
	if reasons != nil {
		account += fmt.Sprintf(", %s left out (%s)", text.Thousands(d.Counts.Games-int64(s.Games)), strings.Join(reasons, "; "))
	}
	d.Account = account + d.Refused()
	if s.Grouping != nil && s.Grouping.Games != 0 && s.Grouping.Games != s.Games {
		d.Account += " That is for the overall answer. The groups have " + text.Plural(s.Grouping.Games, "game") + "."
	}
}

// Subject words the games of a headline.
func (s *Data) Subject(d *report.Document) string {
	all := int64(s.Games)
	for _, reason := range []string{NotHeldOut, Fitted, TrainedOn, OverMaxGames, NoPosition} {
		all += s.LeftOut[reason]
	}
	cohorts := s.GamesByCohort
	if cohorts == nil { // Formats 1 and 2 have only their run's.
		cohorts = d.Counts.JudgedByCohort
	}
	return d.Subject(int64(s.Games), all, s.Board, slices.Sorted(maps.Keys(cohorts))...)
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

// AddProfiles adds a point for each model's rows of one kind, which the chart's key names, without the report.RareMoves.
func AddProfiles(c *report.Chart, rows []ProfileRow, pointOf func(key float64, row ProfileRow) report.Point) {
	for _, row := range rows {
		if row.By == c.KeyLabel && 20*row.Games >= rows[0].Games {
			c.Add(row.Name, pointOf(float64(row.First+row.Last)/2, row))
		}
	}
}

// AccuracyPoint is for AddProfiles.
func AccuracyPoint(key float64, row ProfileRow) report.Point {
	return report.Point{Key: key, Value: 100 * row.Accuracy.Accuracy.Value}
}

var plainName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,40}$`)

// FileName stands for a slicing in the name of a figure: its own name if that is fit for any file system, or else its number.
func FileName(slicing string, index int) string {
	if plainName.MatchString(slicing) {
		return slicing
	}
	return strconv.Itoa(index + 1)
}
