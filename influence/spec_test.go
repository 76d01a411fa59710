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
	for s, want := range map[Spec]string{
		{}: `power-2.4-r13 {"strength":"none"}`,
		{Exponent: 2, Radius: 4.5, Edge: "mirror", Walls: "block", Strength: "fitted"}: `power-2-r4.5-mirror-block-fitted {"strength":"fitted"}`,
		{Family: "exponential"}:                       `exponential-0.5-r13 {"base":0.5,"strength":"none"}`,
		{Family: "bouzy"}:                             `bouzy-4-0 {"dilations":4,"erosions":0}`,
		{Family: "bouzy", Dilations: 5, Erosions: 21}: `bouzy-5-21 {"dilations":5,"erosions":21}`,
		{Family: "nearest"}:                           `nearest-r13 {}`,
		{Family: "zobrist", Name: "first"}:            `first {}`,
	} {
		once := resolved(t, s)
		if got := once.Name + " " + once.Params(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if twice := resolved(t, once); twice != once {
			t.Errorf("%+v became %+v", once, twice)
		}
	}
}

func TestErrorsBeginWithTheKey(t *testing.T) {
	for key, specs := range map[string][]Spec{
		"family":    {{Family: "Power"}},
		"exponent":  {{Exponent: math.NaN()}, {Exponent: -1}, {Exponent: 17}, {Family: "exponential", Exponent: 2}},
		"base":      {{Family: "exponential", Base: 1}, {Base: 0.5}},
		"radius":    {{Radius: math.Inf(1)}, {Radius: 0.5}, {Family: "zobrist", Radius: 4}},
		"edge":      {{Edge: "wrap"}, {Family: "nearest", Edge: "none"}},
		"walls":     {{Walls: "yes"}},
		"strength":  {{Strength: "on"}},
		"dilations": {{Family: "bouzy", Dilations: -1}},
		"erosions":  {{Family: "bouzy", Erosions: 501}},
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
	for s, want := range map[Spec]string{
		own:                                     `own-1-3-1.5-r13 {"Tilt":1,"steps":3}`,
		own.With("Tilt", 0).With("exponent", 0): `own-0-3-0-r13 {"Tilt":0,"steps":3}`,
		own.With("radius", 4).With("Tilt", -1e-7): `own--1e-07-3-1.5-r4 {"Tilt":-1e-7,"steps":3}`,
	} {
		once := resolved(t, s)
		if got := once.Name + " " + once.Params(); got != want || resolved(t, once) != once {
			t.Errorf("got %s, want %s", got, want)
		}
		var again Spec
		if text, _ := json.Marshal(once); json.Unmarshal(text, &again) != nil || resolved(t, again) != once {
			t.Errorf("%s came back as %+v", text, again)
		}
	}
	if a, b := own.With("steps", 1).With("Tilt", 2), own.With("Tilt", 2).With("steps", 1); a != b || a.Value("steps") != 1 {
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
	model := modelOf(t, Spec{Exponent: 1})
	if got := Compute(model, sizeOf(3, 1), []board.Color{1, 0, 0}); !slices.Equal(got, []float32{0, 1, 0.5}) {
		t.Errorf("got %v", got)
	}
	for _, stones := range [][]board.Color{{1, 0}, {1, 0, 2}} {
		if _, err := ComputeIn(t.Context(), model, sizeOf(3, 1), stones, Situation{}); err == nil {
			t.Errorf("%v is taken for a position", stones)
		}
	}
}
