package report

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// roundTicks gives at most about so many ticks, in steps of 1, 2 or 5 times a power of ten.
type roundTicks struct{ most, leastStep float64 }

func (r roundTicks) step(low, high float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(max(high-low, 1e-9)/r.most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > r.most {
			step *= factor
		}
	}
	return max(step, r.leastStep)
}

func (r roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	step := r.step(low, high)
	digits := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	for i := int64(math.Ceil(low / step)); float64(i)*step <= high+step/1e6; i++ {
		value := float64(i) * step
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', digits, 64)})
	}
	return ticks
}

// useWholeTicks gives no fractions to an axis along which all places are whole numbers.
func (s *sheet) useWholeTicks(places plotter.XYs) {
	if !slices.ContainsFunc(places, func(p plotter.XY) bool { return p.X != math.Round(p.X) }) {
		s.X.Tick.Marker = roundTicks{s.X.Tick.Marker.(roundTicks).most, 1}
	}
	if !slices.ContainsFunc(places, func(p plotter.XY) bool { return p.Y != math.Round(p.Y) }) {
		s.Y.Tick.Marker = roundTicks{s.Y.Tick.Marker.(roundTicks).most, 1}
	}
}

// logTicks leaves out the library's ticks beyond the axis, for which it would keep room.
func logTicks(low, high float64) []plot.Tick {
	beyond := func(tick plot.Tick) bool { return tick.Value < low || tick.Value > high }
	return slices.DeleteFunc(plot.LogTicks{Prec: -1}.Ticks(low, high), beyond)
}
