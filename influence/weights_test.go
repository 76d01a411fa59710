package influence

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// uneven has a gap, a negative weight and an offset that is not in its usual form.
var uneven = []Weight{{1, 0, 1}, {1, 1, 0.2}, {0, -2, 0.7}, {3, 1, -0.35}, {6, 6, 0.0625}}

var everyKernel = []Spec{
	Spec{Family: "kernel"}.With("weights", uneven),
	Spec{Family: "kernel"}.With("edge", "mirror").With("weights", uneven),
	Spec{Family: "kernel"}.With("walls", "block").With("weights", uneven),
	Spec{Family: "kernel"}.With("walls", "block").With("edge", "mirror").With("weights", uneven),
	Spec{Family: "kernel"}.With("weights", []Weight{{1, 0, -math.Pi}, {2, 1, 1e-3 / 3}, {30, 0, 5}}),
}

func TestKernelsAgreeWithFloat64(t *testing.T) {
	gametest.Slow(t)
	forEach(t, everyKernel, func(t *testing.T, s Spec, model Model) {
		for _, size := range testSizes {
			for _, stones := range randomPositions(5, size)[1:3] {
				checkAgainstBruteForce(t, s, model, size, stones)
			}
		}
	})
}

func TestAKernelOfAPowerLawGivesItsMap(t *testing.T) {
	size, law := sizeOf(19, 19), Spec{}.With("exponent", 2).With("radius", 2.5)
	table := []Weight{{1, 0, 1}, {1, 1, 0.5}, {2, 0, 0.25}, {2, 1, 0.2}}
	for _, options := range []Spec{{}, Spec{}.With("edge", "normalize"), Spec{}.With("strength", "fitted")} {
		law, options.Family = law.With("edge", options.Text("edge")).With("strength", options.Text("strength")), "kernel"
		for _, stones := range randomPositions(6, size) {
			got, want := Compute(modelOf(t, options.With("weights", table)), size, stones), Compute(modelOf(t, law), size, stones)
			if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
				t.Fatalf("%+v: got %v, want %v", options, got, want)
			}
		}
	}
}

func TestDecimalWeightsCancelExactly(t *testing.T) {
	size, stones := gametest.Diagram("X X . . . O")
	model := modelOf(t, Spec{Family: "kernel"}.With("weights", []Weight{{1, 0, 0.1}, {2, 0, 0.2}, {3, 0, 0.3}}))
	m := mapOf(model, size, stones)
	if value := valuesOf(m, size)[2]; value != 0 || m.Signs()[2] != board.Empty {
		t.Errorf("0.1 + 0.2 - 0.3 is %v", value)
	}
}

func TestTheOrderOfATableChangesNothing(t *testing.T) {
	reversed := append(slices.Clone(uneven), Weight{2, 0, 0.7}, Weight{9, 0, 0})
	slices.Reverse(reversed)
	if got, want := resolved(t, Spec{Family: "kernel"}.With("weights", reversed)), resolved(t, everyKernel[0]); !got.Equal(want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABadTableIsRefused(t *testing.T) {
	for want, weights := range map[string]any{
		"whose weight is not 0": [][]float64{{1, 0, 0}},
		"not at [0, 0]":         [][]float64{{0, 0, 1}},
		"not at [101, 0]":       [][]float64{{101, 0, 1}},
		"both":                  [][]float64{{1, 2, 1}, {2, -1, 0.5}},
		"in size, not 1e+300":   [][]float64{{1, 0, 1e300}},
		"whole dx and dy":       [][]float64{{1.5, 0, 1}},
		"not [1 0]":             [][]float64{{1, 0}},
		"all of them numbers":   "1, 0, 1",
	} {
		s, err := SpecOf(map[string]any{"family": "kernel", "weights": weights})
		if err == nil {
			_, err = s.Resolve()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", weights, err, want)
		}
	}
	if _, err := (Spec{Family: "power"}).With("weights", uneven).Resolve(); err == nil {
		t.Error("a power law took weights")
	}
}

func TestAKernelKeepsTheNameThatReleasesStored(t *testing.T) {
	spec, err := Spec{Family: "kernel"}.With("weights", []Weight{{1, 0, 1}, {1, 1, 0.41498}, {2, 0, 0.5558}}).Resolve()
	if err != nil || spec.Name != "kernel-c744ad" {
		t.Errorf("got %q, %v", spec.Name, err)
	}
}
