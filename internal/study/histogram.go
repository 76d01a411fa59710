package study

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Histogram counts scored points by the bin of a model's value there, and by their owner. Its zero value is empty.
type Histogram struct {
	// pages is indexed by a bin's upper bits, and is nil where nothing was counted.
	pages [1 << 16 / pageBins]*page
}

const (
	pageBins = 1 << 7
	// negative is the sign of a bin.
	negative = 1 << 15
)

// page is indexed by the rest of a bin, and then by vec.Black or vec.White.
type page [pageBins][2]int64

func (h *Histogram) at(b bin) *[2]int64 {
	if h.pages[b/pageBins] == nil {
		h.pages[b/pageBins] = new(page)
	}
	return &h.pages[b/pageBins][b%pageBins]
}

func (h *Histogram) count(values []float32, owners []board.Color, judged []board.Point) {
	owners = owners[:len(values)]
	for _, p := range judged {
		h.at(binOf(math.Float32bits(values[p])))[uint8(owners[p])>>7]++
	}
}

// Add adds the counts of another.
func (h *Histogram) Add(other *Histogram) {
	other.each(func(b bin, black, white int64) {
		h.at(b)[vec.Black] += black
		h.at(b)[vec.White] += white
	})
}

// each visits the bins that are not empty.
func (h *Histogram) each(visit func(b bin, black, white int64)) {
	for i, counts := range &h.pages {
		for j := 0; counts != nil && j < pageBins; j++ {
			if owned := counts[j]; owned != [2]int64{} {
				visit(bin(i*pageBins+j), owned[vec.Black], owned[vec.White])
			}
		}
	}
}

// Precision is the share of hits among the given share of points with the largest values, or NaN without any.
// Of the points that tie at the limit it takes each in part, and a zero counts half, as a guess would.
func (h *Histogram) Precision(share float64) float64 {
	var wanted, credit float64
	h.each(func(_ bin, black, white int64) { wanted += float64(black + white) })
	wanted *= share
	for size, left := negative-1, wanted; size >= 0 && left > 0; size-- {
		if h.pages[size/pageBins] == nil && h.pages[(negative+size)/pageBins] == nil {
			size -= pageBins - 1
			continue
		}
		forBlack, forWhite := h.at(bin(size)), h.at(bin(negative+size))
		points := float64(forBlack[vec.Black] + forBlack[vec.White] + forWhite[vec.Black] + forWhite[vec.White])
		right := float64(forBlack[vec.Black] + forWhite[vec.White])
		if size == 0 {
			right = points / 2
		}
		if points > 0 {
			credit, left = credit+float64(right*min(left/points, 1)), left-points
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
	h.each(func(b bin, black, white int64) {
		if chance := chanceOf(valueOf(b)); !math.IsNaN(chance) {
			sum := &sums[min(int(chance*float64(len(sums))), len(sums)-1)]
			sum.Judged, sum.Observed = sum.Judged+black+white, sum.Observed+float64(black)
			sum.Stated += float64(chance * float64(black+white))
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
