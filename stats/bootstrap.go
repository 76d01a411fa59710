// Package stats holds the metrics, the bootstrap over whole games, and the search for an optimum.
package stats

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Replicates is the number of times that a Bootstrap resamples the games.
const Replicates = 1000

// Sums is one quantity added up over games: first as they are, then in each of the Replicates.
type Sums []float64

// Bootstrap adds up quantities under Poisson resampling of whole games.
//
// A game's weights depend on only the seed and its key. So it takes one pass, pairs any
// quantities of the same games, and for whole numbers gives the same sums in any order.
// It is not safe for concurrent use.
type Bootstrap struct {
	// Games are added a few at a time. Those that wait have a row of weights, and a value of each quantity.
	weights vec.Mixture // As the first field it is aligned for vectors.
	values  [][vec.MixtureRows]float64
	waiting int

	seed int64
	sums [][vec.MixtureCells]float64
}

// NewBootstrap starts the given number of sums.
func NewBootstrap(seed int64, quantities int) *Bootstrap {
	return &Bootstrap{
		seed: seed, sums: make([][vec.MixtureCells]float64, quantities), values: make([][vec.MixtureRows]float64, quantities),
	}
}

// Add takes one game's value of each quantity. The key is its fingerprint.
func (b *Bootstrap) Add(key [16]byte, values []float64) {
	var source rand.PCG
	source.Seed(binary.LittleEndian.Uint64(key[:]), binary.LittleEndian.Uint64(key[8:])+uint64(b.seed)*0x9e3779b97f4a7c15)
	quantiles, weights := poissonQuantiles(), b.weights.Row(b.waiting)
	weights[0] = 1
	for i := 1; i <= Replicates; i += 4 {
		word := source.Uint64()
		weights[i], weights[i+1] = asFloat[quantiles[uint16(word)]], asFloat[quantiles[uint16(word>>16)]]
		weights[i+2], weights[i+3] = asFloat[quantiles[uint16(word>>32)]], asFloat[quantiles[word>>48]]
	}
	for i, value := range values {
		b.values[i][b.waiting] = value
	}
	if b.waiting++; b.waiting == vec.MixtureRows {
		b.addWaiting()
	}
}

func (b *Bootstrap) addWaiting() {
	for i := 0; b.waiting > 0 && i < len(b.sums); i++ {
		if b.values[i] != [vec.MixtureRows]float64{} {
			b.weights.AddTo(&b.sums[i], &b.values[i])
			clear(b.values[i][:])
		}
	}
	b.waiting = 0
}

// asFloat is quicker than a conversion.
var asFloat = func() (numbers [1 << 8]float64) {
	floats.Span(numbers[:], 0, float64(len(numbers)-1))
	return numbers
}()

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
	b.addWaiting()
	total := make(Sums, 1+Replicates)
	for _, i := range quantities {
		floats.Add(total, b.sums[i][:len(total)])
	}
	return total
}

// Minus returns s less other, replicate by replicate.
func (s Sums) Minus(other Sums) Sums { return floats.SubTo(make(Sums, len(s)), s, other) }
