package folder

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// The small tables that a run's last step writes.
var (
	Models      = declare[Model]("models", InEveryRun, 1)
	Summaries   = declare[Summary]("summary", InEveryRun, 1)
	Differences = declare[Difference]("differences", InEveryRun, 1)
	ByMoves     = declare[ByMove]("by_move", InEveryRun, 1)
	ByLines     = declare[ByLine]("by_line", InEveryRun, 1)
	ByClasses   = declare[ByClass]("by_class", InEveryRun, 1)
)

// Model is a row of models.
type Model struct {
	ModelID  int32               `column:"model_id"`
	Name     string              `column:"name"`
	Family   string              `column:"family"`
	Exponent table.Null[float64] `column:"exponent"`
	Radius   table.Null[float64] `column:"radius"`
	Edge     string              `column:"edge"`
	Walls    string              `column:"walls"`
	Params   string              `column:"params"`
}

// ModelRows describes resolved models.
func ModelRows(specs []influence.Spec) []Model {
	rows := make([]Model, len(specs))
	for i, spec := range specs {
		rows[i] = Model{
			ModelID: int32(i), Name: spec.Name, Family: spec.Family,
			Exponent: table.Maybe(spec.Exponent, spec.Takes("exponent")),
			Radius:   table.Maybe(spec.Radius, spec.Takes("radius")),
			Edge:     cmp.Or(spec.Edge, "none"), Walls: cmp.Or(spec.Walls, "none"), Params: spec.Params(),
		}
	}
	return rows
}

// Spec undoes ModelRows. For a family that this program lacks, it gives a Spec that does not resolve.
func (m Model) Spec() influence.Spec {
	var spec influence.Spec
	_ = json.Unmarshal([]byte(m.Params), &spec) // ModelRows wrote it.
	spec.Name, spec.Family, spec.Exponent, spec.Radius = m.Name, m.Family, m.Exponent.Value, m.Radius.Value
	if spec.Takes("edge") {
		spec.Edge = m.Edge
	}
	if spec.Takes("walls") {
		spec.Walls = m.Walls
	}
	return spec
}

// Baseline picks the model that others are compared with: the first power law
// with the article's exponent and neither fix, or else the first model.
func Baseline(models []Model) int {
	return max(0, slices.IndexFunc(models, func(m Model) bool {
		return m.Family == "power" && m.Exponent.Value == 2.4 && m.Edge == "none" && m.Walls == "none"
	}))
}

// Accuracy is pooled counts and their ratio.
type Accuracy struct {
	Judged   int64               `column:"judged"`
	Hits     int64               `column:"hits"`
	Misses   int64               `column:"misses"`
	Accuracy table.Null[float64] `column:"accuracy"`
}

// AccuracyOf gives a tally's columns.
func AccuracyOf(t score.Tally) Accuracy {
	return Accuracy{t.Judged, t.Hits, t.Misses, table.Number(t.Credit() / float64(t.Judged))}
}

// Subject says which games and model a summarising row is about.
type Subject struct {
	ModelID int32  `column:"model_id"`
	Board   string `column:"board"`
	Cohort  string `column:"cohort"`
}

// Summary is a row of summary.
type Summary struct {
	Subject
	Target string `column:"target"`
	Phase  string `column:"phase"`
	Games  int64  `column:"games"`
	Accuracy
	Low  table.Null[float64] `column:"accuracy_low"`
	High table.Null[float64] `column:"accuracy_high"`
}

// Difference is a row of differences.
type Difference struct {
	Subject
	Target     string `column:"target"`
	Phase      string `column:"phase"`
	BaselineID int32  `column:"baseline_id"`
	Gain
}

// Gain is a paired difference and its 95% interval. Positive is better.
type Gain struct {
	Gain table.Null[float64] `column:"gain"`
	Low  table.Null[float64] `column:"gain_low"`
	High table.Null[float64] `column:"gain_high"`
}

// GainOf gives an estimate's columns, which are null without data.
func GainOf(e stats.Estimate) Gain {
	return Gain{table.Number(e.Value), table.Number(e.Low), table.Number(e.High)}
}

// ByMove is a row of by_move.
type ByMove struct {
	Subject
	FirstMove int32 `column:"first_move"`
	LastMove  int32 `column:"last_move"`
	Games     int64 `column:"games"`
	Accuracy
}

// ByLine is a row of by_line.
type ByLine struct {
	Subject
	Line int32 `column:"line"`
	Accuracy
}

// ByClass is a row of by_class.
type ByClass struct {
	ModelID      int32               `column:"model_id"`
	Board        string              `column:"board"`
	Phase        string              `column:"phase"`
	MoveClass    string              `column:"move_class"`
	Moves        int64               `column:"moves"`
	Points       int64               `column:"points"`
	MoveShare    float64             `column:"move_share"`
	PointShare   float64             `column:"point_share"`
	MatchedShare table.Null[float64] `column:"matched_share" since:"2"`
}
