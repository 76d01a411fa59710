package folder

import (
	"cmp"
	"encoding/json"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Models describes the models that a run scores after every move.
var Models = Declare[Model]("models", 1)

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
		others := spec.Without("exponent", "radius", "edge", "walls")
		params := others.Table()
		delete(params, "name")
		delete(params, "family")
		rows[i] = Model{
			ModelID: int32(i), Name: spec.Name, Family: spec.Family,
			Exponent: table.Maybe(spec.Value("exponent"), spec.Takes("exponent")),
			Radius:   table.Maybe(spec.Value("radius"), spec.Takes("radius")),
			Edge:     cmp.Or(spec.Text("edge"), "none"), Walls: cmp.Or(spec.Text("walls"), "none"),
			Params: string(toJSON(params)),
		}
	}
	return rows
}

// Spec undoes ModelRows. For a family that this program lacks, it gives a Spec that does not resolve.
func (m Model) Spec() (spec influence.Spec) {
	_ = json.Unmarshal([]byte(m.Params), &spec) // ModelRows wrote it.
	spec.Name, spec.Family = m.Name, m.Family
	columns := map[string]any{"exponent": m.Exponent.Value, "radius": m.Radius.Value, "edge": m.Edge, "walls": m.Walls}
	for name, value := range columns {
		if spec.Takes(name) {
			spec = spec.With(name, value)
		}
	}
	return spec
}
