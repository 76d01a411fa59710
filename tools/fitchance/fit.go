package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/optimize"

	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

const (
	histogramBits = 7
	// decimals is as many as differ between samples of games, and few enough for the manual to list.
	decimals = 2
)

func fit(ctx context.Context, learning games) (curves learned.Curves, err error) {
	var margins [len(curves)]*study.Histogram
	for line := range margins {
		margins[line] = study.NewHistogram(histogramBits)
	}
	err = learning.each(ctx, decay, func(p judged) { margins[p.line].Count([]float32{p.value * float32(p.owner)}) })
	if err != nil {
		return curves, err
	}
	for line := range curves {
		if curves[line], err = fitCurve(margins[line]); err != nil {
			return curves, fmt.Errorf("line %d: %w", line+1, err)
		}
	}
	return curves, nil
}

// fitCurve finds the least log loss. It searches the roots of the two numbers, which keeps those from being negative.
func fitCurve(margins *study.Histogram) (learned.Curve, error) {
	total := margins.Total()
	problem := optimize.Problem{Func: func(roots []float64) float64 {
		curve := learned.Curve{Linear: roots[0] * roots[0], Quadratic: roots[1] * roots[1]}
		return margins.Loss(func(margin float64) float64 { return -math.Log((1 + curve.Value(margin)) / 2) }, 1) / total
	}}
	best, err := optimize.Minimize(problem, []float64{1, 1}, nil, &optimize.NelderMead{})
	if err != nil {
		return learned.Curve{}, err
	}
	number := func(i int) float64 { return scalar.Round(best.X[i]*best.X[i], decimals) }
	return learned.Curve{Linear: number(0), Quadratic: number(1)}, nil
}
