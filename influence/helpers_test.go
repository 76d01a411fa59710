package influence

import (
	"fmt"
	"math"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// everyKind takes each family and each path through the radial ones.
var everyKind = []Spec{
	{},
	Spec{}.With("exponent", 8),
	Spec{}.With("edge", "mirror"),
	Spec{}.With("edge", "normalize"),
	Spec{}.With("walls", "block"),
	Spec{}.With("walls", "block").With("edge", "mirror").With("radius", 9),
	Spec{}.With("strength", "fitted"),
	Spec{}.With("strength", "fitted").With("exponent", 1).With("radius", 3),
	Spec{}.With("strength", "fitted").With("walls", "block").With("edge", "normalize").With("radius", 6),
	{Family: "exponential"},
	Spec{Family: "nearest"}.With("radius", 4),
	{Family: "zobrist"},
	{Family: "bouzy"},
	Spec{Family: "bouzy"}.With("dilations", 5).With("erosions", 21),
	{Family: "best"},
	{Family: "chance"},
}

func sizeOf(width, height int) board.Size { return board.Size{Width: width, Height: height} }

var testSizes = []board.Size{sizeOf(1, 1), sizeOf(1, 6), sizeOf(2, 2), sizeOf(8, 8), sizeOf(25, 4), sizeOf(7, 12), sizeOf(19, 19)}

func resolved(t testing.TB, s Spec) Spec {
	t.Helper()
	s, err := s.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func modelOf(t testing.TB, s Spec) Model {
	t.Helper()
	model, err := New(s)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func forEach(t *testing.T, specs []Spec, test func(t *testing.T, s Spec, model Model)) {
	for _, s := range specs {
		s = resolved(t, s)
		t.Run(s.Name, func(t *testing.T) { test(t, s, modelOf(t, s)) })
	}
}

// mapOf sets a position up in one step.
func mapOf(model Model, size board.Size, stones []board.Color) Map {
	var changes []board.Change
	for p, color := range stones {
		if color != board.Empty {
			changes = append(changes, board.Change{Point: board.Point(p), After: color})
		}
	}
	m := model.NewMap(size)
	m.Update(stones, changes)
	return m
}

func valuesOf(m Map, size board.Size) []float32 {
	values := make([]float32, size.Points())
	m.Values(values)
	return values
}

// randomPositions runs from sparse to crowded.
func randomPositions(seed uint64, size board.Size) [][]board.Color {
	moves := size.Points() + 2
	replay := gametest.Replay(gametest.Random(seed, size, moves))
	return [][]board.Color{replay.Position(2), replay.Position(moves / 6), replay.Position(moves / 2), replay.Position(moves)}
}

// follow takes a map through a game, and calls read after each stride moves.
func follow(m Map, replay *game.Replay, stride int, read func(stones []board.Color)) {
	m.Reset()
	stones := make([]board.Color, len(replay.Final()))
	var changes []board.Change
	for move := range replay.Moves() + 1 {
		if changes = append(changes, replay.Changes(move)...); move%stride == 0 {
			for _, change := range changes {
				stones[change.Point] = change.After
			}
			m.Update(stones, changes)
			changes = changes[:0]
			read(stones)
		}
	}
}

func signOf(value float64) board.Color {
	if value == 0 {
		return board.Empty
	}
	return board.Color(math.Copysign(1, value))
}

func diagramOf(size board.Size, colors []board.Color) (text string) {
	for p, color := range colors {
		if p%size.Width == 0 {
			text += "\n"
		}
		text += fmt.Sprintf("%c ", "O.X"[color+1])
	}
	return text
}
