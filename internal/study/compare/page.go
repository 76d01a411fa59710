package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// page has a comparison's answer and its small tables.
type page struct {
	*report.Document
	Answer         Answer
	Standings      []Standing
	Coverage       []Coverage
	Profiles       []study.ProfileRow
	ComparedGroups []ComparisonGroup
	Slices         []ComparisonSlice
	groups         study.GroupPage
}

func addToPage(d *report.Document, answer json.RawMessage) error {
	r, f := &page{Document: d}, d.Folder
	if err := json.Unmarshal(answer, &r.Answer); err != nil {
		return err
	}
	r.Standings, r.Coverage = report.Rows(d, f, Standings), report.Rows(d, f, Coverages)
	r.Profiles, r.ComparedGroups = report.Rows(d, f, study.Profiles), report.Rows(d, f, ComparisonGroups)
	r.Slices = report.Rows(d, f, ComparisonSlices)
	r.groups = study.NewGroupPage(r.Answer.Grouping, r.ComparedGroups)
	d.Know(r.Answer.Models...)
	if heldOutOnly.In(d.Config) {
		d.Filters = append(d.Filters, "held-out games only")
	}

	d.Question = "Which model of influence best predicts final territory in these games of Go?"
	r.Answer.AddTo(d, "")
	d.Finding, d.Details = r.finding(), r.details()
	d.Grids = []report.Grid{r.rankingGrid("all"), r.comparedGroupsGrid()}
	for _, phase := range score.Phases {
		d.FurtherGrids = append(d.FurtherGrids, r.rankingGrid(phase))
	}
	d.AddFigures(append(r.comparedGroupFigures(), r.ranking(), r.precisionByCoverage(), r.gainByMove(), r.reliability())...)
	worst := report.Rows(d, f, WorstPositions)
	r.addErrors(worst)

	for _, row := range r.ranked() {
		d.Studied = append(d.Studied, r.compared(row.Name))
	}
	if len(d.Studied) > 0 {
		r.Answer.Model = d.Studied[0].Name
	}
	var named []int64
	for _, row := range worst { // Format 2 names no other game.
		named = append(named, row.GameID)
	}
	d.Example = study.FirstGames(f, ComparisonGames, func(row ComparisonGame) int64 { return row.GameID }, named...)
	d.JSON["comparison"], d.JSON["comparison_groups"] = report.ByColumn(r.Standings), report.ByColumn(r.ComparedGroups)
	d.JSON["comparison_slices"] = report.ByColumn(r.Slices)
	return d.AddKeys(r.Answer)
}

// compared finds one of a comparison's models.
func (r *page) compared(name string) influence.Spec {
	i := slices.IndexFunc(r.Answer.Models, func(model influence.Spec) bool { return model.Name == name })
	if i < 0 {
		return influence.Spec{Name: name, Family: "unknown"}
	}
	return r.Answer.Models[i]
}

// ranked gives each model's row over all phases, the most accurate first.
func (r *page) ranked() []Standing {
	return slices.DeleteFunc(slices.Clone(r.Standings), func(row Standing) bool { return row.Phase != "all" })
}

// ofFamily finds the most accurate model of a family.
func (r *page) ofFamily(family string) (row Standing, found bool) {
	rows := r.ranked()
	i := slices.IndexFunc(rows, func(row Standing) bool { return row.Family == family })
	if i < 0 {
		return row, false
	}
	return rows[i], true
}

func (r *page) finding() string {
	c, rows := r.Answer, r.ranked()
	if len(rows) == 0 {
		return "The table comparison has no rows."
	}
	best := rows[0]
	finding := r.Leader(r.compared(best.Name), c.Target, best.Accuracy, len(rows), c.Subject(r.Document))
	if best.Name != c.Baseline {
		finding += r.Lead(best.Gain, c.Baseline, best.Games)
	}
	return finding
}

// details gives the floor and the ceiling, if they took part.
func (r *page) details() (lines []string) {
	if rows := r.ranked(); len(rows) > 0 {
		lines = report.AtEndOfThoseTried(r.compared(rows[0].Name), r.Answer.Models)
	}
	for _, end := range []struct{ family, words string }{
		{"nearest", "The floor, which gives each point to the nearest stone,"}, {"katago", "The ceiling, KataGo,"},
	} {
		if row, found := r.ofFamily(end.family); found {
			lines = append(lines, fmt.Sprintf("%s has an accuracy of %.2f%%.", end.words, 100*row.Accuracy.Accuracy.Value))
		}
	}
	return lines
}

// gainCells gives a model's gain and its interval.
func (r *page) gainCells(name string, g folder.Gain, games int64) []string {
	if name == r.Answer.Baseline {
		return []string{"baseline", ""}
	}
	return []string{report.Number(g.Gain, 100, "%+.2f"), report.Span(g.Low, g.High, 100, "%.2f", games)}
}

// rankingGrid ranks the models in one phase.
func (r *page) rankingGrid(phase string) report.Grid {
	grid := report.Grid{Labels: 1, Brief: 7, Header: []string{
		"model", "accuracy", "gain", "95% interval", "Brier", "log loss", "calibration", "coverage", "precision", "at 25%", "at 50%",
	}}
	unwanted := func(row Standing) bool { return row.Phase != phase || row.Games == 0 }
	rows := slices.DeleteFunc(slices.Clone(r.Standings), unwanted)
	slices.SortStableFunc(rows, func(a, b Standing) int {
		return cmp.Compare(b.Accuracy.Accuracy.Value, a.Accuracy.Accuracy.Value)
	})
	percent := func(value table.Null[float64]) string { return report.Number(value, 100, "%.2f") }
	moves := strings.ToUpper(r.Moves[:1]) + r.Moves[1:]
	if phase != "all" {
		moves += " of the " + phase
	}
	for _, row := range rows {
		grid.Title = fmt.Sprintf("%s, over %s of %s%s: shares in %%, and gains in percentage points", moves,
			text.Plural(row.Positions, "position"), text.Plural(row.Games, "game"), r.Filtered())
		gain := r.gainCells(row.Name, row.Gain, row.Games)
		grid.Rows = append(grid.Rows, []string{
			r.Called(row.Name), percent(row.Accuracy.Accuracy), gain[0], gain[1],
			report.Number(row.Brier, 1, "%.4f"), report.Number(row.LogLoss, 1, "%.4f"), percent(row.CalibrationError),
			percent(row.Coverage), percent(row.Precision), percent(row.PrecisionAt25), percent(row.PrecisionAt50),
		})
	}
	return grid
}

func (r *page) comparedGroupsGrid() report.Grid {
	grid := report.Grid{Labels: 2, Header: []string{
		"group", "model", "games", "accuracy", "gain", "95% interval", "difference", "95% interval",
	}}
	grid.Title = "Each group's accuracy in %, its gain in percentage points, " +
		"and its difference from the reference's over the moves that both have"
	for _, row := range r.ComparedGroups {
		cells := []string{
			r.groups.Label(row.GroupColumns), r.Called(row.Name), text.Thousands(row.Games), report.Number(row.Accuracy, 100, "%.2f"),
		}
		if cells = append(cells, r.gainCells(row.Name, row.Gain, row.Games)...); row.Name == r.Answer.Baseline {
			cells = append(cells, "", "")
		} else {
			cells = append(cells, r.groups.DifferenceCells(row.GroupColumns, row.GroupDifference, 100, "%.2f")...)
		}
		grid.Rows = append(grid.Rows, cells)
	}
	return grid
}
