package tune

import (
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
)

// axis numbers the values of one parameter that a search may try. They are round, so that a winner can be quoted.
type axis struct {
	searchRange
	// The numbers run from low to high. Each stands for itself divided by 10^digits, or for its entry of radii.
	low, high int
	digits    int
	radii     []reach
}

// reach is a radius that stands for all those, from least up to most, that take in the same points.
type reach struct{ round, least, most float64 }

// mostDigits bounds how fine a grid gets to honour the ends of a range.
const mostDigits = 12

func newAxis(searched searchRange, model influence.Spec) axis {
	a := axis{searchRange: searched}
	builtIn := slices.Contains([]string{"power", "exponential", "nearest"}, model.Family)
	switch {
	case builtIn && a.Name == "radius":
		a.radii = distinctReaches(a.Low, a.High)
		a.high = len(a.radii) - 1
		return a
	case builtIn:
		a.digits = 2
	case !a.Whole: // From 100 to 1,000 values.
		a.digits = max(2-int(math.Floor(math.Log10(a.High-a.Low))), 0)
	}
	for finest := min(a.digits+3, mostDigits); ; a.digits++ {
		scale := math.Pow10(a.digits)
		a.low, a.high = int(math.Ceil(a.Low*scale-1e-6)), int(math.Floor(a.High*scale+1e-6))
		if a.low < a.high && (a.digits >= finest || a.value(a.low) == a.Low && a.value(a.high) == a.High) ||
			a.digits >= mostDigits {
			a.high = max(a.high, a.low)
			return a
		}
	}
}

// distinctReaches lists one radius for each set of points in reach, since only those differ.
func distinctReaches(low, high float64) (reaches []reach) {
	var distances []float64
	for dx := 1; dx <= int(high)+1; dx++ {
		for dy := range dx + 1 {
			distances = append(distances, math.Sqrt(float64(dx*dx+dy*dy)))
		}
	}
	slices.Sort(distances)
	distances = slices.Compact(distances)
	for i := 0; distances[i] <= high; i++ {
		r := reach{least: max(distances[i], low), most: min(distances[i+1], high)}
		if r.least >= distances[i+1] {
			continue
		}
		r.round = r.least
		for _, parts := range []float64{1000, 100, 10, 2, 1} { // The roundest that fits stays.
			if round := math.Ceil(r.least*parts) / parts; round >= r.least && round < distances[i+1] && round <= high {
				r.round = round
			}
		}
		reaches = append(reaches, r)
	}
	return reaches
}

func (a axis) value(i int) float64 {
	if a.radii != nil {
		return a.radii[i].round
	}
	return min(max(float64(i)/math.Pow10(a.digits), a.Low), a.High)
}

// number undoes value, for a value that the axis has.
func (a axis) number(value float64) (i int, has bool) {
	i = int(math.Round(value * math.Pow10(a.digits)))
	if a.radii != nil {
		i = slices.IndexFunc(a.radii, func(r reach) bool { return r.round == value })
	}
	return i, i >= a.low && i <= a.high && a.value(i) == value
}

func (a axis) clamp(i int) int { return min(max(i, a.low), a.high) }

// cover gives all the values that the numbers from low to high stand for.
func (a axis) cover(low, high int) []float64 {
	if a.radii != nil {
		first, last := a.radii[low], a.radii[high]
		return []float64{min(math.Ceil(100*first.least)/100, first.round), max(math.Floor(100*last.most)/100, last.round)}
	}
	return []float64{a.value(low), a.value(high)}
}

// spread gives at most count numbers from low to high, both included, evenly spaced.
func spread(low, high, count int) (numbers []int) {
	for i := range count {
		numbers = append(numbers, low+int(math.Round(float64(high-low)*float64(i)/float64(count-1))))
	}
	return slices.Compact(numbers)
}
