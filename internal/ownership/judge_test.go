package ownership

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func TestClassify(t *testing.T) {
	stone, pass := game.Move{Color: board.Black}, game.Move{Color: board.White, Point: board.Pass}
	for _, c := range []struct {
		ending game.Ending
		moves  []game.Move
		marks  []board.Point
		want   Status
	}{
		{game.EndingScore, nil, nil, Counted},
		{game.EndingUnknown, []game.Move{stone, pass, pass}, nil, Counted},
		{game.EndingUnknown, []game.Move{pass, stone, pass}, nil, Unfinished},
		{game.EndingUnknown, []game.Move{pass}, nil, Unfinished},
		{game.EndingTime, []game.Move{stone}, nil, Unfinished},
		{game.EndingResign, []game.Move{stone, pass, pass}, nil, Resigned},
		{game.EndingResign, nil, []board.Point{0}, Marked},
	} {
		g := &game.Game{Result: game.Result{Ending: c.ending}, Moves: c.moves, WhiteMarks: c.marks}
		if got := Classify(g); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// The demo games were counted from KataGo's ownership, with no help from this package.
func TestDemoGamesMatchTheirResults(t *testing.T) {
	judge, games, exact := NewJudge(Settings{}, nil), demoGames(t, Counted), 0
	for _, g := range games {
		result := mustJudge(t, judge, g)
		recorded, _ := g.Result.Lead()
		if lead, known := result.Lead(g); known && lead == recorded {
			exact++
		}
	}
	if exact < len(games)*9/10 {
		t.Errorf("%d of %d leads match", exact, len(games))
	}
}

func TestResultIgnoresTheHeaderAndEarlierGames(t *testing.T) {
	used := NewJudge(Settings{}, nil)
	for _, g := range demoGames(t, Counted) {
		mustJudge(t, used, finished(positions[len(g.Moves)%len(positions)].diagram))
		other := *g
		other.Komi, other.Handicap = -40, 5
		other.Rules = map[string]string{"area": "AGA", "territory": "Korean"}[Depends(g)]
		other.Result = game.Result{Ending: g.Result.Ending, Winner: game.Draw}
		if !reflect.DeepEqual(mustJudge(t, used, &other), mustJudge(t, NewJudge(used.settings, nil), g)) {
			t.Errorf("the game of %d moves has two results", len(g.Moves))
		}
	}
}

func TestResignedGamesAreNotJudged(t *testing.T) {
	for _, g := range demoGames(t, Resigned) {
		if result := mustJudge(t, NewJudge(Settings{}, nil), g); !reflect.DeepEqual(result, Result{}) {
			t.Fatalf("got %+v", result)
		}
	}
}

func TestRecordsThatStopEarly(t *testing.T) {
	judge := NewJudge(Settings{}, nil)
	for _, g := range demoGames(t, Counted) {
		for _, moves := range []int{0, 1, 2, 9, 40, 120} {
			cut := *g
			cut.Moves = g.Moves[:moves]
			result := mustJudge(t, judge, &cut)
			if result.Owners != nil || !strings.HasPrefix(result.Warning, "stops_early: ") {
				t.Errorf("the game of %d moves, cut at %d, has ownership or no warning", len(g.Moves), moves)
			}
		}
	}
	opening := finished(`
		. . . . . . .
		. . . . . . .
		. . X . O . .
		. . X . . . .
		. . . X O . .
		. . . . O . .
		. . . . . . .`)
	if result := mustJudge(t, judge, opening); result.Owners != nil {
		t.Errorf("a small opening has ownership:%s", inRows(opening, drawn(opening, result.Owners)))
	}
}

// Playouts give the whole of such a board to one player, which looks like one large territory.
func TestARoutOnAnOpenBoardStopsEarly(t *testing.T) {
	g := finished(`
		. . . . . . . . .
		. . . X O . . . .
		. . . X O X X X .
		. . . O X O O . .
		. X X X X O . . .
		. O O O O O . . .
		. . . . X O X X .
		. . . . . X . O .
		. . . . . . . . .`)
	for seed := range uint64(32) {
		if result := mustJudge(t, NewJudge(Settings{Seed: seed}, nil), g); result.Owners != nil {
			t.Fatalf("seed %d: got%s", seed, picture(g, result.Owners))
		}
	}
}

func TestARaceThatTheFirstMoveWinsIsDoubtful(t *testing.T) {
	g := finished(`
		. X . X . O X . O . O
		X X X X . O X . O O O
		. X . X . O X . O . O
		X X X X X X O O O O O
		. X . X . X O . O . O`)
	for seed := range uint64(16) {
		if result := mustJudge(t, NewJudge(Settings{Seed: seed}, nil), g); result.Doubtful < 3 {
			t.Errorf("seed %d: %d points are doubtful in%s", seed, result.Doubtful, picture(g, result.Owners))
		}
	}
}

func TestATurnedCopyGetsTheTurnedResult(t *testing.T) {
	judge := NewJudge(Settings{}, nil)
	for status, judging := range map[Status]func(testing.TB, *Judge, *game.Game) Result{
		Counted: mustJudge, Resigned: mustPlayOut,
	} {
		for i, g := range demoGames(t, status) {
			turn := board.Symmetry(1 + i%7)
			want, got := judging(t, judge, g), judging(t, judge, g.Transform(turn))
			got.Owners = turnBack(got.Owners, g.Size, turn)
			got.Dead = DeadStones(gametest.Replay(g).Final(), got.Owners)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the game of %d moves has another result under symmetry %d", len(g.Moves), turn)
			}
		}
	}
}

func TestTwoWallsFinishALargeBoard(t *testing.T) {
	row := strings.Repeat("b", 9) + "XO" + strings.Repeat("w", 8) + "\n"
	diagram := strings.Repeat(row, 9) + strings.Replace(row, "bbbb", "bbbo", 1) + strings.Repeat(row, 9)
	g := finished(diagram)
	if result := mustJudge(t, NewJudge(Settings{}, nil), g); drawn(g, result.Owners) != symbols(diagram) {
		t.Errorf("got %s%s", result.Warning, inRows(g, drawn(g, result.Owners)))
	}
}

// Random setups have chains with no liberty, and random games have suicides.
func TestAnyBoardGivesAConsistentResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	judge := NewJudge(Settings{Playouts: 17}, nil)
	for seed := range uint64(900) {
		side := []int{2, 6, board.MaxSide}[seed%3]
		size := board.Size{Width: 1 + random.IntN(side), Height: 1 + random.IntN(side)}
		if seed%50 == 0 {
			size = board.Size{Width: board.MaxSide, Height: board.MaxSide}
		}
		g := gametest.Random(seed, size, random.IntN(3*size.Points()))
		for range random.IntN(2) * random.IntN(4*size.Points()) {
			g.Setup = append(g.Setup, game.Placement{
				AfterMove: len(g.Moves), Color: board.Color(2*random.IntN(2) - 1),
				Point: board.Point(random.IntN(size.Points())),
			})
		}
		g.Result.Ending = game.EndingScore
		result := mustJudge(t, judge, g)
		if result.Owners == nil && result.Warning == "" ||
			result.Owners != nil && len(result.Owners) != size.Points() ||
			max(abs(result.AreaLead), result.Doubtful) > size.Points() {
			t.Fatalf("seed %d, %v: %+v", seed, size, result)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := finished(positions[0].diagram)
	if _, err := NewJudge(Settings{}, nil).Judge(ctx, g, gametest.Replay(g)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

type cannedEngine struct {
	verdict Assessment
	err     error
}

func (e cannedEngine) Name() string { return "canned" }
func (e cannedEngine) Grades() bool { return e.verdict.Values != nil }
func (e cannedEngine) Close() error { return nil }
func (e cannedEngine) Assess(context.Context, *game.Game, *game.Replay) (Assessment, error) {
	return e.verdict, e.err
}

// about gives an engine whose answer is for g as it is drawn. An engine is asked about the turned game.
func about(g *game.Game, answer Assessment) cannedEngine {
	turn, turned := g.Orientation(), Assessment{Values: slices.Clone(answer.Values)}
	for p, value := range answer.Values {
		turned.Values[turn.Point(g.Size, board.Point(p))] = value
	}
	for _, p := range answer.Dead {
		turned.Dead = append(turned.Dead, turn.Point(g.Size, p))
	}
	return cannedEngine{verdict: turned}
}

func TestAnEngineOverrulesThePlayouts(t *testing.T) {
	g := finished(`
		w O w O X b b
		O O O O X b b
		X X X X X b b
		b b b b b b b`)
	for _, verdict := range []Assessment{{Dead: []board.Point{1}}, {Values: slices.Repeat([]float32{0.9}, 28)}} {
		result := mustJudge(t, NewJudge(Settings{}, about(g, verdict)), g)
		if result.Source != "canned" || len(result.Dead) != 6 || result.AreaLead != 28 ||
			!slices.Equal(result.Raw, verdict.Values) {
			t.Errorf("got %+v", result)
		}
	}
}

func TestDoubtfulCountsWhatHangsOnAGroup(t *testing.T) {
	g := finished(`
		w O w O X b b
		O O O O X b b
		X X X X X b b
		b b b b b b b`)
	unsure := slices.Repeat([]float32{1}, 28)
	for _, p := range []int{0, 1, 2, 3, 7, 8, 9, 10} {
		unsure[p] = -0.3
	}
	for name, c := range map[string]struct {
		engine Engine
		want   int
	}{
		"playouts":                 {nil, 0},
		"a sure engine":            {about(g, Assessment{Values: slices.Repeat([]float32{0.9}, 28)}), 0},
		"an unsure engine":         {about(g, Assessment{Values: unsure}), 8},
		"an engine that disagrees": {about(g, Assessment{Dead: []board.Point{1}}), 8},
	} {
		if got := mustJudge(t, NewJudge(Settings{}, c.engine), g).Doubtful; got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestBentFourDependsOnTheRules(t *testing.T) {
	g := finished(`
		X X b o X b X O w
		X o o o X b X O w
		b o X X X X X O w
		o o X b b b X O w
		X X X b b b X O w`)
	for rules, want := range map[string][2]int{"Japanese": {7, 0}, "Korean": {7, 0}, "Chinese": {0, 9}} {
		g.Rules = rules
		result := mustJudge(t, NewJudge(Settings{}, nil), g)
		if got := [2]int{len(result.Dead), result.Doubtful}; got != want {
			t.Errorf("%s: %v dead and doubtful, want %v:%s", rules, got, want, picture(g, result.Owners))
		}
	}
}

func TestEngineErrors(t *testing.T) {
	g := finished(positions[0].diagram)
	for cause, want := range map[error]Result{
		errors.New("crash"): {Warning: "engine_failed: crash", Failed: true},
		ErrEngineRefused:    {Warning: "engine_refused: " + ErrEngineRefused.Error()},
	} {
		got := mustJudge(t, NewJudge(Settings{}, cannedEngine{err: cause}), g)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	judge := NewJudge(Settings{}, cannedEngine{err: fmt.Errorf("%w: no model", ErrEngineUnusable)})
	if _, err := judge.Judge(t.Context(), g, gametest.Replay(g)); !errors.Is(err, ErrEngineUnusable) {
		t.Errorf("got %v", err)
	}
	got := mustJudge(t, judge, finished(strings.Repeat(".........\n", 9)))
	if !strings.HasPrefix(got.Warning, "stops_early: ") {
		t.Errorf("a record that stops early got %+v", got)
	}
}

func BenchmarkJudge(b *testing.B) {
	games, judge := demoGames(b, Counted), NewJudge(Settings{}, nil)
	var replays []*game.Replay
	for _, g := range games {
		replays = append(replays, gametest.Replay(g))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(games) {
		if _, err := judge.Judge(b.Context(), games[i], replays[i]); err != nil {
			b.Fatal(err)
		}
	}
}

func TestStraysBehindAWallAreDead(t *testing.T) {
	random, judge := rand.New(rand.NewPCG(11, 12)), NewJudge(Settings{}, nil)
	for i := range 100 {
		room := 2 + i%3
		row := strings.Repeat("b", room) + "XO" + strings.Repeat("w", 7-room) + "\n"
		diagram := []byte(strings.Repeat(row, 9))
		for range room {
			diagram[random.IntN(9)*len(row)+random.IntN(room)] = 'o'
		}
		g := finished(string(diagram))
		result := mustJudge(t, judge, g)
		if drawn(g, result.Owners) != symbols(string(diagram)) {
			t.Errorf("got %s%s", result.Warning, picture(g, result.Owners))
		}
	}
}
