package ownership

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// plainLeans is the plain twin of a survey: it plays out the whole board, the default number of times.
func plainLeans(g *game.Game, final []board.Color) (*grid, *leanMap) {
	s := &survey{position: new(grid)}
	s.position.load(g.Size, final)
	s.start.copyFrom(s.position)
	for p := range board.Point(g.Size.Points()) {
		s.arena = append(s.arena, s.position.spotOf(p))
	}
	s.playout.begin(s.position, s.arena, 1, false)
	s.sample(0, DefaultPlayouts)
	return s.position, &s.leans
}

func TestJudgingAgreesWithPlayoutsOfTheWholeBoard(t *testing.T) {
	t.Parallel()
	judge, compared := NewJudge(Settings{}, nil), 0
	for _, g := range demoGames(t, Counted) {
		position, leans := plainLeans(g, gametest.Replay(g).Final())
		owners := mustJudge(t, judge, g).Owners
		for point, owner := range owners {
			p := position.spotOf(board.Point(point))
			if want := leans.ownerAt(p, clearLife); position.at(p) != vacant && want != vacant {
				if compared++; shadeOf(owner) != want {
					t.Fatalf("the stone on point %d leans by %d in%s", point, leans[p], picture(g, owners))
				}
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d stones have a clear fate", compared)
	}
}

// BenchmarkJudgeAgainstPlayoutsOfTheWholeBoard reports the share of its plain twin's time that judging takes.
func BenchmarkJudgeAgainstPlayoutsOfTheWholeBoard(b *testing.B) {
	games, judge := demoGames(b, Counted), NewJudge(Settings{}, nil)
	var fast, plain time.Duration
	for i := 0; b.Loop(); i = (i + 1) % len(games) {
		replay, start := gametest.Replay(games[i]), time.Now()
		if _, err := judge.Judge(b.Context(), games[i], replay); err != nil {
			b.Fatal(err)
		}
		fast, start = fast+time.Since(start), time.Now()
		plainLeans(games[i], replay.Final())
		plain += time.Since(start)
	}
	b.ReportMetric(fast.Seconds()/plain.Seconds(), "ratio")
}

// TestHomesAgreeWithAFlood compares the owners found on blocks with those that enclose finds spot by spot.
func TestHomesAgreeWithAFlood(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(13, 14))
	var g grid
	var b blocks
	var h homes
	for seed := range uint64(200) {
		size := board.Size{Width: 1 + random.IntN(board.MaxSide), Height: 1 + random.IntN(board.MaxSide)}
		g.load(size, gametest.Replay(gametest.Random(seed, size, random.IntN(2*size.Points()))).Final())
		var picked []board.Point
		for range random.IntN(size.Points()) / 4 {
			picked = append(picked, board.Point(random.IntN(size.Points())))
		}
		dead := g.chainsOf(picked)
		b.load(&g)
		h.find(&b, dead, &noSpots)
		want := enclose(&g, dead)
		if h.unowned != g.unowned(want) {
			t.Fatalf("seed %d: %d spots have no owner, want %d", seed, h.unowned, g.unowned(want))
		}
		for p := g.first; p < g.end; p++ {
			if g.at(p) != border && !dead[p] && h.owner(p) != want[p] {
				t.Fatalf("seed %d: spot %d is owned by %d, want %d", seed, p, h.owner(p), want[p])
			}
		}
	}
}
