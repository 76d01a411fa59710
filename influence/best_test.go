package influence

import (
	"math"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// The White stones in the top left corner are doomed.
const doomedCorner = `
	. O O . X . O . .
	. O . . X . O . .
	X X X X X . O . .
	. . . X . . O . .
	. X . X . O . O .
	X . X X . O . . .
	. . X . . O . O .
	. X . X . O . . .
	. . . X . O . . .`

func TestDoomedStonesLoseTheirHold(t *testing.T) {
	size, stones := gametest.Diagram(doomedCorner)
	for i, s := range []Spec{{}, Spec{}.With("strength", "fitted"), {Family: "best"}} {
		want := []board.Color{board.White, board.Black, board.Black}[i]
		signs := mapOf(modelOf(t, s), size, stones).Signs()
		if signs[size.Point(0, 0)] != want || signs[size.Point(0, 7)] != board.Black || signs[size.Point(8, 4)] != board.White {
			t.Errorf("%+v should give the top left to %d, the left to Black and the right to White:%s", s, want, diagramOf(size, signs))
		}
	}
}

func TestStrengthWeighsEachStoneByItsChance(t *testing.T) {
	size := sizeOf(9, 7)
	estimator, chances := learned.NewModel(learned.FittedParams(), size).NewEstimator(), make([]float32, size.Points())
	forEach(t, []Spec{Spec{}.With("strength", "fitted"), Spec{}.With("strength", "fitted").With("exponent", 8), Spec{}.With("strength", "fitted").With("walls", "block")},
		func(t *testing.T, s Spec, model Model) {
			for _, stones := range randomPositions(8, size) {
				estimator.Chances(stones, chances)
				placed := plane(s, size, stones)
				for p, got := range valuesOf(mapOf(model, size, stones), size) {
					x, y := size.XY(board.Point(p))
					want := 0.0
					for from, color := range placed {
						if s.Text("walls") == "none" || !isBlocked(placed, from, offset{x, y}) {
							chance := math.Round(float64(chances[size.Point(from.dx, from.dy)])*learned.WholeStone) / learned.WholeStone
							want += float64(color) * chance * plainWeight(s, x-from.dx, y-from.dy)
						}
					}
					if math.Abs(float64(got)-want) > 0.001 {
						t.Fatalf("point %d is %v, want %v, on%s", p, got, want, diagramOf(size, stones))
					}
				}
			}
		})
}

func TestAQuarterOfFingerprintsIsFittedOn(t *testing.T) {
	count := 0
	for first := range 256 {
		if FittedOn([16]byte{byte(first), 200}) {
			count++
		}
	}
	if count != 64 || !FittedOn([16]byte{0x3f}) {
		t.Errorf("%d of 256 first bytes are fitted on, want those below 0x40", count)
	}
}
