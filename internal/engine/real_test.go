package engine

import (
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func TestRealGNUGo(t *testing.T) {
	gametest.Slow(t)
	e, err := GTPJudge("gnugo --mode gtp", Patience{})
	if err != nil {
		t.Skip(err)
	}
	checkDemoGames(t, closing(t, e, nil))
}

func TestRealKataGo(t *testing.T) {
	gametest.Slow(t)
	e, err := KataGoJudge(KataGoOptions{Model: os.Getenv("SEIRYOKU_KATAGO_MODEL"), Visits: 4})
	if err != nil {
		t.Skip("set SEIRYOKU_KATAGO_MODEL and put katago on PATH: ", err)
	}
	t.Chdir(t.TempDir())
	checkDemoGames(t, closing(t, e, nil))

	// No symmetry or change of colours carries this board to itself, and either player may be next.
	g := gametest.FromDiagram(`
		. X . X O . O . .
		X X X X O O O O O
		O . X O O . . . .
		. X X O . . O . .
		. X O O . . . . X`)
	g.Komi, g.HasKomi, g.Result.Ending = 999.25, true, game.EndingScore
	for _, last := range []game.Move{{Color: board.Black, Point: 36}, {Color: board.White, Point: 7}} {
		g.Moves = []game.Move{last}
		if result := judge(t, e, g); !slices.Equal(result.Dead, []board.Point{18, 44}) || result.Raw[0] < 0.5 || result.Raw[8] > -0.5 {
			t.Errorf("after %+v: got %+v", last, result)
		}
	}
	e.Close()
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("KataGo left %v behind", left)
	}
}

func judge(t *testing.T, e ownership.Engine, g *game.Game) ownership.Result {
	t.Helper()
	result, err := ownership.NewJudge(ownership.Settings{}, e).Judge(t.Context(), g, gametest.Replay(g))
	if err != nil || result.Source != e.Name() {
		t.Fatalf("got %v, %q", err, result.Warning)
	}
	return result
}

// checkDemoGames wants the recorded results, and the same answer for a game that comes round again.
func checkDemoGames(t *testing.T, e ownership.Engine) {
	seen := map[string]ownership.Result{}
	for name := range strings.FieldsSeq("game-01.sgf game-02.sgf game-04.sgf game-01.sgf") {
		data, _ := fs.ReadFile(demo.Games(), name)
		for g, err := range sgfio.Games(data) {
			if err != nil {
				t.Fatal(err)
			}
			result := judge(t, e, g)
			recorded, _ := g.Result.Lead()
			if lead, _ := result.Lead(g); lead != recorded || len(result.Dead) == 0 {
				t.Errorf("%s: a lead of %v with %d dead stones, want %v", name, lead, len(result.Dead), recorded)
			}
			if first, again := seen[name]; again && !reflect.DeepEqual(first, result) {
				t.Errorf("%s has another result the second time", name)
			}
			seen[name] = result
		}
	}
	if len(seen) != 3 {
		t.Errorf("judged %d games", len(seen))
	}
}
