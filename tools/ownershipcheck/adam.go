package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

const (
	units = 24
	// Clues are centred, and divided by clueScale, to be about 1 in size.
	clues, clueScale = len(ownership.Clues{}), 8

	fullSteps, batch = 20_000, 256
	firstRate        = 0.01
	decay            = 3e-4
)

// parameters has a row for each unit: a weight for each clue, then its bias and its output.
// The last row holds only the network's bias.
type parameters [units + 1][clues + 2]float64

const bias, output = clues, clues + 1

// fit lowers the weighted cross-entropy with Adam (Kingma and Ba, "Adam: A Method for Stochastic
// Optimization", 2015), at a rate that falls to zero.
func fit(examples []example, steps int) *ownership.Network {
	random := rand.New(rand.NewPCG(1, 1))
	centre := meanClues(examples)
	var p, momentum, variance parameters
	for u := range units {
		for i := range p[u] {
			p[u][i] = 0.2 * random.NormFloat64()
		}
	}
	for step := range steps {
		var slope parameters
		for range batch {
			p.addSlope(&slope, &examples[random.IntN(len(examples))], &centre)
		}
		rate := firstRate * (1 - float64(step)/float64(steps))
		for u := range p {
			for i := range p[u] {
				s := slope[u][i]/batch + decay*p[u][i]
				momentum[u][i] += 0.1 * (s - momentum[u][i])
				variance[u][i] += 0.01 * (s*s - variance[u][i])
				p[u][i] -= rate * momentum[u][i] / (math.Sqrt(variance[u][i]) + 1e-6)
			}
		}
	}
	return p.rounded(&centre)
}

func meanClues(examples []example) (mean [clues]float64) {
	for _, e := range examples {
		for i, clue := range e.clues {
			mean[i] += float64(clue) / float64(len(examples))
		}
	}
	return mean
}

// addSlope adds the gradient of one example's loss.
func (p *parameters) addSlope(slope *parameters, e *example, centre *[clues]float64) {
	inputs := [clues + 1]float64{bias: 1}
	for i, clue := range e.clues {
		inputs[i] = (float64(clue) - centre[i]) / clueScale
	}
	var sums [units]float64
	logOdds := p[units][bias]
	for u := range sums {
		for i, input := range &inputs {
			sums[u] += p[u][i] * input
		}
		logOdds += p[u][output] * max(sums[u], 0)
	}
	miss := e.weight * (1/(1+math.Exp(-logOdds)) - e.alive)
	slope[units][bias] += miss
	for u, sum := range sums {
		if sum <= 0 {
			continue
		}
		slope[u][output] += miss * sum
		for i, input := range &inputs {
			slope[u][i] += miss * p[u][output] * input
		}
	}
}

// rounded gives the network for clues as they come, without the units that decay has silenced.
func (p *parameters) rounded(centre *[clues]float64) *ownership.Network {
	round := func(x float64) int64 { return int64(math.Round(x * ownership.WeightUnit)) }
	network := ownership.Network{Bias: round(p[units][bias])}
	for _, row := range p[:units] {
		unit, shift := ownership.Unit{Output: round(row[output])}, 0.0
		for i := range clues {
			unit.Weights[i] = round(row[i] / clueScale)
			shift += row[i] / clueScale * centre[i]
		}
		unit.Bias = round(row[bias] - shift)
		network.Units = append(network.Units, unit)
	}
	network.Units = slices.DeleteFunc(network.Units, func(u ownership.Unit) bool { return u.Output == 0 })
	return &network
}
