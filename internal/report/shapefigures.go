package report

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// smallestWeight is where the logarithmic axis of a shape ends.
const smallestWeight = 1e-4

func (r *Results) shape() figure {
	c := &chart{keyLabel: "distance", valueLabel: "weight, relative to distance 1", floor: smallestWeight}
	for _, row := range r.Kernel {
		label := "fitted weight"
		p := estimate(row.Distance, 1, int64(r.Tuning.TrainGames), table.Some(row.Weight), row.Low, row.High)
		if row.Weight < 0 {
			label, p.value, p.low, p.high = "negative weight, by its size", -p.value, -p.high, -p.low
		}
		c.add(label, p).dots = true
	}
	for _, rival := range r.Tuning.Rivals {
		for distance := 1.0; len(r.Kernel) > 0 && distance <= r.Kernel[len(r.Kernel)-1].Distance; distance += 0.25 {
			weight := math.Pow(distance, -rival.Model.Exponent)
			if rival.Model.Family == "exponential" {
				weight = math.Pow(rival.Model.Base, distance-1)
			}
			if weight >= smallestWeight {
				c.add(rival.Model.Name, point{key: distance, value: weight}).plain = true
			}
		}
	}
	return c.as("shape", "How influence falls with distance", "A free weight for each offset, with its 95% interval "+
		"by whole games, under the best power law and the best exponential decay. On this axis exponential decay "+
		"is a straight line. A whisker that reaches the bottom takes in zero.")
}

// boardDrawing is a position with its map.
type boardDrawing struct{ draw.Board }

func (b boardDrawing) picture(vg.Length) (draw.Picture, error) { return b.Picture() }

func (b boardDrawing) rows() [][]any {
	rows := [][]any{{"x", "y", "influence"}}
	for p, value := range b.Values {
		x, y := b.Size.XY(board.Point(p))
		rows = append(rows, []any{float64(x), float64(y), float64(value)})
	}
	return rows
}

// kernelOnABoard shows the weights alone, without the winner's edge fix or strength.
func (r *Results) kernelOnABoard() figure {
	size, sizeErr := configs.Board(r.Tuning.Board).Size()
	model, err := influence.New(influence.Spec{Family: "kernel"}.WithWeights(r.Tuning.Winner.Weights()))
	if err != nil || sizeErr != nil {
		return figure{}
	}
	b := draw.Board{Size: size, Stones: make([]board.Color, size.Points()), Last: board.Pass, Threshold: 1.0 / 64}
	b.Stones[size.Point(size.Width/2, size.Height/2)] = board.Black
	b.Values = influence.Compute(model, size, b.Stones)
	const caption = "The influence of one stone. Each tint is a doubling, and orange is a negative weight."
	return figure{"kernel", "The kernel on a board", caption, boardDrawing{b}}
}
