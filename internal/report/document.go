// Package report presents a Document: as text, as a self-contained page, as figures for papers, and as JSON.
// It knows no measure and no study. Each of those fills in its own part of the document.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// listedRejects is the most rejected files that a page names.
const listedRejects = 50

// Document is all that is said about a complete folder. New starts it, and the folder's study and the measures add
// to it. It holds no markup, so Text, Write, Gist and JSON all give the same content.
type Document struct {
	Folder *folder.Folder
	folder.Manifest
	// Games is the folder with the games: Folder itself, or a study's source. It is nil if that is gone.
	Games *folder.Folder
	// Models are those that were scored after every move of the games, by model_id.
	Models  []influence.Spec
	Rejects []folder.Reject
	// Studied are a study's models, the winner first.
	Studied []influence.Spec
	// Recipe is a shell script that gives the same rows again.
	Recipe string

	// Board, Moves and Filters word what the answer is about.
	Board, Moves string
	Filters      []string
	// Question is what was asked, and Finding the answer in a sentence or two. Details follow it.
	Question, Finding string
	Details           []string
	// Warnings are reasons to distrust the answer, and Notes what else a reader must know before quoting it.
	Warnings, Notes []string
	// Hints say how to ask for more. They are for the page alone.
	Hints []string
	// Grids answer the question. FurtherGrids are for the page alone. Any may have no rows.
	Grids, FurtherGrids []Grid
	// Figures has the main one first.
	Figures  []Figure
	Sections []Section
	// Example gives a test for the games that the answer is about. The page steps through the first. It may be nil.
	Example func() (func(*folder.Game) bool, error)
	// Account adds up to every game of the inputs, in one line.
	Account string
	// Files are those that the terminal points to, besides the tables and the page.
	Files []File
	// JSON has the keys that --json prints.
	JSON map[string]any

	// damaged says that some of the games came from a damaged archive.
	damaged  bool
	formulas map[string]string
	failure  error
}

// Grid is a small table of text. Its first Labels columns are names, and the rest numbers.
type Grid struct {
	Title  string
	Labels int
	// Brief, if not 0, is the number of columns that a terminal shows.
	Brief  int
	Header []string
	Rows   [][]string
}

// Section is a part of the page with a heading of its own. It is left out if it has nothing but its Note.
type Section struct {
	Name, Title, Note string
	// Figures names those of the document's that are shown here.
	Figures []string
	Grids   []Grid
	Rows    []Boards
}

// Boards is a row of a Section.
type Boards struct {
	Caption string
	Boards  []draw.Board
}

// File is a file in the folder.
type File struct{ Label, Name string }

// New starts the document of a folder whose tables are all written, with what holds for any kind of job.
func New(f *folder.Folder) (*Document, error) {
	games, err := input.SourceOf(f)
	if err != nil {
		return nil, err
	}
	m := f.Manifest
	d := &Document{
		Folder: f, Manifest: m, Games: games, Moves: "all moves",
		Filters:  slices.Concat(m.Inputs.Filters, job.DescribeFilters(m.Config.Filter, m.Selection.Listed)),
		JSON:     map[string]any{"out": f.Dir, "counts": m.Counts},
		formulas: map[string]string{},
	}
	if !d.OwnsGames() {
		d.JSON["source_run"] = m.SourceRun
	}
	for _, row := range Rows(d, games, folder.Models) {
		d.Models = append(d.Models, row.Spec())
	}
	d.Know(d.Models...)
	d.Account = d.runAccount()
	if m.OwnershipSeed != nil {
		d.JSON["ownership_seed"] = *m.OwnershipSeed
	}
	damaged, err := input.Damaged(games, m.Counts)
	d.damaged = len(damaged) > 0
	return d, cmp.Or(err, d.failure, d.readRejects())
}

func (d *Document) readRejects() error {
	if d.Games == nil {
		return nil
	}
	return folder.Scan(d.Games, folder.Rejects, func(rows []folder.Reject) error {
		d.Rejects = append(d.Rejects, rows[:min(len(rows), listedRejects-len(d.Rejects))]...)
		if len(d.Rejects) == listedRejects {
			return table.ErrStop
		}
		return nil
	})
}

// Rows reads a small table whole. It gives none for a nil folder, or on an error, which Finish reports.
func Rows[Row any](d *Document, f *folder.Folder, t folder.Table[Row]) (rows []Row) {
	if f != nil && d.failure == nil {
		rows, d.failure = folder.ReadAll(f, t)
	}
	return rows
}

// Finish is called once everyone has added to the document.
func (d *Document) Finish() error {
	d.JSON["finding"] = d.Finding
	return d.failure
}

// OwnsGames is false for a study of a stored run, which has its own report.
func (d *Document) OwnsGames() bool { return d.SourceRun == "" }

// Model finds one of Models.
func (d *Document) Model(id int32) influence.Spec {
	if id < 0 || int(id) >= len(d.Models) {
		return influence.Spec{Name: fmt.Sprint("model ", id), Family: "unknown"}
	}
	return d.Models[id]
}

// Baseline is the one of Models that the others are compared with.
func (d *Document) Baseline() influence.Spec { return d.Model(int32(influence.Baseline(d.Models))) }

// Know lets Called and the figures give the formulas of some models. It replaces others of the same names.
func (d *Document) Know(models ...influence.Spec) {
	for _, model := range models {
		d.formulas[model.Name] = formulaOf(model)
	}
}

// formulaOf is what a reader sees after a model's name, such as " (1/d^2.4)".
func formulaOf(model influence.Spec) string {
	if formula := model.Formula(); formula != "" {
		return " (" + formula + ")"
	}
	return ""
}

// Called gives a model's name with its formula.
func (d *Document) Called(name string) string { return name + d.formulas[name] }

// AddFigures adds those that have a drawing, and gives their names.
func (d *Document) AddFigures(figures ...Figure) (names []string) {
	for _, f := range figures {
		if c, isChart := f.Drawing.(*Chart); isChart {
			c.formulas = d.formulas
		}
		if f.Drawing != nil {
			d.Figures, names = append(d.Figures, f), append(names, f.Name)
		}
	}
	return names
}

// AddKeys adds the keys of a struct to JSON.
func (d *Document) AddKeys(value any) error {
	var keys map[string]json.RawMessage
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &keys)
	}
	for key, value := range keys {
		d.JSON[key] = value
	}
	return err
}

// ByColumn gives a table's rows for JSON.
func ByColumn[Row any](rows []Row) []map[string]any {
	list := []map[string]any{}
	for _, row := range rows {
		list = append(list, table.ByColumn(row))
	}
	return list
}
