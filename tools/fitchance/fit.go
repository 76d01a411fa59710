package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/optimize"

	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// decimals is as many as differ between samples of games, and few enough for the manual to list.
const decimals = 2

// histogram counts margins by the upper half of their bits. The middle of a bin is within 0.4% of its margins.
type histogram [1 << 16]float64

func (h *histogram) add(margin float32) { h[math.Float32bits(margin)>>16]++ }

func (h *histogram) mean(loss func(margin float64) float64) float64 {
	var sum, total float64
	for bin, count := range h {
		if count > 0 {
			middle := math.Float32frombits(uint32(bin)<<16 | 1<<15)
			sum, total = sum+count*loss(float64(middle)), total+count
		}
	}
	return sum / total
}

func fit(ctx context.Context, learning games) (curves learned.Curves, err error) {
	margins := new([len(curves)]histogram)
	err = learning.each(ctx, decay, func(p judged) { margins[p.line].add(p.value * float32(p.owner)) })
	if err != nil {
		return curves, err
	}
	for line := range curves {
		if curves[line], err = fitCurve(&margins[line]); err != nil {
			return curves, fmt.Errorf("line %d: %w", line+1, err)
		}
	}
	return curves, nil
}

// fitCurve finds the least log loss. It searches the roots of the two numbers, which keeps those from being negative.
func fitCurve(margins *histogram) (learned.Curve, error) {
	problem := optimize.Problem{Func: func(roots []float64) float64 {
		curve := learned.Curve{Linear: roots[0] * roots[0], Quadratic: roots[1] * roots[1]}
		return margins.mean(func(margin float64) float64 { return -math.Log((1 + curve.Value(margin)) / 2) })
	}}
	best, err := optimize.Minimize(problem, []float64{1, 1}, nil, &optimize.NelderMead{})
	if err != nil {
		return learned.Curve{}, err
	}
	number := func(i int) float64 { return scalar.Round(best.X[i]*best.X[i], decimals) }
	return learned.Curve{Linear: number(0), Quadratic: number(1)}, nil
}
