package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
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

// owned counts scored points by line, by whether Black owns them, and by the sign and exponent of their float32.
type owned [score.MaxLines][2][1 << 9]int64

// calibrate counts how often Black owns a point, for each distinct model under each edge fix that it takes.
// A large study uses some of its games, since a share needs far fewer points than a gain does.
func calibrate(ctx context.Context, whole *study.Study, out *folder.Batch, models ...influence.Spec) error {
	const mostPositions = 100_000
	q := whole.Question
	if whole.Positions > mostPositions { // The games are in a random order.
		q.Games = q.Games[:max(int64(len(q.Games))*mostPositions/whole.Positions, 1)]
	}
	s, err := whole.Pool.Study(q, 0)
	if err != nil {
		return err
	}
	var specs []influence.Spec
	for _, model := range slices.CompactFunc(models, influence.Spec.Equal) {
		if !model.Takes("edge") {
			specs = append(specs, model)
			continue
		}
		for _, edge := range []string{"none", "mirror", "normalize"} {
			specs = append(specs, model.With("edge", edge))
		}
	}
	size, counts := s.Size, make([]owned, len(specs)*s.Workers())
	lines := make([]int, size.Points())
	for p := range lines {
		lines[p] = size.Line(board.Point(p)) - 1
	}
	err = s.Each(ctx, specs, func(ctx context.Context, v *study.View) error {
		// Each point of a game always counts in the same row.
		mine := &counts[v.Model*s.Workers()+v.Worker]
		var rows [board.MaxSide * board.MaxSide]*[1 << 9]int64
		for p, owner := range v.Owners {
			rows[p] = &mine[lines[p]][max(owner, 0)]
		}
		return v.Walk(ctx, func(move int) {
			values := v.Cursor.Values()
			for p := range v.Sheet.Judged(move) {
				const signBit, fractionBits = 1 << 31, 23
				if word := math.Float32bits(values[p]); word&^signBit != 0 {
					rows[p][word>>fractionBits]++
				}
			}
		})
	})
	for i, spec := range specs {
		addCalibration(out, spec, counts[i*s.Workers():][:s.Workers()])
	}
	return err
}

func addCalibration(out *folder.Batch, spec influence.Spec, byWorker []owned) {
	model := Calibration{Candidate: columnsOf(spec), Model: spec.Name, Edge: cmp.Or(spec.Text("edge"), "none")}
	for line := range score.MaxLines {
		var bins [len(binEdges) + 1]Calibration
		for i := range byWorker {
			white, black := &byWorker[i][line][0], &byWorker[i][line][1]
			for top := range black {
				bins[binOf(top)].Judged += white[top] + black[top]
				bins[binOf(top)].BlackOwned += black[top]
			}
		}
		for bin := range bins {
			row := model
			row.Line, row.Judged, row.BlackOwned = int32(line+1), bins[bin].Judged, bins[bin].BlackOwned
			if bin > 0 {
				row.InfluenceLow = table.Some(binEdges[bin-1])
			}
			if bin < len(binEdges) {
				row.InfluenceHigh = table.Some(binEdges[bin])
			}
			if row.Judged > 0 {
				row.BlackShare = float64(row.BlackOwned) / float64(row.Judged)
				Calibrations.Add(out, row)
			}
		}
	}
}

// binOf takes the sign and exponent of a float32 that is not zero.
func binOf(top int) int {
	const bias, smallestPower, perSign, negative = 127, -6, (len(binEdges) + 1) / 2, 1 << 8
	size := min(max(top%negative-bias-smallestPower+1, 0), perSign-1)
	if top >= negative {
		return perSign - 1 - size
	}
	return perSign + size
}
