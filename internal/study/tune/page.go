package tune

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// page has a tuning's answer and its small tables.
type page struct {
	*report.Document
	*Answer
	Curve       []Curve
	Sensitivity []Sensitivity
	Calibration []Calibration
	Kernel      []Kernel
	Profiles    []study.ProfileRow
	TunedGroups []TunedGroup
	groups      study.GroupPage
}

func addToPage(d *report.Document, answer json.RawMessage) error {
	r, f := &page{Document: d}, d.Folder
	if err := json.Unmarshal(answer, &r.Answer); err != nil {
		return err
	}
	r.Curve, r.Sensitivity = report.Rows(d, f, Curves), report.Rows(d, f, Sensitivities)
	r.Calibration, r.Kernel = report.Rows(d, f, Calibrations), report.Rows(d, f, Kernels)
	r.Profiles, r.TunedGroups = report.Rows(d, f, study.Profiles), report.Rows(d, f, TunedGroups)
	if d.FormatVersion == 1 {
		r.completeFormat1()
	}
	r.groups = study.NewGroupPage(r.Grouping, r.TunedGroups)
	r.knowModels()

	d.Question = r.tuningQuestion()
	r.AddTo(d, fmt.Sprintf(" (%s for the search, %s held out)", text.Thousands(r.TrainGames), text.Thousands(r.HeldOutGames)))
	d.Finding, d.Details = r.tuningFinding(), r.tuningDetails()
	d.Grids = []report.Grid{r.kernelGrid(), r.sensitivityGrid(), r.tunedGroupsGrid()}
	d.AddFigures(r.tuningFigures()...)
	d.Files = append(d.Files, report.File{Label: "Winning config", Name: folder.WinnerFile})
	d.Example.Models = []influence.Spec{r.Winner}
	d.Example.Takes = study.FirstGames(f, CurveGames, func(row CurveGame) int64 { return row.GameID })
	d.JSON["groups"] = report.ByColumn(r.TunedGroups)
	return d.AddKeys(r.Answer)
}

func (r *page) knowModels() {
	for _, row := range r.Curve {
		if strings.HasPrefix(row.Model, "power-") { // The power laws that a winner is compared with have default names.
			r.Know(influence.Spec{Name: row.Model}.With("exponent", row.Exponent.Value))
		}
	}
	r.Know(r.Winner)
	for _, rival := range r.Rivals {
		r.Know(rival.Model)
	}
}

func (r *page) tuningQuestion() string {
	if r.Parameter == "shape" {
		return "How should influence fall with distance, to predict final territory in these games of Go?"
	}
	return "With which " + strings.Join(r.Parameters(), " and ") +
		" does influence best predict final territory in these games of Go?"
}

func (r *page) tuningFinding() string {
	t := r.Answer
	fixed := t.Winner
	if slices.Contains(t.Parameters(), "radius") {
		fixed = fixed.Without("radius")
	} else if t.Parameter == "shape" && len(t.Rivals) > 0 { // The rivals have the shape's reach.
		fixed = t.Rivals[0].Model
	}
	question := fmt.Sprintf("by %s on %s over %s on %s %s", t.Objective, t.Target, text.Plural(t.Games, "game"), t.Board,
		r.Scope(fixed))
	if t.Parameter == "shape" {
		const sentence = "Along a row, the fitted weights are %s, %s. That is the model %s."
		return fmt.Sprintf(sentence, r.weightsInARow(), question, t.Model)
	}
	var values, region []string
	for _, name := range t.Parameters() {
		format, ends := valueFormat(name, t.Best[name], t.Intervals[name], t.Region[name]), t.Intervals[name]
		values = append(values, fmt.Sprintf("best %s is "+format, name, t.Best[name])+
			report.Interval(format, ends[0], ends[1], int64(t.TrainGames)))
		region = append(region, fmt.Sprintf("%s "+format+" to "+format, name, t.Region[name][0], t.Region[name][1]))
	}
	good := "The region that is nearly as good spans " + strings.Join(region, " and ")
	if len(region) == 1 {
		good = "All of" + strings.TrimPrefix(region[0], t.Parameter) + " is nearly as good"
	}
	const sentence = "The %s, %s. That is the model %s. %s."
	return fmt.Sprintf(sentence, strings.Join(values, " and the "), question, r.Called(t.Model), good)
}

// valueFormat has two decimals for an exponent or a base, unless the values have more.
func valueFormat(name string, best float64, intervals ...Interval) string {
	finer := func(value float64) bool { return len(fmt.Sprint(value)) > len(fmt.Sprintf("%.2f", value)) }
	if name != "exponent" && name != "base" || slices.ContainsFunc(append(slices.Concat(intervals...), best), finer) {
		return "%g"
	}
	return "%.2f"
}

func (r *page) weightsInARow() string {
	const shown = 6
	var weights []string
	for _, row := range r.Kernel {
		if row.DY == 0 && row.DX <= shown {
			weights = append(weights, fmt.Sprintf("%.2g", row.Weight))
		}
	}
	return strings.Join(weights, ", ")
}

// scoreScale turns the objective into percentage points if it is accuracy.
func (r *page) scoreScale() float64 {
	if r.Objective != "accuracy" {
		return 1
	}
	return 100
}

// tuningDetails gives the scores on the games that the search did not see.
func (r *page) tuningDetails() (lines []string) {
	t := r.Answer
	if t.HeldOut == nil {
		return nil
	}
	format, scoreUnit, gainUnit := "%.5f", "", ""
	if t.Objective == "accuracy" {
		format, scoreUnit, gainUnit = "%.2f", "%", " percentage points"
	}
	word := func(e Measured, unit string) string {
		scale := r.scoreScale()
		return fmt.Sprintf(format+"%s", scale*e.Value, unit) +
			report.Interval(format, scale*e.Interval[0], scale*e.Interval[1], int64(t.HeldOutGames))
	}
	games := text.Plural(t.HeldOutGames, "held-out game")
	lines = append(lines, fmt.Sprintf("On %s, which the search did not see, %s is %s.",
		games, t.Objective, word(*t.HeldOut, scoreUnit)))
	for _, rival := range t.Rivals {
		kind := "power law"
		if rival.Model.Family == "exponential" {
			kind = "exponential decay"
		}
		lines = append(lines, fmt.Sprintf("The best %s, %s, has "+format+"%s. The shape's gain over it: %s.",
			kind, r.Called(rival.Model.Name), r.scoreScale()*rival.HeldOut.Value, scoreUnit, word(*rival.Gain, gainUnit)))
	}
	for _, gain := range t.Gains {
		lines = append(lines, fmt.Sprintf("Gain over exponent %.1f: %s.", gain.Exponent, word(gain.Measured, gainUnit)))
	}
	return lines
}
