package ownership

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func mustPlayOut(t testing.TB, j *Judge, g *game.Game) Result {
	t.Helper()
	result, err := j.PlayOut(t.Context(), g, gametest.Replay(g))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAnEndingDependsOnlyOnTheSeedAndTheMoves(t *testing.T) {
	t.Parallel()
	used := NewJudge(Settings{Playouts: 3}, nil)
	for _, g := range demoGames(t, Resigned) {
		want := mustPlayOut(t, NewJudge(Settings{}, nil), g)
		if !want.PlayedOut || want.Counted || want.Source != "playouts" {
			t.Fatalf("got %+v", want)
		}
		mustJudge(t, used, finished(positions[len(g.Moves)%len(positions)].diagram))
		other := &game.Game{
			Size: g.Size, Setup: g.Setup, Moves: g.Moves,
			Komi: -40, Handicap: 5, Rules: "Chinese", BlackMarks: []board.Point{0},
		}
		if !reflect.DeepEqual(mustPlayOut(t, used, other), want) {
			t.Errorf("the game of %d moves has two endings", len(g.Moves))
		}
		if slices.Equal(mustPlayOut(t, NewJudge(Settings{Seed: 7}, nil), g).Owners, want.Owners) {
			t.Errorf("the game of %d moves has one ending for two seeds", len(g.Moves))
		}
	}
}

func TestAnEndingKeepsWhatIsSettled(t *testing.T) {
	t.Parallel()
	const diagram = `
		w O w O X b b
		O O O O X b b
		X X X X X b o
		b b b b b b b`
	g := finished(diagram)
	result := mustPlayOut(t, NewJudge(Settings{}, nil), g)
	if drawn(g, result.Owners) != symbols(diagram) || !slices.Equal(result.Dead, []board.Point{20}) {
		t.Errorf("dead %v in%s", result.Dead, picture(g, result.Owners))
	}
}

func TestAnEndingLeavesDameToNobody(t *testing.T) {
	t.Parallel()
	const diagram = `
		b X b X X O w O w
		X X X X . O O O O
		b X b X X O w O w`
	g := finished(diagram)
	if result := mustPlayOut(t, NewJudge(Settings{}, nil), g); drawn(g, result.Owners) != symbols(diagram) {
		t.Errorf("got%s", picture(g, result.Owners))
	}
}

func TestAnEndingStartsWithTheSideToMove(t *testing.T) {
	t.Parallel()
	// Black can connect four stones, or White can capture them.
	g := finished(`
		. X . X . X X X X O . O .
		X X X X X O O O O O O O O`)
	for last, want := range map[game.Move]board.Color{
		{Color: board.Black, Point: 13}: board.White, {Color: board.White, Point: 25}: board.Black,
	} {
		moved := *g
		moved.Setup = append(slices.Clone(g.Setup), game.Placement{Point: last.Point})
		moved.Moves = []game.Move{last}
		if got := mustPlayOut(t, NewJudge(Settings{}, nil), &moved).Owners; got[8] != want {
			t.Errorf("after %+v, got%s", last, picture(&moved, got))
		}
	}
}

func TestAnEndingLeavesLaterJudgementsAlone(t *testing.T) {
	t.Parallel()
	used := NewJudge(Settings{}, nil)
	for _, g := range demoGames(t, Counted) {
		mustPlayOut(t, used, g)
		if !reflect.DeepEqual(mustJudge(t, used, g), mustJudge(t, NewJudge(Settings{}, nil), g)) {
			t.Errorf("the game of %d moves has two results", len(g.Moves))
		}
	}
}

func TestAnyBoardGetsAnEnding(t *testing.T) {
	t.Parallel()
	random, judge := rand.New(rand.NewPCG(3, 4)), NewJudge(Settings{}, nil)
	for seed := range uint64(300) {
		side := []int{2, 6, board.MaxSide}[seed%3]
		size := board.Size{Width: 1 + random.IntN(side), Height: 1 + random.IntN(side)}
		g := gametest.Random(seed, size, random.IntN(2)*random.IntN(3*size.Points()))
		for range random.IntN(2) * random.IntN(4*size.Points()) {
			g.Setup = append(g.Setup, game.Placement{
				AfterMove: len(g.Moves), Color: board.Color(random.IntN(3) - 1),
				Point: board.Point(random.IntN(size.Points())),
			})
		}
		if result := mustPlayOut(t, judge, g); len(result.Owners) != size.Points() {
			t.Fatalf("seed %d, %v: %+v", seed, size, result)
		}
	}
}

func TestAnEngineGivesTheChancesOfAnEnding(t *testing.T) {
	t.Parallel()
	g := finished(strings.Repeat(strings.Repeat(".", 20)+"\n", 20))
	for value, want := range map[float32][2]int{-1: {0, 0}, -0.5: {75, 125}, 0.8: {340, 380}, 1: {400, 400}} {
		values := slices.Repeat([]float32{value}, 400)
		result := mustPlayOut(t, NewJudge(Settings{}, cannedEngine{verdict: Assessment{Values: values}}), g)
		blacks := strings.Count(drawn(g, result.Owners), "b")
		if blacks < want[0] || blacks > want[1] || slices.Contains(result.Owners, board.Empty) ||
			result.Source != "canned" || !result.PlayedOut {
			t.Errorf("a value of %v gives Black %d of 400 points in %+v", value, blacks, result)
		}
	}
}

func TestAnEndingWithoutTheEngine(t *testing.T) {
	t.Parallel()
	g, grades := demoGames(t, Resigned)[0], Assessment{Values: []float32{}}
	byPlayouts := mustPlayOut(t, NewJudge(Settings{}, nil), g)
	for name, c := range map[string]struct {
		engine cannedEngine
		want   Result
	}{
		"it lists dead stones": {cannedEngine{err: errors.New("it must not be asked")}, byPlayouts},
		"it refuses":           {cannedEngine{grades, ErrEngineRefused}, byPlayouts},
		"it crashes":           {cannedEngine{grades, errors.New("oh")}, Result{Warning: "engine_failed: oh", Failed: true}},
	} {
		if got := mustPlayOut(t, NewJudge(Settings{}, c.engine), g); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func BenchmarkPlayOut(b *testing.B) {
	games, judge := demoGames(b, Resigned), NewJudge(Settings{}, nil)
	var replays []*game.Replay
	for _, g := range games {
		replays = append(replays, gametest.Replay(g))
	}
	for i := 0; b.Loop(); i = (i + 1) % len(games) {
		if _, err := judge.PlayOut(b.Context(), games[i], replays[i]); err != nil {
			b.Fatal(err)
		}
	}
}
