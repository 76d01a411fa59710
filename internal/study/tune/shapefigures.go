package tune

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// smallestWeight is where the logarithmic axis of a shape ends.
const smallestWeight = 1e-4

func (r *page) shape() report.Figure {
	c := &report.Chart{KeyLabel: "distance", ValueLabel: "weight, relative to distance 1", Floor: smallestWeight}
	for _, row := range r.Kernel {
		label := "fitted weight"
		p := report.Estimate(row.Distance, 1, int64(r.TrainGames), table.Some(row.Weight), row.Low, row.High)
		if row.Weight < 0 {
			label, p.Value, p.Low, p.High = "negative weight, by its size", -p.Value, -p.High, -p.Low
		}
		c.Add(label, p).Dots = true
	}
	for _, rival := range r.Rivals {
		for distance := 1.0; len(r.Kernel) > 0 && distance <= r.Kernel[len(r.Kernel)-1].Distance; distance += 0.25 {
			weight := math.Pow(distance, -rival.Model.Value("exponent"))
			if rival.Model.Family == "exponential" {
				weight = math.Pow(rival.Model.Value("base"), distance-1)
			}
			if weight >= smallestWeight {
				c.Add(rival.Model.Name, report.Point{Key: distance, Value: weight}).Plain = true
			}
		}
	}
	return c.As("shape", "How influence falls with distance", "A free weight for each offset, with its 95% interval "+
		"by whole games, under the best power law and the best exponential decay. On this axis exponential decay "+
		"is a straight line. A whisker that reaches the bottom takes in zero.")
}

// kernelOnABoard shows the weights alone, without the winner's edge fix or strength.
func (r *page) kernelOnABoard() report.Figure {
	size, sizeErr := configs.Board(r.Answer.Board).Size()
	model, err := influence.New(influence.Spec{Family: "kernel"}.With("weights", r.Winner.Weights()))
	if err != nil || sizeErr != nil {
		return report.Figure{}
	}
	b := draw.Board{Size: size, Stones: make([]board.Color, size.Points()), Last: board.Pass, Threshold: 1.0 / 64}
	b.Stones[size.Point(size.Width/2, size.Height/2)] = board.Black
	b.Values = influence.Compute(model, size, b.Stones)
	const caption = "The influence of one stone. Each tint is a doubling, and orange is a negative weight."
	return report.Figure{Name: "kernel", Title: "The kernel on a board", Caption: caption, Drawing: report.BoardDrawing{Board: b}}
}
