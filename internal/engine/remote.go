package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// OutputParameter says what the values of a Remote model are.
var OutputParameter = influence.Parameter{Name: "output", Kind: influence.Choice, Setup: true, Choices: []string{
	string(influence.AsInfluence), string(influence.AsProbability), string(influence.AsOwnership), string(influence.AsLogit),
}}

// Remote is a model in another process: a user's program, or a function in the Python that called this one.
// docs/own-model.md describes the messages.
type Remote struct {
	Spec influence.Spec
	// Ask sends a request and gives the answer to accept. Several goroutines may call it.
	Ask func(ctx context.Context, request table.Message, accept func(table.Message) error) error
}

// NewMap asks for one position at a time, which will do for a single picture.
func (r *Remote) NewMap(size board.Size) influence.Map {
	one := func(ctx context.Context, size board.Size, stones []board.Color, s influence.Situation, values []float32) error {
		computed, err := r.Maps(ctx, influence.Positions{Size: size, Stones: stones, Situations: []influence.Situation{s}})
		copy(values, computed)
		return err
	}
	return influence.SituatedFunc(one).NewMap(size)
}

// Maps implements influence.Batched.
func (r *Remote) Maps(ctx context.Context, positions influence.Positions) (values []float32, err error) {
	parameters := []float64{}
	for _, p := range r.Spec.Parameters() {
		if !p.Setup {
			parameters = append(parameters, r.Spec.Value(p.Name))
		}
	}
	request := MessageOf(positions, map[string]any{"kind": "model", "name": r.Spec.Name, "parameters": parameters})
	err = r.Ask(ctx, request, func(answer table.Message) error {
		if values, err = valuesOf(answer, positions); err != nil {
			return err
		}
		return toMaps(values, r.Spec.Output(), positions.Size)
	})
	return values, err
}

// MessageOf has a row for each position. It adds the board's size to a header of plain values.
func MessageOf(positions influence.Positions, header map[string]any) table.Message {
	rows := len(positions.Situations)
	toMove, moves, lastMoves := make([]board.Color, rows), make([]int32, rows), make([]int32, rows)
	komis := slices.Repeat([]float32{float32(math.NaN())}, rows)
	for i, s := range positions.Situations {
		toMove[i], moves[i], lastMoves[i] = s.ToMove, int32(s.Move), int32(s.LastMove)
		if s.HasKomi {
			komis[i] = float32(s.Komi)
		}
	}
	header["height"], header["width"] = positions.Size.Height, positions.Size.Width
	text, _ := json.Marshal(header)
	return table.Message{Header: string(text), Rows: rows, Arrays: map[string]table.Array{
		"stones": table.ArrayOf(positions.Stones), "to_move": table.ArrayOf(toMove), "move": table.ArrayOf(moves),
		"last_move": table.ArrayOf(lastMoves), "komi": table.ArrayOf(komis),
	}}
}

func valuesOf(answer table.Message, positions influence.Positions) ([]float32, error) {
	if values, err := table.ValuesOf[float32](answer, "values", len(positions.Stones)); err == nil {
		return values, nil
	}
	wide, err := table.ValuesOf[float64](answer, "values", len(positions.Stones))
	if err != nil {
		return nil, fmt.Errorf("its answer has the wrong shape: the column values must have %d floats for each of %d positions",
			positions.Size.Points(), len(positions.Situations))
	}
	values := make([]float32, len(wide))
	for i, value := range wide {
		values[i] = float32(value)
	}
	return values, nil
}

// toMaps checks the values, and makes them positive for Black.
func toMaps(values []float32, output influence.Output, size board.Size) error {
	const rounding = 1e-5
	low, high, wanted := float32(-math.MaxFloat32), float32(math.MaxFloat32), "a finite number"
	switch output {
	case influence.AsProbability:
		low, high, wanted = -rounding, 1+rounding, "a probability, from 0 to 1"
	case influence.AsOwnership:
		low, high, wanted = -1-rounding, 1+rounding, "an ownership, from -1 to 1"
	}
	for i, value := range values {
		if !(low <= value && value <= high) {
			x, y := size.XY(board.Point(i % size.Points()))
			return fmt.Errorf("it gave %v at row %d, column %d of a position, which is not %s", value, y, x, wanted)
		}
		if output == influence.AsProbability {
			values[i] = 2*value - 1
		}
	}
	return nil
}
