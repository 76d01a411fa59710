package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// binEdges part influence by sign and by powers of two. A bin includes the edge nearer to zero,
// and exact zeros are in none.
var binEdges = [...]float64{
	-8, -4, -2, -1, -0.5, -0.25, -0.125, -0.0625, -0.03125, -0.015625, 0,
	0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8,
}

// owned counts judged points by line, bin, and whether Black owns them.
type owned [score.MaxLines][len(binEdges) + 1][2]int64

// calibrate counts how often Black owns a point, for each distinct model under each edge fix that it takes.
func calibrate(ctx context.Context, s *study.Study, out *schema.Batch, models ...influence.Spec) error {
	var specs []influence.Spec
	for _, model := range slices.Compact(models) {
		if !model.Takes("edge") {
			specs = append(specs, model)
			continue
		}
		for _, model.Edge = range []string{"none", "mirror", "normalize"} {
			specs = append(specs, model)
		}
	}
	size, counts := s.Corpus.Size, make([]owned, len(specs)*s.Workers())
	lines := make([]int, size.Points())
	for p := range lines {
		lines[p] = size.Line(board.Point(p)) - 1
	}
	err := s.Each(ctx, specs, func(ctx context.Context, v *study.View) error {
		mine := &counts[v.Model*s.Workers()+v.Worker]
		return v.Walk(ctx, func(move int) {
			values := v.Cursor.Values()
			for _, p := range v.Sheet.Judged(move) {
				if value := values[p]; value != 0 {
					mine[lines[p]][binOf(value)][(v.Owners[p]+1)>>1&1]++
				}
			}
		})
	})
	for i, spec := range specs {
		addCalibration(out, spec, counts[i*s.Workers():][:s.Workers()])
	}
	return err
}

func addCalibration(out *schema.Batch, spec influence.Spec, byWorker []owned) {
	model := schema.Calibration{Candidate: columnsOf(spec), Model: spec.Name, Edge: cmp.Or(spec.Edge, "none")}
	for line := range score.MaxLines {
		for bin := range len(binEdges) + 1 {
			row := model
			row.Line = int32(line + 1)
			for i := range byWorker {
				row.Judged += byWorker[i][line][bin][0] + byWorker[i][line][bin][1]
				row.BlackOwned += byWorker[i][line][bin][1]
			}
			if bin > 0 {
				row.InfluenceLow = table.Some(binEdges[bin-1])
			}
			if bin < len(binEdges) {
				row.InfluenceHigh = table.Some(binEdges[bin])
			}
			if row.Judged > 0 {
				row.BlackShare = float64(row.BlackOwned) / float64(row.Judged)
				schema.Calibrations.Add(out, row)
			}
		}
	}
}

// binOf reads the power of two from the bits of a value that is not zero.
func binOf(value float32) int {
	const bias, smallestPower, perSign = 127, -6, (len(binEdges) + 1) / 2
	word := math.Float32bits(value)
	size := min(max(int(word>>23&0xff)-bias-smallestPower+1, 0), perSign-1)
	return perSign + (size ^ -int(word>>31)) // For a negative value that is perSign - 1 - size.
}
