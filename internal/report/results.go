// Package report presents a run: as a self-contained page, as figures for papers, and as text.
// It reads nothing but the run's manifest and tables.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/input/stored"
	"github.com/seiryoku-go/seiryoku/internal/store/earlier"
	"github.com/seiryoku-go/seiryoku/internal/store/runstore"
	"github.com/seiryoku-go/seiryoku/internal/store/schema"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// listedRejects is the most rejected files that a page names.
const listedRejects = 50

// Results holds a run's small tables.
type Results struct {
	Dir    string
	Folder *runstore.Folder
	runstore.Manifest
	Models         []schema.Model
	Summary        []schema.Summary
	Differences    []schema.Difference
	ByMove         []schema.ByMove
	ByLine         []schema.ByLine
	ByClass        []schema.ByClass
	OutlookByMove  []schema.OutlookByMove
	Styles         []schema.Style
	Rejects        []schema.Reject
	Curve          []schema.Curve
	Sensitivity    []schema.Sensitivity
	Calibration    []schema.Calibration
	Kernel         []schema.Kernel
	Profiles       []schema.Profile
	League         []schema.Standing
	Coverage       []schema.Coverage
	Worst          []schema.WorstPosition
	TunedGroups    []schema.TunedGroup
	ComparedGroups []schema.ComparisonGroup

	view     *View
	formulas map[string]string
	// games is the folder with the games, and nil if a tuning's source run is gone.
	games *runstore.Folder
	// board and cohort are the largest pool of games, which the figures show.
	board, cohort string
	poolGames     int64
}

// Load reads the results of a folder whose tables are all written. A study that read no game is shown as a run.
func Load(f *runstore.Folder, view *View) (*Results, error) {
	games, err := stored.Source(f)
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

func (r *Results) loadTuning(f *runstore.Folder) (err error) {
	r.Curve, r.Sensitivity = read(f, schema.Curves, &err), read(f, schema.Sensitivities, &err)
	r.Calibration, r.Kernel = read(f, schema.Calibrations, &err), read(f, schema.Kernels, &err)
	r.Profiles, r.TunedGroups = read(f, schema.Profiles, &err), read(f, schema.TunedGroups, &err)
	earlier.CompleteTuningRows(r.FormatVersion, r.Tuning, r.Curve, r.Sensitivity)
	return err
}

func (r *Results) loadComparison(f *runstore.Folder) (err error) {
	r.League, r.Coverage = read(f, schema.Standings, &err), read(f, schema.Coverages, &err)
	r.Profiles, r.Worst = read(f, schema.Profiles, &err), read(f, schema.WorstPositions, &err)
	r.ComparedGroups = read(f, schema.ComparisonGroups, &err)
	return err
}

func (r *Results) loadRun(f *runstore.Folder) error {
	err := runstore.Scan(f, schema.Rejects, func(rows []schema.Reject) error {
		r.Rejects = append(r.Rejects, rows[:min(len(rows), listedRejects-len(r.Rejects))]...)
		if len(r.Rejects) == listedRejects {
			return table.ErrStop
		}
		return nil
	})
	r.Models, r.Summary = read(f, schema.Models, &err), read(f, schema.Summaries, &err)
	r.ByMove, r.ByLine = read(f, schema.ByMoves, &err), read(f, schema.ByLines, &err)
	if r.SourceRun == "" { // The source of a study has its own report.
		r.Differences, r.ByClass = read(f, schema.Differences, &err), read(f, schema.ByClasses, &err)
	}
	if r.SourceRun == "" && r.Config.Outlook {
		r.OutlookByMove, r.Styles = read(f, schema.OutlookByMoves, &err), read(f, schema.Styles, &err)
	}
	for _, row := range r.Summary {
		// Any counted games come before those of another cohort.
		byCohort := cmp.Compare(schema.CopyRank(r.cohort), schema.CopyRank(row.Cohort))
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
func read[Row any](f *runstore.Folder, t schema.Table[Row], failure *error) (rows []Row) {
	if *failure == nil {
		rows, *failure = runstore.ReadAll(f, t)
	}
	return rows
}

func (r *Results) shown(group schema.Subject) bool {
	return group.Board == r.board && group.Cohort == r.cohort
}

// Model finds a row of models.
func (r *Results) Model(id int32) schema.Model {
	if id < 0 || int(id) >= len(r.Models) {
		return schema.Model{Name: fmt.Sprint("model ", id)}
	}
	return r.Models[id]
}

func (r *Results) baseline() schema.Model { return r.Model(int32(schema.Baseline(r.Models))) }

// overall gives each model's accuracy on area over all moves, for the pool that is shown.
func (r *Results) overall() []schema.Summary {
	return slices.DeleteFunc(slices.Clone(r.Summary), func(row schema.Summary) bool {
		return !r.shown(row.Subject) || row.Target != "area" || row.Phase != "all" || !row.Accuracy.Accuracy.Valid
	})
}
