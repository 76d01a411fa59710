package influence

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
)

func TestResolveNamesAModelAndIsIdempotent(t *testing.T) {
	for want, s := range map[string]Spec{
		"power-2.4-r13":                    {},
		"power-2-r4.5-mirror-block-fitted": Spec{}.With("exponent", 2).With("radius", 4.5).With("edge", "mirror").With("walls", "block").With("strength", "fitted"),
		"exponential-0.5-r13":              {Family: "exponential"},
		"bouzy-4-0":                        {Family: "bouzy"},
		"bouzy-5-21":                       Spec{Family: "bouzy"}.With("dilations", 5).With("erosions", 21),
		"nearest-r13":                      {Family: "nearest"},
		"first":                            {Family: "zobrist", Name: "first"},
	} {
		once := resolved(t, s)
		if got := once.Name; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if twice := resolved(t, once); !twice.Equal(once) {
			t.Errorf("%+v became %+v", once, twice)
		}
	}
}

func TestErrorsBeginWithTheKey(t *testing.T) {
	for key, specs := range map[string][]Spec{
		"family":    {{Family: "Power"}},
		"exponent":  {Spec{}.With("exponent", math.NaN()), Spec{}.With("exponent", -1), Spec{}.With("exponent", 17), Spec{Family: "exponential"}.With("exponent", 2)},
		"base":      {Spec{Family: "exponential"}.With("base", 1), Spec{}.With("base", 0.5)},
		"radius":    {Spec{}.With("radius", math.Inf(1)), Spec{}.With("radius", 0.5), Spec{Family: "zobrist"}.With("radius", 4)},
		"edge":      {Spec{}.With("edge", "wrap"), Spec{Family: "nearest"}.With("edge", "none")},
		"walls":     {Spec{}.With("walls", "yes")},
		"strength":  {Spec{}.With("strength", "on")},
		"dilations": {Spec{Family: "bouzy"}.With("dilations", -1)},
		"erosions":  {Spec{Family: "bouzy"}.With("erosions", 501)},
	} {
		for _, s := range specs {
			if _, err := New(s); err == nil || !strings.HasPrefix(err.Error(), key+" ") {
				t.Errorf("%+v gives %v, want an error about %s", s, err, key)
			}
		}
	}
}

func TestTakes(t *testing.T) {
	if !(Spec{}).Takes("walls") || (Spec{Family: "bouzy"}).Takes("radius") || (Spec{Family: "unknown"}).Takes("radius") {
		t.Error("power takes walls, and neither bouzy nor an unknown family takes a radius")
	}
}

func TestRegisterRefusesAFaultyFamily(t *testing.T) {
	for want, family := range map[string]Family{
		"twice":            {Name: "power", New: New},
		"unknown key":      {Name: "new", Keys: []string{"reach"}, New: New},
		"must be from 1":   {Name: "new", Parameters: []Parameter{{Name: "a", Min: 1, Max: 2}}, New: New},
		"parameter's name": {Name: "new", Parameters: []Parameter{{Name: "a b"}}, New: New},
		"needs":            {Name: "new"},
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, want) {
					t.Errorf("got the panic %q, want %q", message, want)
				}
			}()
			Register(family)
		}()
	}
}

func init() {
	Register(Family{
		Name: "own", Keys: []string{"edge", "radius"}, New: func(Spec) (Model, error) { return nil, nil },
		Parameters: []Parameter{
			{Name: "Tilt", Default: 1, Min: -2, Max: 2}, {Name: "steps", Default: 3, Max: 9, Whole: true},
			{Name: "exponent", Default: 1.5, Max: 4},
		},
	})
}

func TestAFamilysOwnParameters(t *testing.T) {
	own := Spec{Family: "own"}
	for want, s := range map[string]Spec{
		"own-1-3-1.5-r13":     own,
		"own-0-3-0-r13":       own.With("Tilt", 0).With("exponent", 0),
		"own--1e-07-3-1.5-r4": own.With("radius", 4).With("Tilt", -1e-7),
	} {
		once := resolved(t, s)
		if got := once.Name; got != want || !resolved(t, once).Equal(once) {
			t.Errorf("got %s, want %s", got, want)
		}
		var again Spec
		if text, _ := json.Marshal(once); json.Unmarshal(text, &again) != nil || !resolved(t, again).Equal(once) {
			t.Errorf("%s came back as %+v", text, again)
		}
	}
	if a, b := own.With("steps", 1).With("Tilt", 2), own.With("Tilt", 2).With("steps", 1); !a.Equal(b) || a.Value("steps") != 1 {
		t.Errorf("%+v differs from %+v", a, b)
	}
	for want, s := range map[string]Spec{
		"Tilt must be from -2 to 2, not 3": own.With("Tilt", 3), "steps must be a whole number": own.With("steps", 1.5),
		"dilations must be a whole": Spec{Family: "bouzy"}.With("dilations", 1.5), "exponent must be above 0": Spec{}.With("exponent", 0),
		"which takes Tilt, steps, exponent, radius, edge": own.With("slant", 1),
	} {
		if _, err := s.Resolve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestComputeRefusesWhatIsNoPosition(t *testing.T) {
	model := modelOf(t, Spec{}.With("exponent", 1))
	if got := Compute(model, sizeOf(3, 1), []board.Color{1, 0, 0}); !slices.Equal(got, []float32{0, 1, 0.5}) {
		t.Errorf("got %v", got)
	}
	for _, stones := range [][]board.Color{{1, 0}, {1, 0, 2}} {
		if _, err := ComputeIn(t.Context(), model, sizeOf(3, 1), stones, Situation{}); err == nil {
			t.Errorf("%v is taken for a position", stones)
		}
	}
}
