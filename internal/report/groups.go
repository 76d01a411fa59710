package report

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// This file shows the groups of --by: as a table, and as forest plots.

func (r *Results) groupLabel(g folder.Group) string {
	if r.isReference(g) {
		return g.Label + " (reference)"
	}
	return g.Label
}

func (r *Results) isReference(g folder.Group) bool { return g.Label == r.Study().Grouping.Reference }

// gamesBehind is the size of the smaller side of a group's difference from the reference.
func (r *Results) gamesBehind(g folder.Group) int64 {
	games := g.Games
	for _, row := range r.TunedGroups {
		if r.isReference(row.Group) {
			games = min(games, row.Games)
		}
	}
	for _, row := range r.ComparedGroups {
		if r.isReference(row.Group) {
			games = min(games, row.Games)
		}
	}
	return games
}

func (r *Results) differenceCells(g folder.Group, d folder.GroupDifference, scale float64, format string) []string {
	if r.isReference(g) {
		return []string{"", ""}
	}
	ends := span(d.DifferenceLow, d.DifferenceHigh, scale, format, r.gamesBehind(g))
	return []string{number(d.Difference, scale, format), ends}
}

func (r *Results) tunedGroupsGrid() Grid {
	grid := Grid{Title: "The optimum of each group, and its difference from the reference's", Labels: 2}
	grid.Header = []string{"group", "parameter", "games", "optimum", "95% interval", "difference", "95% interval"}
	for _, row := range r.TunedGroups {
		format := "%.4g"
		if row.Parameter == "exponent" || row.Parameter == "base" {
			format = "%.3f"
		}
		best := number(row.Optimum, 1, format)
		if row.AtEnd {
			best = "(end) " + best
		}
		cells := []string{
			r.groupLabel(row.Group), row.Parameter, text.Thousands(row.Games), best,
			span(row.Low, row.High, 1, format, row.Games),
		}
		grid.Rows = append(grid.Rows, append(cells, r.differenceCells(row.Group, row.GroupDifference, 1, format)...))
	}
	return grid
}

func (r *Results) comparedGroupsGrid() Grid {
	grid := Grid{Labels: 2, Header: []string{
		"group", "model", "games", "accuracy", "gain", "95% interval", "difference", "95% interval",
	}}
	grid.Title = "Each group's accuracy in %, its gain in percentage points, " +
		"and the difference of that gain from the reference's"
	for _, row := range r.ComparedGroups {
		cells := []string{
			r.groupLabel(row.Group), r.called(row.Name), text.Thousands(row.Games), number(row.Accuracy, 100, "%.2f"),
		}
		if row.Name == r.Comparison.Baseline {
			cells = append(cells, "baseline", "", "", "")
		} else {
			cells = append(cells, number(row.Gain.Gain, 100, "%+.2f"), span(row.Low, row.High, 100, "%.2f", row.Games))
			cells = append(cells, r.differenceCells(row.Group, row.GroupDifference, 100, "%.2f")...)
		}
		grid.Rows = append(grid.Rows, cells)
	}
	return grid
}

// forest has a row for each group, once with its own answer and once with its difference from the reference's.
type forest struct{ answers, differences *chart }

// newForest takes the names of the models, if the plots have a series for each.
func newForest(valueLabel, differenceLabel string, models []string) forest {
	asides, stacked := map[string]string{}, models != nil
	answers := chart{keyLabel: "group", valueLabel: valueLabel, asides: asides, stacked: stacked, styles: models}
	differences := answers
	differences.valueLabel, differences.marks = differenceLabel, []mark{{0, ""}}
	return forest{&answers, &differences}
}

// plant adds a group's answer, which has a value and the two ends of its interval.
func (r *Results) plant(f forest, series string, g folder.Group, unit float64, answer [3]table.Null[float64],
	d folder.GroupDifference,
) {
	label, aside := g.Label, text.Plural(g.Games, "game")
	if r.isReference(g) {
		aside += ", the reference"
	}
	f.answers.asides[label] = " (" + aside + ")"
	if answer[0].Valid {
		f.answers.add(series, estimate(f.answers.category(label), unit, g.Games, answer[0], answer[1], answer[2]))
	}
	if d.Difference.Valid && !r.isReference(g) {
		key := f.differences.category(label)
		f.differences.add(series, estimate(key, unit, r.gamesBehind(g), d.Difference, d.DifferenceLow, d.DifferenceHigh))
	}
}

// forestFigures gives the two plots. suffix ends their names.
func (r *Results) forestFigures(f forest, what, suffix string) []figure {
	grouping := r.Study().Grouping
	return []figure{
		f.answers.as("groups"+suffix, "The "+what+" in each group", "The games are grouped by "+grouping.By+". "+whiskers),
		f.differences.as("group_differences"+suffix, "The "+what+", as a difference from "+grouping.Reference,
			"A whisker that misses zero is a sign of a real difference. "+whiskers),
	}
}

// tunedGroupFigures has two for each parameter. Those of the main parameter come first, and have no suffix.
func (r *Results) tunedGroupFigures() (list []figure) {
	if len(r.TunedGroups) == 0 {
		return nil
	}
	for _, name := range r.Tuning.Parameters() {
		f := newForest("best "+name, "best "+name+", less that of "+shortened(r.Tuning.Grouping.Reference), nil)
		for _, row := range r.TunedGroups {
			if row.Parameter == name {
				r.plant(f, "optimum", row.Group, 1, [3]table.Null[float64]{row.Optimum, row.Low, row.High}, row.GroupDifference)
			}
		}
		if name == r.Tuning.Main() {
			list = append(r.forestFigures(f, "best "+name, ""), list...)
		} else {
			list = append(list, r.forestFigures(f, "best "+name, "_"+name)...)
		}
	}
	return list
}

func (r *Results) comparedGroupFigures() []figure {
	if len(r.ComparedGroups) == 0 {
		return nil
	}
	f := newForest("gain over "+shortened(r.Comparison.Baseline)+", percentage points",
		"gain less that in "+shortened(r.Comparison.Grouping.Reference)+", percentage points", r.leagueChart("", "").styles)
	f.answers.marks = f.differences.marks
	for _, row := range r.ComparedGroups {
		if row.Name != r.Comparison.Baseline {
			r.plant(f, row.Name, row.Group, 100, [3]table.Null[float64]{row.Gain.Gain, row.Low, row.High}, row.GroupDifference)
		}
	}
	return r.forestFigures(f, "gain over "+r.Comparison.Baseline, "")
}
