package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

const lines = len(learned.Curves{})

// calibration sets Black's stated chance against the outcome, in bins of 5 points.
type calibration struct {
	gaps   [20]float64
	points float64
}

func (c *calibration) add(stated float64, owner board.Color) {
	bin := min(int(stated*float64(len(c.gaps))), len(c.gaps)-1)
	c.gaps[bin] += stated - float64(1+owner)/2
	c.points++
}

// meanGap weighs each bin by its points, and is in percentage points.
func (c *calibration) meanGap() (gap float64) {
	for _, sum := range c.gaps {
		gap += math.Abs(sum)
	}
	return 100 * gap / c.points
}

func printCalibration(ctx context.Context, w io.Writer, leftOut games, curves learned.Curves) error {
	const all = len(score.Phases)
	var table [all + 1][lines]calibration
	err := leftOut.each(ctx, decay, func(p judged) {
		stated := (1 + curves[p.line].Value(float64(p.value))) / 2
		table[p.phase][p.line].add(stated, p.owner)
		table[all][p.line].add(stated, p.owner)
	})
	if err != nil {
		return err
	}
	const title = "Calibration error in points, on lines 1 to 4 and higher, over %d games on %v that the fit left out\n"
	page := fmt.Sprintf(title, len(leftOut.list), leftOut.size)
	for phase, name := range append(score.Phases[:], "all") {
		page += fmt.Sprintf("  %-8s", name)
		for _, c := range table[phase] {
			page += fmt.Sprintf("%6.1f", c.meanGap())
		}
		page += "\n"
	}
	_, err = io.WriteString(w, page)
	return err
}

// drawEdge shows how often the favoured side owns a point on each line, for one band of each model's values.
func drawEdge(ctx context.Context, file string, leftOut games, curves learned.Curves) error {
	weak := func(p judged) bool { return max(p.value, -p.value) >= 1./8 && max(p.value, -p.value) < 1./4 }
	likely := func(p judged) bool {
		stated := (1 + math.Abs(curves[p.line].Value(float64(p.value)))) / 2
		return stated >= 0.65 && stated < 0.75
	}
	chart := report.Chart{KeyLabel: "line (5 stands for all higher ones too)", ValueLabel: "owned by the favoured side, %"}
	for _, band := range []struct {
		label string
		spec  influence.Spec
		has   func(judged) bool
	}{
		{"power 2.4, from 1/8 to 1/4", influence.Spec{}, weak},
		{"the same with mirrors", influence.Spec{}.With("edge", "mirror"), weak},
		{"the same normalized", influence.Spec{}.With("edge", "normalize"), weak},
		{"chance, from 65% to 75%", decay, likely},
	} {
		var points, owned [lines]float64
		err := leftOut.each(ctx, band.spec, func(p judged) {
			if band.has(p) {
				points[p.line]++
				if p.value*float32(p.owner) > 0 {
					owned[p.line]++
				}
			}
		})
		if err != nil {
			return err
		}
		for line := range lines {
			chart.Add(band.label, report.Point{Key: float64(line + 1), Value: 100 * owned[line] / points[line]})
		}
	}
	svg, err := report.Figure{Drawing: &chart}.SVG()
	if err != nil {
		return err
	}
	return os.WriteFile(file, svg, 0o644)
}
