package tune

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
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
	TunedSlices []TunedSlice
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
	r.TunedSlices = report.Rows(d, f, TunedSlices)
	r.completeTraining()
	r.dropThinIntervals()
	r.groups = study.NewGroupPage(r.Grouping, r.TunedGroups)
	r.knowModels()

	d.Question = r.tuningQuestion()
	r.AddTo(d, fmt.Sprintf(" (%s for the search, %s held out)", text.Thousands(r.TrainGames), text.Thousands(r.HeldOutGames)))
	d.Finding, d.Details = r.tuningFinding(), r.tuningDetails()
	d.Grids = []report.Grid{r.tunedGroupsGrid(), r.tunedSlicesGrid(), r.sensitivityGrid()}
	d.FurtherGrids = []report.Grid{r.kernelGrid()}
	if len(r.Sensitivity) == 0 && r.Parameters() != nil {
		d.Hints = append(d.Hints, "To see how the answer depends on the objective, the radius, the era and so on, "+
			"tune again with `--sensitivity-games 5000`.")
	}
	d.AddFigures(r.tuningFigures()...)
	if r.Family != job.PythonFamily {
		d.Files = append(d.Files, report.File{Label: "Winning config", Name: folder.WinnerFile})
	}
	d.Studied = []influence.Spec{r.Winner}
	for _, rival := range r.Rivals {
		d.Studied = append(d.Studied, rival.Model)
	}
	d.Example = study.FirstGames(f, CurveGames, func(row CurveGame) int64 { return row.GameID })
	d.JSON["groups"], d.JSON["slices"] = report.ByColumn(r.TunedGroups), report.ByColumn(r.TunedSlices)
	return d.AddKeys(r.Answer)
}

// completeTraining lets the winner say what it was tuned on, also in an earlier format, and wherever the folder is now.
func (r *page) completeTraining() {
	if r.Winner.TrainedOn == nil {
		r.Winner.TrainedOn = configs.EarlierTraining(r.Config, r.Answer.Board, r.HeldOutGames)
	}
	if r.Winner.TrainedOn.Tuning != "" {
		r.Winner.TrainedOn.Tuning = r.Folder.Dir
	}
}

// rivalOf names the power law that a gain is measured from.
func (r *page) rivalOf(g Gain) string {
	if g.Radius == 0 {
		return fmt.Sprintf("exponent %.1f", g.Exponent)
	}
	return fmt.Sprintf("exponent %.1f at radius %g", g.Exponent, g.Radius)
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
	games, question := t.Subject(r.Document), fmt.Sprintf("by %s on %s %s", report.Plain(t.Objective), t.Target, r.Scope(fixed))
	if t.Parameter == "shape" {
		const sentence = "Along a row, the fitted weights are %s, on %s. That is the model %s, %s."
		return fmt.Sprintf(sentence, r.weightsInARow(), games, t.Model, question)
	}
	var values, region []string
	for _, name := range t.Parameters() {
		format, ends := valueFormat(name, t.Best[name], t.Intervals[name], t.Region[name]), t.Intervals[name]
		values = append(values, fmt.Sprintf("best %s is "+format, name, t.Best[name])+
			report.Interval(ends.end(0), ends.end(1), 1, format, int64(t.TrainGames)))
		region = append(region, fmt.Sprintf("%s "+format+" to "+format, name, t.Region[name][0], t.Region[name][1]))
	}
	good := "The region that is nearly as good spans " + strings.Join(region, " and ")
	if len(region) == 1 {
		good = "All of" + strings.TrimPrefix(region[0], t.Parameter) + " is nearly as good"
	}
	const sentence = "The %s, on %s. That is the model %s, %s. %s."
	return fmt.Sprintf(sentence, strings.Join(values, " and the "), games, r.Called(t.Model), question, good)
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
			report.Interval(e.Interval.end(0), e.Interval.end(1), scale, format, int64(t.HeldOutGames))
	}
	games := text.Plural(t.HeldOutGames, "held-out game")
	lines = append(lines, fmt.Sprintf("On %s, which the search did not see, %s is %s.",
		games, report.Plain(t.Objective), word(*t.HeldOut, scoreUnit)))
	for _, rival := range t.Rivals {
		kind := "power law"
		if rival.Model.Family == "exponential" {
			kind = "exponential decay"
		}
		lines = append(lines, fmt.Sprintf("The best %s, %s, has "+format+"%s. The shape's gain over it: %s.",
			kind, r.Called(rival.Model.Name), r.scoreScale()*rival.HeldOut.Value, scoreUnit, word(*rival.Gain, gainUnit)))
	}
	for _, gain := range t.Gains {
		lines = append(lines, fmt.Sprintf("Gain over %s: %s.", r.rivalOf(gain), word(gain.Measured, gainUnit)))
	}
	return lines
}
