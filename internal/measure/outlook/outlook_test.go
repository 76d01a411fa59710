package outlook

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

func mapOf(t *testing.T, family string, size board.Size, stones []board.Color) []float32 {
	t.Helper()
	model, err := influence.New(influence.Spec{Family: family})
	if err != nil {
		t.Fatal(err)
	}
	return influence.Compute(model, size, stones)
}

func TestTheChanceIsTheLinesCurveOfTheExponential(t *testing.T) {
	size := board.Size{Width: 19, Height: 13}
	stones := gametest.Replay(gametest.Random(1, size, 90)).Final()
	values := mapOf(t, "chance", size, stones)
	for p, s := range mapOf(t, "exponential", size, stones) {
		curve, s := learned.FittedCurves()[min(size.Line(board.Point(p)), 5)-1], float64(s)
		z := s * (curve.Linear + curve.Quadratic*math.Abs(s))
		if want := math.Tanh(z); math.Abs(float64(values[p])-want) > 1e-3 {
			t.Fatalf("point %d has %v, want %v", p, values[p], want)
		}
	}
}

func TestZonesBeginAtTheirChances(t *testing.T) {
	for chance, want := range map[float32]learned.Zone{
		0: -learned.Secure, 0.149: -learned.Secure, 0.151: -learned.Moyo, 0.399: -learned.Moyo, 0.401: learned.Open, 0.599: learned.Open, 0.601: learned.Moyo, 0.849: learned.Moyo, 0.851: learned.Secure,
	} {
		if got := learned.ZoneOf(2*chance - 1); got != want {
			t.Errorf("a chance of %v is zone %d, want %d", chance, got, want)
		}
	}
}

func TestTheCounterEqualsCountingEachMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, size := range []board.Size{{Width: 1, Height: 1}, {Width: 13, Height: 5}, {Width: 19, Height: 19}, {Width: 25, Height: 25}} {
		counter, sheet := NewCounter(size), score.NewSheet(size)
		for i, moves := range []int{400, 0, 30, 9} {
			g := gametest.Random(random.Uint64(), size, moves)
			var owners []board.Color
			for p := 0; i%2 == 0 && p < size.Points(); p++ {
				owners = append(owners, board.Color(random.IntN(3)-1))
			}
			if i == 3 { // A board full of one colour has the largest sums.
				g.Moves = []game.Move{{Color: board.White, Point: board.Pass}, {Color: board.Black, Point: board.Pass}}
				for p := range board.Point(size.Points()) {
					if int(p) != size.Points()/2 {
						g.Setup = append(g.Setup, game.Placement{AfterMove: 1, Color: board.White, Point: p})
					}
				}
			}
			replay := gametest.Replay(g)
			var loaded score.Game
			loaded.Load(g, replay, owners)
			sheet.Load(&loaded, score.Every(1), owners)
			counts := counter.Follow(sheet)
			if len(counts) != len(g.Moves) {
				t.Fatalf("%d counts for %d moves", len(counts), len(g.Moves))
			}
			for m, got := range counts {
				stones := replay.Position(m + 1)
				if want := learned.Count(stones, mapOf(t, "chance", size, stones), owners); got != want {
					t.Fatalf("%v, game %d, move %d: %v, want %v", size, i, m+1, got, want)
				}
			}
		}
	}
}

func TestASizeIsTheAreaGained(t *testing.T) {
	size, stones := gametest.Diagram(`
		. X . . . . .
		X O X . . O .
		. . . . O . O
		. . . . . O .`)
	area := func(stones []board.Color, mover board.Color) (sum float64) {
		for _, value := range mapOf(t, "chance", size, stones) {
			sum += (1 + float64(mover)*float64(value)) / 2
		}
		return sum
	}
	for mover, suicide := range map[board.Color]board.Point{board.Black: size.Point(5, 2), board.White: 0} {
		points, err := BigPoints(size, stones, mover)
		if err != nil || len(points) < 18 {
			t.Fatal(points, err)
		}
		for i, big := range points {
			after := slices.Clone(stones)
			after[big.Point] = mover
			if mover == board.Black && big.Point == size.Point(1, 2) {
				after[size.Point(1, 1)] = board.Empty
			}
			want := area(after, mover) - area(stones, mover)
			if big.Point == suicide || stones[big.Point] != board.Empty || math.Abs(big.Size-want) > 1e-4 ||
				i > 0 && big.Size > points[i-1].Size {
				t.Errorf("mover %d, place %d: %v, want the size %v", mover, i, big, want)
			}
		}
	}
}

func TestTheBiggestFirstMovesTieAndAreOnTheThirdOrFourthLine(t *testing.T) {
	size := board.Size{Width: 19, Height: 19}
	points, _ := BigPoints(size, make([]board.Color, size.Points()), board.Black)
	for _, big := range points[:4] {
		if line := size.Line(big.Point); big.Size != points[0].Size || line < 3 || line > 4 {
			t.Errorf("%v is on line %d", big, line)
		}
	}
}

func TestAKoIsNotRetakenAtOnce(t *testing.T) {
	size, before := gametest.Diagram(". X O .\nX O . O\n. X O .")
	_, now := gametest.Diagram(". X O .\nX . X O\n. X O .")
	all, _ := BigPoints(size, now, board.White)
	isKo := func(big learned.BigPoint) bool { return big.Point == size.Point(1, 1) }
	left := WithoutKo(slices.Clone(all), size, before, now, board.White)
	if len(left) != len(all)-1 || slices.ContainsFunc(left, isKo) {
		t.Errorf("%v of %v are left", left, all)
	}
}

func TestOnlyALargeCaptureOnTheFirstLineIsBig(t *testing.T) {
	size := board.Size{Width: 13, Height: 13}
	for length, want := range map[int]bool{1: false, mostCornered: false, mostCornered + 1: true} {
		stones, last := make([]board.Color, size.Points()), size.Point(length, 0)
		for x := range length {
			stones[size.Point(x, 0)], stones[size.Point(x, 1)] = board.White, board.Black
		}
		if points, _ := BigPoints(size, stones, board.Black); (points[0].Point == last) != want {
			t.Errorf("with %d stones in atari the biggest point is %v", length, points[0])
		}
	}
}
