// Package stats holds the metrics, the bootstrap over whole games, and the search for an optimum.
package stats

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Replicates is the number of times that a Bootstrap resamples the games.
const Replicates = 1000

// FewestGames is the number from which an interval is given. Resampling
// fewer gives one that is far too narrow, and for one game a single point.
const FewestGames = 10

// Sums is one quantity added up over games: first as they are, then in each of the Replicates.
type Sums []float64

// Bootstrap adds up quantities under Poisson resampling of whole games.
//
// A game's weights depend on only the seed and its key. So it takes one pass, pairs any
// quantities of the same games, and for whole numbers gives the same sums in any order.
// It is not safe for concurrent use.
type Bootstrap struct {
	seed    int64
	sums    []Sums
	weights []float64
}

// NewBootstrap starts the given number of sums.
func NewBootstrap(seed int64, quantities int) *Bootstrap {
	b := &Bootstrap{seed: seed, sums: make([]Sums, quantities), weights: make([]float64, 1+Replicates)}
	for i := range b.sums {
		b.sums[i] = make(Sums, 1+Replicates)
	}
	b.weights[0] = 1
	return b
}

// Add takes one game's value of each quantity. The key is its fingerprint.
func (b *Bootstrap) Add(key [16]byte, values []float64) {
	var source rand.PCG
	source.Seed(binary.LittleEndian.Uint64(key[:]), binary.LittleEndian.Uint64(key[8:])+uint64(b.seed)*0x9e3779b97f4a7c15)
	quantiles := poissonQuantiles()
	for i := 1; i <= Replicates; i += 4 {
		word := source.Uint64()
		for j := range 4 {
			b.weights[i+j] = float64(quantiles[uint16(word>>(16*j))])
		}
	}
	for i, value := range values {
		if value != 0 {
			floats.AddScaled(b.sums[i], value, b.weights)
		}
	}
}

// poissonQuantiles turns 16 uniform bits into a Poisson draw with mean 1.
var poissonQuantiles = sync.OnceValue(func() *[1 << 16]uint8 {
	var quantiles [1 << 16]uint8
	draw, chance, cumulative := uint8(0), 1/math.E, 1/math.E
	for i := range quantiles {
		for (float64(i)+0.5)/float64(len(quantiles)) > cumulative {
			draw++
			chance /= float64(draw)
			cumulative += chance
		}
		quantiles[i] = draw
	}
	return &quantiles
})

// Sum returns the total of the given quantities, as a new slice.
func (b *Bootstrap) Sum(quantities ...int) Sums {
	total := make(Sums, 1+Replicates)
	for _, i := range quantities {
		floats.Add(total, b.sums[i])
	}
	return total
}

// Minus returns s less other, replicate by replicate.
func (s Sums) Minus(other Sums) Sums { return floats.SubTo(make(Sums, len(s)), s, other) }

// Estimate is a value with its 95% percentile interval. All three are NaN without data.
type Estimate struct {
	Value, Low, High float64
}

// Ratio estimates numerator/denominator. Replicates that drew no data are left out.
func Ratio(numerator, denominator Sums) Estimate {
	return estimate(denominator, func(i int) float64 { return numerator[i] / denominator[i] })
}

// Argmax estimates which candidate has the greatest sum, given the sums of each.
// Replicates in which size is zero drew no data, and are left out.
func Argmax(candidates []float64, sums []Sums, size Sums) Estimate {
	column := make([]float64, len(sums))
	return estimate(size, func(i int) float64 {
		for j := range column {
			column[j] = sums[j][i]
		}
		return candidates[middleOfBest(column)]
	})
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
	return tied[(len(tied)-1)/2]
}

func estimate(size Sums, statistic func(replicate int) float64) Estimate {
	if size[0] == 0 {
		return Estimate{math.NaN(), math.NaN(), math.NaN()}
	}
	draws := make([]float64, 0, Replicates)
	for i := 1; i <= Replicates; i++ {
		if size[i] != 0 {
			draws = append(draws, statistic(i))
		}
	}
	slices.Sort(draws)
	quantile := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, draws, nil) }
	return Estimate{statistic(0), quantile(0.025), quantile(0.975)}
}
