package study

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file sets the answers of groups against each other.

// Columns describes a group by its own study, which is nil if that scores nothing.
func (g *Group) Columns(s *Study) GroupColumns {
	columns := GroupColumns{Label: g.Name}
	if s != nil {
		columns.Games, columns.Positions = int64(len(s.Games)), s.Positions
	}
	columns.TooFewGames = columns.Games < stats.FewestGames
	return columns
}

// Draws is a group's answer: first from its games as they are, and then in each replicate of the bootstrap.
// It is NaN where a replicate drew no game, and nil for a group that has none.
type Draws []float64

// RatioDraws divides two sums, replicate by replicate.
func RatioDraws(numerator, denominator stats.Sums) Draws {
	return floats.DivTo(make([]float64, len(numerator)), numerator, denominator)
}

// Estimate has no interval if there are too few games.
func (d Draws) Estimate(tooFewGames bool) stats.Estimate {
	if d == nil {
		return stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	hasData := make(stats.Sums, len(d))
	for i, value := range d {
		if !math.IsNaN(value) {
			hasData[i] = 1
		}
	}
	e := stats.Ratio(stats.Sums(d), hasData)
	if tooFewGames {
		e.Low, e.High = math.NaN(), math.NaN()
	}
	return e
}

// Difference is one group's answer less the reference group's. Both lists are indexed like Groups. The groups
// share no game, so a replicate resamples each of them independently.
func (pool *Pool) Difference(group int, groups []GroupColumns, answers []Draws) GroupDifference {
	var difference Draws
	if own, reference := answers[group], answers[pool.Reference]; own != nil && reference != nil {
		difference = floats.SubTo(make([]float64, len(own)), own, reference)
	}
	e := difference.Estimate(groups[group].TooFewGames || groups[pool.Reference].TooFewGames)
	return GroupDifference{
		Difference: table.Number(e.Value), DifferenceLow: table.Number(e.Low), DifferenceHigh: table.Number(e.High),
	}
}

// DescribeGroups adds the grouping to a description. Each group has so many answers that differ from the reference's.
func (pool *Pool) DescribeGroups(d *Data, groups []GroupColumns, answers int) {
	reference := groups[pool.Reference]
	d.Grouping = &Grouping{By: pool.Job.Study.By, Reference: reference.Label, Ungrouped: pool.ungrouped}
	var tooFew, few []string
	for i, g := range groups {
		switch {
		case g.TooFewGames:
			tooFew = append(tooFew, g.Label)
		case g.Games < fewGames:
			few = append(few, g.Label)
		}
		if i != pool.Reference && !g.TooFewGames && !reference.TooFewGames {
			d.Grouping.Differences += answers
		}
	}
	note := fmt.Sprintf("Differences from %s that were tested: %d. Their intervals are not corrected for that number, "+
		"so even if the groups are alike, about 1 in 20 excludes 0. Judged games in no group: %s.",
		reference.Label, d.Grouping.Differences, text.Thousands(pool.ungrouped))
	d.Notes = append(d.Notes, note)
	warn := func(applies bool, format string, args ...any) {
		if applies {
			d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
		}
	}
	warn(tooFew != nil, "Too few games for an interval (fewer than %d) in these groups: %s.",
		stats.FewestGames, strings.Join(tooFew, ", "))
	warn(reference.TooFewGames, "The reference group is one of those, so no difference has an interval. "+
		"Choose another with --reference.")
	warn(few != nil, "Too few games for a reliable result (fewer than %d) in these groups: %s.",
		fewGames, strings.Join(few, ", "))
}
