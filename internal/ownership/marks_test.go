package ownership

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// withMarks is a game of unknown ending that marks the diagram's b and w, and its dead stones if onStones.
func withMarks(diagram string, onStones bool) *game.Game {
	g := gametest.FromDiagram(strings.ToUpper(diagram))
	for p, symbol := range symbols(diagram) {
		switch {
		case symbol == 'b', symbol == 'o' && onStones:
			g.BlackMarks = append(g.BlackMarks, board.Point(p))
		case symbol == 'w', symbol == 'x' && onStones:
			g.WhiteMarks = append(g.WhiteMarks, board.Point(p))
		}
	}
	return g
}

func TestMarksWithOrWithoutDeadStones(t *testing.T) {
	const diagram = `
		b o b X O w w
		o o b X O x w
		b b b X . O w
		X X X X . O w`
	for _, onStones := range []bool{true, false} {
		g := withMarks(diagram, onStones)
		result := mustJudge(t, NewJudge(Settings{}, nil), g)
		if drawn(g, result.Owners) != symbols(diagram) || result.Source != "marks" || len(result.Dead) != 4 ||
			result.TerritoryLead != 5 || result.AreaLead != 6 || result.Doubtful != 0 {
			t.Errorf("marks on stones %v: got %+v", onStones, result)
		}
	}
}

func TestScatteredMarksStandAsTheyAre(t *testing.T) {
	random, judge := rand.New(rand.NewPCG(9, 10)), NewJudge(Settings{}, nil)
	for seed := range uint64(20) {
		g := gametest.Random(seed, board.Size{Width: 13, Height: 13}, 60)
		want := map[int]board.Color{}
		for p, stone := range gametest.Replay(g).Final() {
			switch {
			case stone != board.Empty:
			case random.IntN(2) == 0:
				want[p], g.BlackMarks = board.Black, append(g.BlackMarks, board.Point(p))
			default:
				want[p], g.WhiteMarks = board.White, append(g.WhiteMarks, board.Point(p))
			}
		}
		result := mustJudge(t, judge, g)
		for p, owner := range want {
			if result.Source != "marks" || result.Owners[p] != owner {
				t.Fatalf("seed %d, point %d: got %+v", seed, p, result)
			}
		}
	}
}

func TestAFewMarksAreANote(t *testing.T) {
	g := finished(positions[0].diagram)
	g.WhiteMarks = []board.Point{0, 1}
	counted, dependsIfCounted := mustJudge(t, NewJudge(Settings{}, nil), g), Depends(g)
	if counted.Source != "playouts" || drawn(g, counted.Owners) != symbols(positions[0].diagram) {
		t.Errorf("a counted game got %+v", counted)
	}
	g.Result.Ending = game.EndingTime
	other := mustJudge(t, NewJudge(Settings{}, nil), g)
	if other.Owners != nil || !strings.HasPrefix(other.Warning, "stops_early: ") || Depends(g) == dependsIfCounted {
		t.Errorf("another ending got %+v, and depends on %q", other, Depends(g))
	}
}
