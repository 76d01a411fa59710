package study

import (
	"cmp"
	"math"
	"slices"
)

// Histogram counts scored points by their Margin. Its zero value is empty.
type Histogram struct {
	// pages is nil where nothing was counted.
	pages [1 << 17 / pageSize]*[pageSize]int64
}

const pageSize = 1 << 8

func (h *Histogram) at(m Margin) *int64 {
	page := &h.pages[m/pageSize%Margin(len(h.pages))]
	if *page == nil {
		*page = new([pageSize]int64)
	}
	return &(*page)[m%pageSize]
}

// count takes each margin for so many points.
func (h *Histogram) count(margins []Margin, points int64) {
	for ; len(margins) >= 4; margins = margins[4:] { // Finding four counts before changing any is twice as quick.
		a, b, c, d := h.at(margins[0]), h.at(margins[1]), h.at(margins[2]), h.at(margins[3])
		*a += points
		*b += points
		*c += points
		*d += points
	}
	for _, m := range margins {
		*h.at(m) += points
	}
}

// Add adds the counts of another.
func (h *Histogram) Add(other *Histogram) {
	other.each(func(m Margin, points int64) { *h.at(m) += points })
}

// each visits the margins that have points, in order.
func (h *Histogram) each(visit func(m Margin, points int64)) {
	for i, counts := range &h.pages {
		for j := 0; counts != nil && j < pageSize; j++ {
			if counts[j] > 0 {
				visit(Margin(i*pageSize+j), counts[j])
			}
		}
	}
}

// Precision is the share of hits among the given share of points with the largest values, or NaN without any.
// Of the points that tie at the limit it takes each in part, and a zero counts half, as a guess would.
func (h *Histogram) Precision(share float64) float64 {
	bySize := make([]struct{ points, right float64 }, negative)
	var wanted, credit float64
	h.each(func(m Margin, count int64) {
		tied, points := &bySize[m.bin()&^negative], float64(count)
		tied.right += points * float64(1+cmp.Compare(valueOf(m.bin()), 0)) / 2
		tied.points, wanted = tied.points+points, wanted+points
	})
	wanted *= share
	left := wanted
	for _, tied := range slices.Backward(bySize) {
		if left > 0 && tied.points > 0 {
			credit, left = credit+float64(tied.right*min(left/tied.points, 1)), left-tied.points
		}
	}
	return credit / wanted
}

// ChanceBin is the points to which a model gives a tenth of the range of chances that Black owns them.
type ChanceBin struct {
	Judged int64
	// Stated is the mean of those chances, and Observed the share of the points that Black does own.
	Stated, Observed float64
}

// Reliability gives the bins that have points, and the calibration error: the mean gap, over
// all points, between the two shares of their bin. That is NaN if there are no chances.
func (h *Histogram) Reliability(chanceOf func(value float64) float64) (bins []ChanceBin, calibrationError float64) {
	var sums [10]ChanceBin
	h.each(func(m Margin, points int64) {
		value, black := valueOf(m.bin()), points
		if m&1 != 0 {
			value, black = -value, 0
		}
		if chance := chanceOf(value); !math.IsNaN(chance) {
			sum := &sums[min(int(chance*float64(len(sums))), len(sums)-1)]
			sum.Judged, sum.Observed = sum.Judged+points, sum.Observed+float64(black)
			sum.Stated += float64(chance * float64(points))
		}
	})
	var gaps, total float64
	for _, sum := range sums {
		if points := float64(sum.Judged); points > 0 {
			bins = append(bins, ChanceBin{sum.Judged, sum.Stated / points, sum.Observed / points})
			gaps, total = gaps+math.Abs(sum.Stated-sum.Observed), total+points
		}
	}
	return bins, gaps / total
}
