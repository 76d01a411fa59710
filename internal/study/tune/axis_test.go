package tune

import (
	"math"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/influence"
)

func TestAnAxisHasRoundValuesAndBothEnds(t *testing.T) {
	t.Parallel()
	exponent := influence.Spec{Family: "power"}.Parameters()[0]
	a := newAxis(searchRange{Parameter: exponent, Low: 1.005, High: 2}, influence.Spec{Family: "power"})
	if number, has := a.number(1.45); a.value(a.low) != 1.005 || a.value(a.high) != 2 || !has || a.value(number) != 1.45 {
		t.Errorf("%+v", a)
	}
}

func TestRadiiThatReachTheSamePointsAreOne(t *testing.T) {
	t.Parallel()
	var got []float64
	for _, r := range distinctReaches(1, 3) {
		got = append(got, r.round)
	}
	if want := []float64{1, 1.5, 2, 2.5, 2.9, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRoundSteps(t *testing.T) {
	t.Parallel()
	for width, want := range map[int]int{0: 1, 40: 1, 41: 2, 200: 5, 400: 10, 750: 20} {
		if got := roundStep(width, 40); got != want {
			t.Errorf("a width of %d gets the step %d, not %d", width, got, want)
		}
	}
}

func TestASummitIsSmoothedOnlyWhereTheTopIsFlat(t *testing.T) {
	t.Parallel()
	numbers := multiples(2, 120, 170)
	var jagged, pointed []float64
	for _, n := range numbers {
		jagged = append(jagged, 0.72-1e-6*float64((n-145)*(n-145)))
		pointed = append(pointed, 1-0.001*max(float64(130-n), 0.3*float64(n-130)))
	}
	jagged[slices.Index(numbers, 152)] += 0.0001
	a := axis{searchRange: searchRange{Low: 1, High: 2}, digits: 2}
	if flat, sharp := a.summit(numbers, jagged), a.summit(numbers, pointed); math.Abs(flat-1.45) > 0.005 || sharp != 1.3 {
		t.Errorf("got %v and %v", flat, sharp)
	}
}
