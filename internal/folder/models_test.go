package folder

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/influence"
)

func TestARowOfModelsGivesItsSpecAgain(t *testing.T) {
	for params, spec := range map[string]influence.Spec{
		`{"strength":"fitted"}`:          influence.Spec{}.With("radius", 4.5).With("edge", "mirror").With("strength", "fitted"),
		`{"base":0.5,"strength":"none"}`: {Family: "exponential"},
		`{"dilations":4,"erosions":0}`:   {Family: "bouzy"},
		`{}`:                             {Family: "zobrist", Name: "first"},
	} {
		spec, _ = spec.Resolve()
		if row := ModelRows([]influence.Spec{spec})[0]; row.Params != params || !row.Spec().Equal(spec) {
			t.Errorf("%+v became %+v", spec, row)
		}
	}
}
