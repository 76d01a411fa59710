// Package report presents a run: as a self-contained page, as figures for papers, and as text.
// It reads nothing but the run's manifest and tables.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// listedRejects is the most rejected files that a page names.
const listedRejects = 50

// Results holds a run's small tables.
type Results struct {
	Dir    string
	Folder *folder.Folder
	folder.Manifest
	Models         []folder.Model
	Summary        []folder.Summary
	Differences    []folder.Difference
	ByMove         []folder.ByMove
	ByLine         []folder.ByLine
	ByClass        []folder.ByClass
	OutlookByMove  []folder.OutlookByMove
	Styles         []folder.Style
	Rejects        []folder.Reject
	Curve          []folder.Curve
	Sensitivity    []folder.Sensitivity
	Calibration    []folder.Calibration
	Kernel         []folder.Kernel
	Profiles       []folder.Profile
	League         []folder.Standing
	Coverage       []folder.Coverage
	Worst          []folder.WorstPosition
	TunedGroups    []folder.TunedGroup
	ComparedGroups []folder.ComparisonGroup

	view     *View
	formulas map[string]string
	// games is the folder with the games, and nil if a tuning's source run is gone.
	games *folder.Folder
	// board and cohort are the largest pool of games, which the figures show.
	board, cohort string
	poolGames     int64
}

// Load reads the results of a folder whose tables are all written. A study that read no game is shown as a run.
func Load(f *folder.Folder, view *View) (*Results, error) {
	games, err := input.SourceOf(f)
	if err != nil {
		return nil, err
	}
	if view.load != nil && f.Manifest.Study() == nil {
		view = OfRun
	}
	r := &Results{Dir: f.Dir, Manifest: f.Manifest, Folder: f, view: view, games: games}
	if r.games != nil {
		err = r.loadRun(r.games)
	}
	if err == nil && view.load != nil {
		err = view.load(r, f)
	}
	r.formulas = r.findFormulas()
	return r, err
}

func (r *Results) loadTuning(f *folder.Folder) (err error) {
	r.Curve, r.Sensitivity = read(f, folder.Curves, &err), read(f, folder.Sensitivities, &err)
	r.Calibration, r.Kernel = read(f, folder.Calibrations, &err), read(f, folder.Kernels, &err)
	r.Profiles, r.TunedGroups = read(f, folder.Profiles, &err), read(f, folder.TunedGroups, &err)
	folder.CompleteTuningRows(r.FormatVersion, r.Tuning, r.Curve, r.Sensitivity)
	return err
}

func (r *Results) loadComparison(f *folder.Folder) (err error) {
	r.League, r.Coverage = read(f, folder.Standings, &err), read(f, folder.Coverages, &err)
	r.Profiles, r.Worst = read(f, folder.Profiles, &err), read(f, folder.WorstPositions, &err)
	r.ComparedGroups = read(f, folder.ComparisonGroups, &err)
	return err
}

func (r *Results) loadRun(f *folder.Folder) error {
	err := folder.Scan(f, folder.Rejects, func(rows []folder.Reject) error {
		r.Rejects = append(r.Rejects, rows[:min(len(rows), listedRejects-len(r.Rejects))]...)
		if len(r.Rejects) == listedRejects {
			return table.ErrStop
		}
		return nil
	})
	r.Models, r.Summary = read(f, folder.Models, &err), read(f, folder.Summaries, &err)
	r.ByMove, r.ByLine = read(f, folder.ByMoves, &err), read(f, folder.ByLines, &err)
	if r.SourceRun == "" { // The source of a study has its own report.
		r.Differences, r.ByClass = read(f, folder.Differences, &err), read(f, folder.ByClasses, &err)
	}
	if r.SourceRun == "" && r.Config.Outlook {
		r.OutlookByMove, r.Styles = read(f, folder.OutlookByMoves, &err), read(f, folder.Styles, &err)
	}
	for _, row := range r.Summary {
		// Any counted games come before those of another cohort.
		byCohort := cmp.Compare(folder.CopyRank(r.cohort), folder.CopyRank(row.Cohort))
		if cmp.Or(byCohort, cmp.Compare(row.Games, r.poolGames)) > 0 && (r.Study() == nil || row.Board == r.Study().Board) {
			r.board, r.cohort, r.poolGames = row.Board, row.Cohort, row.Games
		}
	}
	if r.board == "" && len(r.ByClass) > 0 {
		r.board = r.ByClass[0].Board
	}
	return err
}

// read reads a table whole, unless an earlier read has failed.
func read[Row any](f *folder.Folder, t folder.Table[Row], failure *error) (rows []Row) {
	if *failure == nil {
		rows, *failure = folder.ReadAll(f, t)
	}
	return rows
}

func (r *Results) shown(group folder.Subject) bool {
	return group.Board == r.board && group.Cohort == r.cohort
}

// Model finds a row of models.
func (r *Results) Model(id int32) folder.Model {
	if id < 0 || int(id) >= len(r.Models) {
		return folder.Model{Name: fmt.Sprint("model ", id)}
	}
	return r.Models[id]
}

func (r *Results) baseline() folder.Model { return r.Model(int32(folder.Baseline(r.Models))) }

// overall gives each model's accuracy on area over all moves, for the pool that is shown.
func (r *Results) overall() []folder.Summary {
	return slices.DeleteFunc(slices.Clone(r.Summary), func(row folder.Summary) bool {
		return !r.shown(row.Subject) || row.Target != "area" || row.Phase != "all" || !row.Accuracy.Accuracy.Valid
	})
}
