package ownership

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// sekiWithEyes has an eye for each side.
const sekiWithEyes = `
	w O . X b X O w w
	O O O X X X O w w
	X X X O O O O w w
	b b X X X O w w w
	b X b b X O w w w
	b b b b X O w w w`

// positions have Black to move, and no prisoners.
var positions = []struct {
	name, diagram   string
	territory, area int
}{
	{"closed borders", `
		b b X O w w w
		b b X O w w w
		b b X O w w w
		b b X O w w w
		b b X O w w w`, -5, -5},
	{"dame are filled in turn", `
		b b X . O w w
		b b X . O w w
		b b X . O w w
		b b X . O w w
		b b X . O w w`, 0, 1},
	{"lone dead stones", `
		b X b b X O w O w w
		b X b b X O w O w w
		b X X X X O O O x w
		b o b b X O w w x w
		b b b b X O w w w w`, -2, 0},
	{"one eye is dead", `
		b o b X b X O w w
		o o X X b X O w w
		X X X b b X O w w
		b b b b b X O w w
		b b b b b X O w w`, 12, 15},
	{"a false eye is no second eye", `
		b o b o X b X O w
		o o o X X b X O w
		X X X X b b X O w
		b b b b b b X O O
		b b b b b b X O w`, 24, 25},
	{"two eyes live", `
		w O w O X b b
		O O O O X b b
		X X X X X b b
		b b b b b b b`, 11, 12},
	{"a bulky five with a stone at its centre is dead", `
		b X b o X b b
		b b o o X b b
		o o o X X b b
		X X X X b b b
		b b b b b b b`, 32, 35},
	{"seki with two shared liberties", `
		X X O . X O w w
		b X O . X O w w
		b X O O X O w w
		b X X X O O w w
		b b b X O w w w
		b b b X O w w w`, -5, -4},
	{"seki with an eye each, and eyes that score only by area", sekiWithEyes, -6, -5},
	{"three stones inside an eye of five make a seki", `
		. X X X . O X b b
		O O O O O O X b b
		X X X X X X X b b
		b b b b b b b b b`, 15, 20},
	{"a big eye beats a small one", `
		O X b o o X b o b o X b b
		O X o o X X X o o o X b b
		O X X X X O O X X X X b b
		O O O O O O O X b b b b b
		w w w w w w O X b b b b b
		w w w w w w O X b b b b b`, 30, 26},
	{"an eye beats no eye on a shared liberty", `
		b X b o o X b b
		X X X o o X b b
		O O O X X X b b
		w w O O O X b b
		w w w w O X b b`, 14, 14},
	{"three strays behind a wall", `
		b b b b X O w w w
		b o b b X O w w w
		b b b b X O w w w
		b b b b X O w w w
		b b o b X O w x w
		b b b b X O w w w
		b b b b X O w w w
		b o b b X O w w w
		b b b b X O w w w`, 11, 9},
	{"a seki with open dame, and a wall in two chains", `
		b X b X X X .
		b X X X O O O
		b b X . O X .
		b b X . O X O
		b b X . O X .
		b b X X O O O
		b b b X X X .`, 14, 24},
	{"the last ko is connected", `
		b b X X O w w w
		b b X O O w w w
		b X b X O w w w
		b b X O O w w w
		b b X X O w w w`, -6, -4},
	{"a dame forces a connection", `
		b b b X . O w w
		b b X O O O w w
		b b X X X O w w
		b b b b X O w w
		b b b b X O w w`, 4, 4},
	{"a cutting point that cannot be used costs nothing", `
		b b b X O w w w
		b b b X O w w w
		b b b X O O w w
		b b b b X O w w
		b b b b X O w w`, 4, 4},
}

func TestPositionsByPlayouts(t *testing.T) {
	for _, position := range positions {
		t.Run(position.name, func(t *testing.T) {
			g, want := finished(position.diagram), symbols(position.diagram)
			for seed := range uint64(8) {
				result := mustJudge(t, NewJudge(Settings{Seed: seed}, nil), g)
				if got := drawn(g, result.Owners); got != want {
					t.Fatalf("seed %d: got %s%s\nwant%s", seed, result.Warning, inRows(g, got), inRows(g, want))
				}
			}
		})
	}
}

// TestCount is told the dead stones, so no playout has a part in it.
func TestCount(t *testing.T) {
	for _, position := range positions {
		t.Run(position.name, func(t *testing.T) {
			for turn := range board.Symmetries {
				g := finished(position.diagram)
				var dead []board.Point
				for p, symbol := range symbols(position.diagram) {
					if symbol == 'x' || symbol == 'o' {
						dead = append(dead, turn.Point(g.Size, board.Point(p)))
					}
				}
				g = g.Transform(turn)
				var final grid
				final.load(g.Size, gametest.Replay(g).Final())
				count := new(counter).countFilled(&final, enclose(&final, final.chainsOf(dead)), black)
				if count.territory != position.territory || count.area != position.area {
					t.Fatalf("symmetry %d: got %+v, want %d and %d", turn, count, position.territory, position.area)
				}
			}
		})
	}
}

func TestTwoPassesCountTheBoardAsLeft(t *testing.T) {
	for _, c := range []struct {
		name, diagram   string
		territory, area int
	}{
		{"dame are nobody's", `
			b b X . O w w
			b b X . O w w
			b b X . O w w
			b b X . O w w
			b b X . O w w`, 0, 0},
		{"no connection is forced", `
			b b X . O w w
			b b X X O w w
			b X b X O w w
			b X X X O w w
			b b b X O w w`, 0, 4},
		{"a false eye is no territory", `
			b b X b X O w w
			b b X X O O w w
			b b b X O w w w
			b b b X O w w w`, 0, 2},
		{"a wall with liberties outside crushes a living shape", `
			w x x x x w O . X b b
			O O O O O O O . X b b
			X X X X X X X X X b b
			b b b b b b X X X b b`, 4, 14},
		{"an eye in seki scores only by area", sekiWithEyes, -6, -5},
	} {
		g := finished(c.diagram)
		g.Moves = []game.Move{{Color: board.Black, Point: board.Pass}, {Color: board.White, Point: board.Pass}}
		got := mustJudge(t, NewJudge(Settings{}, nil), g)
		if drawn(g, got.Owners) != symbols(c.diagram) || got.TerritoryLead != c.territory || got.AreaLead != c.area {
			t.Errorf("%s: got %d and %d in%s", c.name, got.TerritoryLead, got.AreaLead, picture(g, got.Owners))
		}
	}
}
