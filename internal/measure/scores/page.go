package scores

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/stats"
)

// page has the small tables of the folder that holds the games.
type page struct {
	*report.Document
	Summary     []Summary
	Differences []Difference
	ByMove      []ByMove
	ByLine      []ByLine
	// Board and cohort are the largest pool of games, which the figures show.
	cohort    string
	poolGames int64
}

func addToPage(d *report.Document) {
	r := &page{Document: d, Summary: report.Rows(d, d.Games, Summaries)}
	r.choosePool()
	r.addJSON()
	r.ByMove, r.ByLine = report.Rows(d, d.Games, ByMoves), report.Rows(d, d.Games, ByLines)
	if d.Finding != "" { // A study has answered, and the run is beside the point.
		if d.OwnsGames() {
			d.FurtherGrids = append(d.FurtherGrids, r.accuracyGrids()...)
		}
		if d.FormatVersion == 1 { // Its tunings have no profiles of their own.
			d.AddFigures(r.byMove(), r.byLine())
		}
		return
	}
	r.Differences = report.Rows(d, d.Games, Differences)
	d.Question = "How well does influence predict final territory in these games of Go?"
	grids := r.accuracyGrids()
	main := min(len(grids), 1)
	d.Finding, d.Grids, d.FurtherGrids = r.runFinding(), grids[:main], grids[main:]
	if best, found := r.mostAccurate(); found {
		d.Details = append(r.otherPools(best), report.AtEndOfThoseTried(d.Model(best.ModelID), d.Models)...)
	}
	d.AddFigures(r.modelCurve(), r.byMove(), r.byLine(), r.modelRadii(), r.modelGains())
	r.addNotes()
	d.Example = func() (func(*folder.Game) bool, error) {
		return func(row *folder.Game) bool {
			return row.MoveCount > 0 && (r.cohort == "" || row.Cohort == r.cohort && row.Size().String() == r.Board)
		}, nil
	}
}

// choosePool puts any counted games before those of another cohort.
func (r *page) choosePool() {
	studied := r.Board
	for _, row := range r.Summary {
		byCohort := cmp.Compare(folder.CopyRank(r.cohort), folder.CopyRank(row.Cohort))
		if (studied == "" || row.Board == studied) && cmp.Or(byCohort, cmp.Compare(row.Games, r.poolGames)) > 0 {
			r.Board, r.cohort, r.poolGames = row.Board, row.Cohort, row.Games
		}
	}
}

// addJSON says in each row if it is that of a study's source.
func (r *page) addJSON() {
	rows := report.ByColumn(r.Summary)
	for i, row := range rows {
		row["model"] = r.Model(r.Summary[i].ModelID).Name
		if !r.OwnsGames() {
			row["source_run"] = r.SourceRun
		}
	}
	r.JSON["summary"] = rows
}

func (r *page) addNotes() {
	if r.poolGames > 0 && r.poolGames < 3*stats.FewestGames {
		r.Notes = append(r.Notes, "Too few games were judged for intervals to be trusted.")
	}
	if r.Counts.JudgedByCohort[folder.PlayedOut] > 0 {
		r.Notes = append(r.Notes, "The ending of a played-out game is a guess, which makes its accuracies a little too low. "+
			"`seiryoku tune` and `seiryoku compare` pool the cohorts.")
	}
	hasLearnt := func(m influence.Spec) bool { return m.Fitted() && !r.Config.Filter.SkipFitted || m.TrainedOn != nil }
	if i := slices.IndexFunc(r.Models, hasLearnt); i >= 0 {
		r.Notes = slices.Insert(r.Notes, 0, "A run scores every game, and "+r.Models[i].Name+" may have learnt from some of these. "+
			"`seiryoku compare` leaves those out, and so gives a fair accuracy.")
	}
}

// mostAccurate is the best row of overall, if it has any.
func (r *page) mostAccurate() (best Summary, found bool) {
	rows := r.overall()
	if len(rows) == 0 {
		return best, false
	}
	return slices.MaxFunc(rows, func(a, b Summary) int {
		return cmp.Compare(a.Accuracy.Accuracy.Value, b.Accuracy.Accuracy.Value)
	}), true
}

func (r *page) runFinding() string {
	best, found := r.mostAccurate()
	if !found {
		return "No game has both moves and final ownership, so no accuracy could be measured."
	}
	model := r.Model(best.ModelID)
	finding := r.Leader(model, best.Target, best.Accuracy, len(r.Models), r.Subject(best.Games, best.Games, best.Board, best.Cohort))
	for _, d := range r.Differences {
		if d.Subject == best.Subject && d.Target == best.Target && d.Phase == best.Phase {
			finding += r.Lead(d.Gain, r.Model(d.BaselineID).Name, best.Games)
		}
	}
	return finding
}

// otherPools has a line with a model's accuracy on other boards and cohorts, if there are any.
func (r *page) otherPools(best Summary) []string {
	const mostPools = 4
	var others []string
	largestFirst := func(a, b Summary) int { return cmp.Compare(b.Games, a.Games) }
	for _, row := range slices.SortedStableFunc(slices.Values(r.Summary), largestFirst) {
		if row.ModelID == best.ModelID && row.Target == best.Target && row.Phase == best.Phase && !r.shown(row.Subject) {
			others = append(others, report.Number(row.Accuracy.Accuracy, 100, "%.2f%%")+" on "+gamesOf(row))
		}
	}
	if len(others) > mostPools {
		others = append(others[:mostPools], "and more in the report")
	} else if others == nil {
		return nil
	}
	return []string{"Its accuracy on other games, which are kept apart: " + strings.Join(others, ", ") + "."}
}

func gamesOf(row Summary) string {
	return text.Plural(row.Games, report.Plain(row.Cohort)+" "+row.Board+" game")
}

func (r *page) shown(group Subject) bool {
	return group.Board == r.Board && group.Cohort == r.cohort
}

// overall gives each model's accuracy on area over all moves, for the pool that is shown.
func (r *page) overall() []Summary {
	return slices.DeleteFunc(slices.Clone(r.Summary), func(row Summary) bool {
		return !r.shown(row.Subject) || row.Target != "area" || row.Phase != "all" || !row.Accuracy.Accuracy.Valid
	})
}

// accuracyGrids has a grid for each target, board size and cohort. The first is that of the headline.
func (r *page) accuracyGrids() (grids []report.Grid) {
	var summary, ofOtherPools []Summary
	for _, row := range r.Summary {
		if r.shown(row.Subject) {
			summary = append(summary, row)
		} else {
			ofOtherPools = append(ofOtherPools, row)
		}
	}
	summary = append(summary, ofOtherPools...)
	header := slices.Concat([]string{"model"}, score.Phases[:], []string{"all", "95% interval"})
	for _, target := range score.Targets {
		var cells []string
		for _, row := range summary {
			if row.Target != target {
				continue
			}
			cells = append(cells, report.Number(row.Accuracy.Accuracy, 100, "%.2f"))
			if row.Phase != "all" {
				continue
			}
			title := fmt.Sprintf("Accuracy on %s in %%, over %s%s", target, gamesOf(row), r.Filtered())
			i := slices.IndexFunc(grids, func(g report.Grid) bool { return g.Title == title })
			if i < 0 {
				i, grids = len(grids), append(grids, report.Grid{Title: title, Labels: 1, Header: header})
			}
			cells = append(cells, report.Span(row.Low, row.High, 100, "%.2f", row.Games))
			grids[i].Rows = append(grids[i].Rows, append([]string{r.Called(r.Model(row.ModelID).Name)}, cells...))
			cells = nil
		}
	}
	return grids
}
