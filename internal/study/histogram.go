package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/stats"
)

// Histogram counts margins by bin. A bin is the floats that agree in sign, exponent and the first
// bits of the fraction. So a scale is fitted, and losses are looked up, without an exp for each point.
type Histogram struct {
	// bits is how many bits of the fraction tell bins apart: lossBits or more.
	// With 7, the middle of a bin is within 0.4% of its values.
	bits int
	// pages is indexed by sign and exponent, and is nil where nothing was added.
	pages [1 << 9][]float64
}

const fractionBits = 23

// NewHistogram starts with all counts at zero.
func NewHistogram(bits int) *Histogram { return &Histogram{bits: bits} }

func (h *Histogram) page(i int) []float64 {
	if h.pages[i] == nil {
		h.pages[i] = make([]float64, 1<<h.bits)
	}
	return h.pages[i]
}

// Count adds one for each margin.
func (h *Histogram) Count(margins []float32) {
	shift, mask := uint(fractionBits-h.bits)&31, uint32(1)<<h.bits-1
	for _, margin := range margins {
		word := math.Float32bits(margin)
		h.page(int(word >> fractionBits))[word>>shift&mask]++
	}
}

// Bin is a margin at the precision of Losses: the upper half of its bits.
type Bin uint16

func binOf(margin float32) Bin { return Bin(math.Float32bits(margin) >> (fractionBits - lossBits)) }

// AppendBins appends the bin of each margin.
func AppendBins(bins []Bin, margins []float32) []Bin {
	bins = slices.Grow(bins, len(margins))
	added := bins[len(bins):][:len(margins)]
	for i, margin := range margins {
		added[i] = binOf(margin)
	}
	return bins[:len(bins)+len(margins)]
}

// LossTable has the loss of each Bin.
type LossTable [1 << 16]float64

// Sum adds up the losses of some bins.
func (t *LossTable) Sum(bins []Bin) (sum float64) {
	for _, bin := range bins {
		sum += t[bin]
	}
	return sum
}

// Add adds the counts of others, and returns h. Counts are whole, so their order does not matter.
func (h *Histogram) Add(others ...*Histogram) *Histogram {
	for _, other := range others {
		other.each(func(page, bin int, count float64) { h.page(page)[bin] += count })
	}
	return h
}

// each visits the bins that are not zero.
func (h *Histogram) each(visit func(page, bin int, count float64)) {
	for page, counts := range &h.pages {
		for bin, count := range counts {
			if count != 0 {
				visit(page, bin, count)
			}
		}
	}
}

// middle takes an infinite margin for the largest finite one, and is 0 for the bin that holds the zeros.
func (h *Histogram) middle(page, bin int) float64 {
	const infinite = 0xff
	if page&infinite == 0 && bin == 0 {
		return 0
	}
	if page&infinite == infinite {
		page, bin = page-1, 1<<h.bits-1
	}
	return float64(math.Float32frombits(uint32(page<<fractionBits | (2*bin+1)<<(fractionBits-h.bits-1))))
}

// FitScale finds the factor for the counted margins that gives the least loss.
// To save time it takes bins finer than a Trial's together, at the mean of their margins.
func (h *Histogram) FitScale(loss stats.Loss) float64 {
	var margins, counts []float64
	last := -1
	h.each(func(page, bin int, count float64) {
		if coarse := (page<<h.bits | bin) >> max(h.bits-lossBits, 0); coarse != last {
			margins, counts, last = append(margins, 0), append(counts, 0), coarse
		}
		i := len(counts) - 1
		counts[i] += count
		margins[i] += float64((h.middle(page, bin) - margins[i]) * (count / counts[i]))
	})
	return stats.FitScale(loss, margins, counts)
}

// Losses gives the loss of each Bin near those that have a count. Finer bins are taken together, at their
// mean loss, so the counted margins still add up to the same Loss.
func (h *Histogram) Losses(loss stats.Loss, scale float64) *LossTable {
	losses, together := new(LossTable), 1<<(h.bits-lossBits)
	for page, counts := range &h.pages {
		for first := 0; first < len(counts); first += together {
			var sum, total float64
			for bin := first; bin < first+together; bin++ {
				if counts[bin] > 0 {
					sum, total = sum+float64(counts[bin]*loss(scale*h.middle(page, bin))), total+counts[bin]
				}
			}
			if total == 0 || together == 1 {
				sum, total = loss(scale*h.middle(page, first+together/2)), 1
			}
			losses[page<<lossBits+first/together] = sum / total
		}
	}
	return losses
}

// checkSecondPass compares a loss that was added up from a histogram with the sum over a second pass. The
// last digits of a model's values may differ between the passes, as they do on a GPU, but no more.
func checkSecondPass(model string, first, second float64) error {
	if math.Abs(first-second) > 1e-6*(1+first) {
		return fmt.Errorf("model %s gave other values when it saw the same positions again, so its losses cannot be "+
			"measured. A model must depend on the position alone: seed any randomness from the stones", model)
	}
	return nil
}

// Total is the number of margins counted.
func (h *Histogram) Total() (total float64) {
	h.each(func(_, _ int, count float64) { total += count })
	return total
}

// Loss adds up the losses of the counted margins.
func (h *Histogram) Loss(loss stats.Loss, scale float64) (sum float64) {
	h.each(func(page, bin int, count float64) { sum += count * loss(scale*h.middle(page, bin)) })
	return sum
}

// Precision is the share of hits among the given share of points with the largest values, or NaN without any.
// Of the points that tie at the limit it takes each in part, and a zero counts half, as a guess would.
func (h *Histogram) Precision(share float64) float64 {
	const negative = len(h.pages) / 2
	wanted := share * h.Total()
	left, credit := wanted, 0.0
	for page := negative - 1; page >= 0; page-- {
		if h.pages[page] == nil && h.pages[negative+page] == nil {
			continue
		}
		hits, misses := h.page(page), h.page(negative+page)
		for bin := len(hits) - 1; bin >= 0 && left > 0; bin-- {
			points, right := hits[bin]+misses[bin], hits[bin]
			if page == 0 && bin == 0 {
				right = points / 2
			}
			if points > 0 {
				credit, left = credit+right*min(left/points, 1), left-points
			}
		}
	}
	return credit / wanted
}
