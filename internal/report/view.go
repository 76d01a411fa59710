package report

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// View is how the folders of one kind of job are shown. load, furtherGrids, json and caveat are optional.
type View struct {
	// load reads the tables that are not those of every run.
	load                func(*Results, *folder.Folder) error
	question, finding   func(*Results) string
	details             func(*Results) []string
	grids, furtherGrids func(*Results) []Grid
	figures             func(*Results) []figure
	// json gives what --json prints, from the part that all kinds share.
	json func(*Results, commonJSON) any
	// caveat holds for every folder of the kind.
	caveat string
}

// The views of the kinds of job.
var (
	OfRun = &View{
		question: (*Results).runQuestion, finding: (*Results).runFinding, details: (*Results).runDetails,
		grids: (*Results).runGrids, figures: (*Results).runFigures,
	}
	// OfDemo keeps the terminal short, and says where the demo's games come from.
	OfDemo = &View{
		question: OfRun.question, finding: OfRun.finding, details: OfRun.details,
		grids: (*Results).demoGrids, furtherGrids: (*Results).classGrids, figures: OfRun.figures,
		caveat: "The demo's games are engine-played: KataGo played against itself. " +
			"They show the tool, not professional play.",
	}
	OfTuning = &View{
		load:     (*Results).loadTuning,
		question: (*Results).tuningQuestion, finding: (*Results).tuningFinding, details: (*Results).tuningDetails,
		grids: (*Results).tuningGrids, furtherGrids: (*Results).runGrids, figures: (*Results).tuningFigures,
		json: (*Results).tuningJSON,
	}
	OfComparison = &View{
		load:     (*Results).loadComparison,
		question: (*Results).leagueQuestion, finding: (*Results).leagueFinding, details: (*Results).leagueDetails,
		grids: (*Results).leagueGrids, furtherGrids: (*Results).phaseGrids, figures: (*Results).leagueFigures,
		json: (*Results).comparisonJSON,
	}
)

// Question is what was asked, in plain words.
func (r *Results) Question() string {
	question := r.view.question(r)
	if s := r.Study(); s != nil && s.Grouping != nil {
		question += " Is the answer the same in each group of games?"
	}
	return question
}

// Finding is the result in a sentence or two. It names the games and the moves that it is about.
func (r *Results) Finding() string { return r.view.finding(r) }

// Details follow the finding.
func (r *Results) Details() []string { return r.view.details(r) }

// Grids gives the tables that answer the folder's question. Some may have no rows.
func (r *Results) Grids() []Grid { return r.view.grids(r) }

// FurtherGrids are for the page alone.
func (r *Results) FurtherGrids() []Grid {
	if r.view.furtherGrids == nil {
		return nil
	}
	return r.view.furtherGrids(r)
}

// figures lists those that the folder has data for, the main one first.
func (r *Results) figures() []figure {
	list := r.view.figures(r)
	if len(r.OutlookByMove) > 0 {
		list = append(list, r.outlookFigures()...)
	}
	for _, f := range list {
		if c, isChart := f.drawing.(*chart); isChart {
			c.formulas = r.formulas
		}
	}
	return slices.DeleteFunc(list, func(f figure) bool { return f.drawing == nil })
}
