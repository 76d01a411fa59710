package score

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func TestSheetsEqualCountingPointByPoint(t *testing.T) {
	gametest.Slow(t)
	random := rand.New(rand.NewPCG(1, 0))
	sizes := []board.Size{{Width: 1, Height: 1}, {Width: 8, Height: 8}, {Width: 13, Height: 5}, {Width: 19, Height: 19}, {Width: 25, Height: 25}}
	law := influence.Spec{}
	specs := []influence.Spec{law, law.With("exponent", 0.5).With("edge", "mirror"), law.With("exponent", 8),
		law.With("radius", 2).With("edge", "normalize"), {Family: "exponential"}, law.With("strength", "fitted"), law.With("walls", "block"),
		influence.Spec{Family: "kernel"}.With("weights", []influence.Weight{{DX: 1, Weight: 1}, {DX: 2, DY: 1, Weight: -0.5}, {DX: 5, Weight: 0.25}})}
	for _, size := range sizes {
		sheet := NewSheet(size)
		sheet.Detailed = true
		for i, spec := range specs {
			g := gametest.Random(random.Uint64(), size, []int{900, 0, 7, 8, 130}[(i+size.Width)%5])
			if i%2 == 0 { // Start with a pass, and overwrite a stone at the end.
				g.Moves = slices.Concat([]game.Move{{Color: board.White, Point: board.Pass}}, g.Moves, []game.Move{{Color: board.White, Point: board.Pass}})
				g.Setup = []game.Placement{{AfterMove: len(g.Moves) - 1, Color: board.Black}, {AfterMove: len(g.Moves) - 1, Color: board.White}}
			}
			replay, owners := gametest.Replay(g), make([]board.Color, size.Points())
			for p := range owners {
				owners[p] = board.Color(random.IntN(3) - 1)
			}
			model, _ := influence.New(spec)
			var loaded Game
			loaded.Load(g, replay, owners)
			for _, stride := range []Stride{Every(1), {First: 3, Last: 400, Every: 7}, {First: 60, Last: 60, Every: 1}, {}} {
				counts, cells := countPlainly(replay, &loaded, stride, model)
				for _, visit := range []func(int){nil, func(int) {}} { // With a visitor, no map is swept.
					sheet.Load(&loaded, stride, owners)
					if err := sheet.Score(t.Context(), NewCursor(size, model), visit); err != nil {
						t.Fatal(err)
					}
					var got [][5]int64
					for i := range sheet.Positions() {
						tally, black, white := sheet.Counts(i)
						got = append(got, [5]int64{tally.Judged, tally.Hits, tally.Misses, int64(black), int64(white)})
					}
					if !slices.Equal(got, counts) || sheet.Breakdown() != cells {
						t.Errorf("%v, %+v, %+v, swept %v: the counts differ", size, spec, stride, visit == nil)
					}
				}
			}
		}
	}
	model, _ := influence.New(influence.Spec{})
	if _, swept := model.NewMap(sizes[3]).(additive); !swept {
		t.Error("the default model is not swept")
	}
}

// countPlainly computes each map afresh, and counts judged, hits, misses, black and white a point at a time.
func countPlainly(replay *game.Replay, g *Game, stride Stride, model influence.Model) (counts [][5]int64, b Breakdown) {
	one := map[bool]int64{true: 1}
	for move := range stride.Moves(g) {
		var n [5]int64
		stones := replay.Position(move)
		for p, value := range influence.Compute(model, g.Size, stones) {
			if stones[p] != board.Empty {
				continue
			}
			owner := float32(g.Owners[p])
			tally := Tally{one[owner != 0], one[value*owner > 0], one[value*owner < 0]}
			n = [5]int64{n[0] + tally.Judged, n[1] + tally.Hits, n[2] + tally.Misses, n[3] + one[value > 0], n[4] + one[value < 0]}
			b.ByLine[g.Size.Line(board.Point(p))-1].Add(tally)
			b.ByPhase[Area][PhaseOf(move, g.Size)].Add(tally)
			if IsTerritory(g.Owners[p], replay.Final()[p]) {
				b.ByPhase[Territory][PhaseOf(move, g.Size)].Add(tally)
			}
		}
		counts = append(counts, n)
	}
	return counts, b
}
