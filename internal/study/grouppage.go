package study

import (
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// GroupPage shows the groups of --by: in a table, and as forest plots.
type GroupPage struct {
	*Grouping
	referenceGames int64
}

// Columns gives the columns of a row that embeds them.
func (g GroupColumns) Columns() GroupColumns { return g }

// NewGroupPage takes the rows of a study's table of groups. grouping is nil if there are none.
func NewGroupPage[Row interface{ Columns() GroupColumns }](grouping *Grouping, rows []Row) GroupPage {
	p := GroupPage{Grouping: grouping}
	for _, row := range rows {
		if p.isReference(row.Columns()) {
			p.referenceGames = row.Columns().Games
		}
	}
	return p
}

func (p GroupPage) isReference(g GroupColumns) bool {
	return p.Grouping != nil && g.Label == p.Reference
}

// Label names a group in a table.
func (p GroupPage) Label(g GroupColumns) string {
	if p.isReference(g) {
		return p.plain(g.Label) + " (reference)"
	}
	return p.plain(g.Label)
}

// plain leaves the user's own names as they are.
func (p GroupPage) plain(label string) string {
	if p.Grouping != nil && strings.EqualFold(p.By, "cohort") {
		return report.Plain(label)
	}
	return label
}

// DifferenceCells gives a group's difference from the reference, and its interval.
func (p GroupPage) DifferenceCells(g GroupColumns, d GroupDifference, scale float64, format string) []string {
	if p.isReference(g) {
		return []string{"", ""}
	}
	ends := report.Span(d.DifferenceLow, d.DifferenceHigh, scale, format, min(g.Games, p.referenceGames))
	return []string{report.Number(d.Difference, scale, format), ends}
}

// Forest has a row for each group, once with its own answer and once with its difference from the reference's.
type Forest struct {
	page                 GroupPage
	answers, differences *report.Chart
}

// NewForest takes the names of the models, if the plots have a series for each.
func (p GroupPage) NewForest(valueLabel, differenceLabel string, models []string) Forest {
	answers := report.Chart{
		KeyLabel: "group", ValueLabel: valueLabel, Asides: map[string]string{}, Stacked: models != nil, Styles: models,
	}
	differences := answers
	differences.ValueLabel, differences.Marks = differenceLabel, []report.Mark{{}}
	return Forest{p, &answers, &differences}
}

// MarkZero is for answers that are gains.
func (f Forest) MarkZero() { f.answers.Marks = f.differences.Marks }

// Answer is a value with its interval. AtEnd marks an optimum at an end of the range that was searched.
type Answer struct {
	Value, Low, High table.Null[float64]
	AtEnd            bool
}

// Add adds a group's answer.
func (f Forest) Add(series string, g GroupColumns, unit float64, answer Answer, d GroupDifference) {
	aside := text.Plural(g.Games, "game")
	if f.page.isReference(g) {
		aside += ", the reference"
	}
	label := f.page.plain(g.Label)
	f.answers.Asides[label] = " (" + aside + ")"
	if answer.Value.Valid {
		p := report.Estimate(f.answers.Category(label), unit, g.Games, answer.Value, answer.Low, answer.High)
		p.AtEnd = answer.AtEnd
		f.answers.Add(series, p)
	}
	if d.Difference.Valid && !f.page.isReference(g) {
		key, games := f.differences.Category(label), min(g.Games, f.page.referenceGames)
		f.differences.Add(series, report.Estimate(key, unit, games, d.Difference, d.DifferenceLow, d.DifferenceHigh))
	}
}

// Figures gives the two plots. suffix ends their names.
func (f Forest) Figures(what, suffix string) []report.Figure {
	return []report.Figure{
		f.answers.As("groups"+suffix, "The "+what+" in each group",
			"The games are grouped by "+f.page.By+". "+report.Whiskers),
		f.differences.As("group_differences"+suffix, "The "+what+", as a difference from "+f.page.Reference,
			"A whisker that misses zero is a sign of a real difference. The whiskers are 95% intervals that hold together."),
	}
}
