package influence

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The family "kernel" adds up, over the stones, a weight from a table of offsets.
func init() {
	Register(Family{
		Name: "kernel", Parameters: []Parameter{weightTable, edge, walls, strength}, Cost: Incremental, UserFitted: true,
		New:   func(s Spec) (Model, error) { return newRadial(s, tabulated(s.Weights())), nil },
		Reach: func(s Spec) func(dx, dy int) bool { return withinSquared(tabulated(s.Weights()).reach) },
	})
}

// The limits of a table keep every sum within 64 bits, with room for the smallest weight's digits.
const longestOffset, largestWeight = 100, 1e6

// Weight is what a stone adds at an offset, and at its seven rotations and reflections. It may be negative.
type Weight struct {
	DX, DY int
	Weight float64
}

// resolveWeights checks and orders the table, and gives its part of a name.
func resolveWeights(given []Weight) (weights []Weight, label string, err error) {
	weights = slices.Clone(given)
	for i, w := range weights {
		if far := math.Hypot(float64(w.DX), float64(w.DY)); far == 0 || far > longestOffset {
			return nil, "", fmt.Errorf("weights must be at distances from 1 to %d, not at [%d, %d]", longestOffset, w.DX, w.DY)
		}
		if !(math.Abs(w.Weight) <= largestWeight) {
			return nil, "", fmt.Errorf("weights must be at most %.0f in size, not %v", largestWeight, w.Weight)
		}
		o := offset{w.DX, w.DY}.canonical()
		weights[i].DX, weights[i].DY = o.dx, o.dy
	}
	slices.SortFunc(weights, func(a, b Weight) int {
		return cmp.Or(offset{a.DX, a.DY}.squared()-offset{b.DX, b.DY}.squared(), a.DY-b.DY)
	})
	weights = slices.Compact(weights)
	for i := 1; i < len(weights); i++ {
		if a, b := weights[i-1], weights[i]; a.DX == b.DX && a.DY == b.DY {
			return nil, "", fmt.Errorf("weights gives the offset [%d, %d] both %v and %v", a.DX, a.DY, a.Weight, b.Weight)
		}
	}
	weights = slices.DeleteFunc(weights, func(w Weight) bool { return w.Weight == 0 })
	if len(weights) == 0 {
		return nil, "", errors.New("weights must list a [dx, dy, weight] whose weight is not 0")
	}
	hash := sha256.New()
	for _, w := range weights { // Stored names depend on this spelling.
		fmt.Fprintln(hash, w.DX, w.DY, w.Weight)
	}
	return weights, fmt.Sprintf("%.3x", hash.Sum(nil)), nil
}

// rowsOf gives the rows of a config.
func rowsOf(weights []Weight) (rows [][]any) {
	for _, w := range weights {
		rows = append(rows, []any{w.DX, w.DY, w.Weight})
	}
	return rows
}

// weightsOf undoes rowsOf.
func weightsOf(value any) (weights []Weight, err error) {
	var rows [][]float64
	if convert(value, &rows) != nil {
		return nil, errors.New("weights must be a list of [dx, dy, weight], all of them numbers")
	}
	for _, row := range rows {
		if len(row) != 3 || row[0] != float64(int32(row[0])) || row[1] != float64(int32(row[1])) {
			return nil, fmt.Errorf("weights must be a list of [dx, dy, weight] with whole dx and dy, not %v", row)
		}
		weights = append(weights, Weight{int(row[0]), int(row[1]), row[2]})
	}
	return weights, nil
}

// tabulated is the shape of a resolved table.
func tabulated(weights []Weight) shape {
	byOffset, last := map[offset]float64{}, weights[len(weights)-1]
	for _, w := range weights {
		byOffset[offset{w.DX, w.DY}] = w.Weight
	}
	s := shape{reach: offset{last.DX, last.DY}.squared()}
	s.weight = func(o offset) (float64, bool) { return byOffset[o], byOffset[o] != 0 }
	for scale := 1.0; scale <= 1e12 && s.wholeAt == 0; scale *= 10 {
		isFraction := func(w Weight) bool { return math.Round(w.Weight*scale)/scale != w.Weight }
		if !slices.ContainsFunc(weights, isFraction) {
			s.wholeAt = scale
		}
	}
	return s
}
