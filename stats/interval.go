package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// FewestGames is the number from which an interval is given. Fewer say too little about how games differ.
const FewestGames = 10

// Estimate is a value with its 95% interval. The ends are NaN under FewestGames, and all three without data.
type Estimate struct {
	Value, Low, High float64
}

// Draws is a statistic of some games: first as they are, then in each of the Replicates.
// A value is NaN where there was no data, and Values is nil if there never was any.
type Draws struct {
	Values []float64
	Games  int
}

// RatioDraws divides two sums over so many games, replicate by replicate.
func RatioDraws(numerator, denominator Sums, games int) Draws {
	return Draws{floats.DivTo(make([]float64, len(numerator)), numerator, denominator), games}
}

// Ratio estimates numerator/denominator, which are sums over so many games.
func Ratio(numerator, denominator Sums, games int) Estimate {
	return RatioDraws(numerator, denominator, games).Estimate()
}

// Minus subtracts replicate by replicate. The difference counts as resting on the fewer games.
func (d Draws) Minus(other Draws) Draws {
	if d.Values == nil || other.Values == nil {
		return Draws{}
	}
	return Draws{floats.SubTo(make([]float64, len(d.Values)), d.Values, other.Values), min(d.Games, other.Games)}
}

// Estimate gives the expanded percentile interval of Hesterberg, "What teachers should know about
// the bootstrap", 2015. Plain percentiles would cover only 91% at 10 games.
func (d Draws) Estimate() Estimate {
	e, replicates := d.bare()
	if len(replicates) > 0 {
		slices.Sort(replicates)
		tail := distuv.UnitNormal.Survival(usualZ * widening(usualZ, d.Games))
		tail = math.Round(tail*Replicates) / Replicates
		e.Low = stat.Quantile(tail, stat.Empirical, replicates, nil)
		e.High = stat.Quantile(1-tail, stat.Empirical, replicates, nil)
	}
	return e
}

// bare gives the value with no interval, and the replicates that have data if there are enough games for one.
func (d Draws) bare() (e Estimate, replicates []float64) {
	e = Estimate{math.NaN(), math.NaN(), math.NaN()}
	if d.Values != nil {
		e.Value = d.Values[0]
	}
	if d.Games < FewestGames || math.IsNaN(e.Value) {
		return e, nil
	}
	return e, slices.DeleteFunc(slices.Clone(d.Values[1:]), math.IsNaN)
}

// usualZ standard errors on each side hold 95% of a normal distribution.
const usualZ = 1.959964

// widening is the factor on z standard errors that allows for their being estimated from so many games:
// Student's t in place of the normal distribution, and n-1 in place of the bootstrap's n.
func widening(z float64, games int) float64 {
	n := float64(games)
	t := distuv.StudentsT{Sigma: 1, Nu: min(n-1, 1e4)}
	return math.Sqrt(n/(n-1)) * t.Quantile(distuv.UnitNormal.CDF(z)) / z
}

// Simultaneous gives intervals that all hold their true values at once, in 95% of samples. Each spans the same number of
// its own standard errors: the 95th percentile, over the replicates, of the largest error among them all (max-t).
func Simultaneous(all []Draws) []Estimate {
	estimates, standardErrors := make([]Estimate, len(all)), make([]float64, len(all))
	largest := make([]float64, Replicates)
	for i, d := range all {
		var replicates []float64
		estimates[i], replicates = d.bare()
		floats.AddConst(-estimates[i].Value, replicates)
		standardErrors[i] = floats.Norm(replicates, 2) / math.Sqrt(float64(len(replicates)))
		for r := 0; standardErrors[i] > 0 && r < Replicates; r++ {
			if size := math.Abs(d.Values[1+r]-d.Values[0]) / standardErrors[i]; size > largest[r] {
				largest[r] = size
			}
		}
	}
	slices.Sort(largest)
	z := stat.Quantile(0.95, stat.Empirical, largest, nil)
	for i, standardError := range standardErrors {
		if e := &estimates[i]; !math.IsNaN(standardError) {
			// A statistic with few possible values can have any z, where the normal distribution has no tail left.
			half := z * standardError * widening(min(max(z, usualZ), 5), all[i].Games)
			e.Low, e.High = e.Value-half, e.Value+half
		}
	}
	return estimates
}

// Argmax estimates which candidate has the greatest sum, given the sums of each over so many games.
// Replicates in which size is zero drew no data.
func Argmax(candidates []float64, sums []Sums, size Sums, games int) Estimate {
	best, column := Draws{make([]float64, len(size)), games}, make([]float64, len(sums))
	for i := range size {
		for j := range column {
			column[j] = sums[j][i]
		}
		if best.Values[i] = candidates[middleOfBest(column)]; size[i] == 0 {
			best.Values[i] = math.NaN()
		}
	}
	return best.Estimate()
}

// middleOfBest settles a tie in the middle of the tied entries, so that it favours neither end.
func middleOfBest(scores []float64) int {
	var tied []int
	best := slices.Max(scores)
	for i, score := range scores {
		if score == best {
			tied = append(tied, i)
		}
	}
	if tied == nil { // All are NaN.
		return 0
	}
	return tied[(len(tied)-1)/2]
}
