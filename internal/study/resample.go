package study

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file adds results up under the bootstrap.

// Resampled has the sums over a blend.
type Resampled struct {
	// Games is the number that have a scored point in it.
	Games  int
	Judged stats.Sums
	// These are indexed by model. Credit is the numerator of accuracy. Losses is nil where they were not measured.
	Credit []stats.Sums
	Losses [][len(Losses)]stats.Sums
}

// Per divides some sums by the scored points.
func (s Resampled) Per(sums stats.Sums) stats.Draws { return stats.RatioDraws(sums, s.Judged, s.Games) }

// Gain is one model's accuracy less another's.
func (s Resampled) Gain(model, baseline int) stats.Draws {
	return s.Per(s.Credit[model].Minus(s.Credit[baseline]))
}

// Resample adds up each blend under the bootstrap. A game has the same weights in every call, which pairs all results.
func (r *Results) Resample(blends ...Blend) []Resampled {
	var quantities []quantity
	starts := make([]int, len(blends)+1)
	for i, b := range blends {
		part, weights := r.partOf(b), b.Weights
		if b.Slicing == nil {
			weights = []float64{1}
		}
		quantities = append(quantities, quantity{r.judged, part, weights})
		for _, m := range r.Models {
			quantities = append(quantities, quantity{m.lead, part, weights})
			for loss := 0; loss < len(Losses) && part < m.losses[loss].parts; loss++ {
				quantities = append(quantities, quantity{m.losses[loss], part, weights})
			}
		}
		starts[i+1] = len(quantities)
	}

	all := make([]Resampled, len(blends))
	bootstrap, values := stats.NewBootstrap(r.Pool.Job.Seed, len(quantities)), make([]float64, len(quantities))
	for _, lot := range r.lots() {
		clear(values)
		for _, game := range lot.games {
			for i := range all {
				if quantities[starts[i]].in(game) == 0 {
					continue
				}
				all[i].Games++
				for j := starts[i]; j < starts[i+1]; j++ {
					values[j] += quantities[j].in(game)
				}
			}
		}
		bootstrap.Add(lot.key, values)
	}
	for i := range all {
		all[i].take(bootstrap, starts[i], starts[i+1], len(r.Models))
	}
	return all
}

// quantity is a weighted sum over some parts.
type quantity struct {
	of      byGame
	part    int
	weights []float64
}

func (q *quantity) in(game int) (sum float64) {
	for k, cell := range q.of.row(game)[q.part:][:len(q.weights)] {
		sum += float64(q.weights[k] * float64(cell))
	}
	return sum
}

// lot is games that the bootstrap draws together.
type lot struct {
	key   game.Fingerprint
	games []int
}

// lots has one for each game, unless there are very many. Then their fingerprints deal the games into
// a fixed number of lots, which are as independent as games are, and give the same intervals in far less time.
func (r *Results) lots() (lots []lot) {
	const mostGamesAlone, count = 5000, 2048
	if len(r.included) <= mostGamesAlone {
		for i, index := range r.included {
			lots = append(lots, lot{r.Games[index].Fingerprint, r.included[i : i+1]})
		}
		return lots
	}
	lots = make([]lot, count)
	for i := range lots {
		hash := sha256.Sum256(fmt.Append(nil, i))
		copy(lots[i].key[:], hash[:])
	}
	for _, index := range r.included {
		own := &lots[binary.LittleEndian.Uint16(r.Games[index].Fingerprint[:])%count]
		own.games = append(own.games, index)
	}
	return lots
}

// take reads a range of a bootstrap's quantities: the scored points, and then each model's lead and any losses.
func (s *Resampled) take(bootstrap *stats.Bootstrap, first, end, models int) {
	s.Judged = bootstrap.Sum(first)
	for at := first + 1; at < end; at += (end - first - 1) / models {
		credit := bootstrap.Sum(first, at)
		floats.Scale(0.5, credit)
		if s.Credit = append(s.Credit, credit); end-first-1 > models {
			s.Losses = append(s.Losses, [...]stats.Sums{bootstrap.Sum(at + 1 + Brier), bootstrap.Sum(at + 1 + LogLoss)})
		}
	}
}
