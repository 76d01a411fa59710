package influence

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

func plainWeight(s Spec, dx, dy int) float64 {
	switch distance := math.Sqrt(float64(dx*dx + dy*dy)); {
	case s.Family == "kernel":
		return plainTable(s)[offset{max(abs(dx), abs(dy)), min(abs(dx), abs(dy))}]
	case distance == 0 || distance > s.Value("radius"):
		return 0
	case s.Family == "exponential":
		return math.Pow(s.Value("base"), distance)
	default:
		return math.Pow(distance, -s.Value("exponent"))
	}
}

// plainTables spares the brute force from reading a table for every pair of points.
var plainTables sync.Map

func plainTable(s Spec) map[offset]float64 {
	table, known := plainTables.LoadOrStore(s.Name, map[offset]float64{})
	if !known {
		for _, w := range s.Weights() {
			table.(map[offset]float64)[offset{w.DX, w.DY}] = w.Weight
		}
	}
	return table.(map[offset]float64)
}

// plane holds the stones and, with mirrors, their eight images.
func plane(s Spec, size board.Size, stones []board.Color) map[offset]board.Color {
	placed := map[offset]board.Color{}
	for p, color := range stones {
		x, y := size.XY(board.Point(p))
		for i, column := range []int{x, -1 - x, 2*size.Width - 1 - x} {
			for j, row := range []int{y, -1 - y, 2*size.Height - 1 - y} {
				if color != board.Empty && (i+j == 0 || s.Text("edge") == "mirror") {
					placed[offset{column, row}] = color
				}
			}
		}
	}
	return placed
}

// isBlocked is the manual's definition of a wall, square by square.
func isBlocked(placed map[offset]board.Color, from, to offset) bool {
	step := offset{to.dx - from.dx, to.dy - from.dy}
	isEnemy := func(x, y int) bool { return placed[offset{from.dx + x, from.dy + y}] == -placed[from] }
	signX, signY := int(signOf(float64(step.dx))), int(signOf(float64(step.dy)))
	for y := min(0, step.dy); y <= max(0, step.dy); y++ {
		for x := min(0, step.dx); x <= max(0, step.dx); x++ {
			crossesSquare := 2*abs(x*step.dy-y*step.dx) < abs(step.dx)+abs(step.dy)
			if !crossesSquare || (offset{x, y}) == step {
				continue
			}
			leavesByCorner := signX*signY != 0 && (2*x+signX)*step.dy == (2*y+signY)*step.dx
			if isEnemy(x, y) || leavesByCorner && isEnemy(x+signX, y) && isEnemy(x, y+signY) {
				return true
			}
		}
	}
	return false
}

func shareOnBoard(s Spec, size board.Size, x, y int) float64 {
	whole, onBoard := 0.0, 0.0
	for dy := -int(s.Value("radius")); dy <= int(s.Value("radius")); dy++ {
		for dx := -int(s.Value("radius")); dx <= int(s.Value("radius")); dx++ {
			if whole += plainWeight(s, dx, dy); size.Contains(x+dx, y+dy) {
				onBoard += plainWeight(s, dx, dy)
			}
		}
	}
	return onBoard / whole
}

func bruteForce(s Spec, size board.Size, stones []board.Color) []float64 {
	placed, values := plane(s, size, stones), make([]float64, len(stones))
	for p := range values {
		x, y := size.XY(board.Point(p))
		for from, color := range placed {
			weight := plainWeight(s, x-from.dx, y-from.dy)
			if weight != 0 && (s.Text("walls") != "block" || !isBlocked(placed, from, offset{x, y})) {
				values[p] += float64(color) * weight
			}
		}
		if s.Text("edge") == "normalize" && values[p] != 0 {
			values[p] /= shareOnBoard(s, size, x, y)
		}
	}
	return values
}

func checkAgainstBruteForce(t *testing.T, s Spec, model Model, size board.Size, stones []board.Color) {
	t.Helper()
	got := valuesOf(mapOf(model, size, stones), size)
	for p, want := range bruteForce(s, size, stones) {
		if !(math.Abs(float64(got[p])-want) <= 0.001) || math.Abs(want) > 0.0001 && signOf(float64(got[p])) != signOf(want) {
			t.Fatalf("point %d is %v, want %v, on%s", p, got[p], want, diagramOf(size, stones))
		}
	}
}

func TestRadialModelsAgreeWithFloat64(t *testing.T) {
	forEach(t, []Spec{
		{}, Spec{}.With("exponent", 0.5), Spec{}.With("exponent", 8), Spec{}.With("exponent", 16).With("radius", 1), Spec{}.With("exponent", 2).With("radius", math.Sqrt(13)),
		Spec{}.With("edge", "mirror"), Spec{}.With("edge", "mirror").With("exponent", 3).With("radius", 4.5), Spec{}.With("edge", "mirror").With("exponent", 0.5).With("radius", 36),
		Spec{}.With("edge", "mirror").With("exponent", 0.01).With("radius", 100), Spec{}.With("edge", "normalize").With("exponent", 1.5).With("radius", 7),
		{Family: "exponential"}, Spec{Family: "exponential"}.With("base", 0.05).With("edge", "mirror"), Spec{Family: "exponential"}.With("base", 1e-300),
		Spec{}.With("walls", "block"), Spec{}.With("walls", "block").With("edge", "mirror").With("radius", 8), Spec{}.With("walls", "block").With("edge", "normalize").With("radius", 5),
	}, func(t *testing.T, s Spec, model Model) {
		for _, size := range testSizes {
			for _, stones := range randomPositions(5, size)[1:3] {
				checkAgainstBruteForce(t, s, model, size, stones)
			}
		}
	})
}

func TestAFullBoardDoesNotOverflow(t *testing.T) {
	size := sizeOf(board.MaxSide, board.MaxSide)
	stones := slices.Repeat([]board.Color{board.White}, size.Points())
	forEach(t, []Spec{{}, Spec{}.With("exponent", 0.5), Spec{}.With("exponent", 1).With("radius", 1), Spec{}.With("edge", "mirror").With("exponent", 0.5).With("radius", 36)},
		func(t *testing.T, s Spec, model Model) { checkAgainstBruteForce(t, s, model, size, stones) })
}

func TestTheFarthestPointKeepsItsSign(t *testing.T) {
	size := sizeOf(19, 19)
	stones := make([]board.Color, size.Points())
	stones[size.Point(0, 0)], stones[size.Point(0, 1)] = board.White, board.Black
	forEach(t, []Spec{Spec{}.With("exponent", 8).With("radius", 30), Spec{Family: "exponential"}.With("base", 0.3).With("radius", 30)},
		func(t *testing.T, _ Spec, model Model) {
			if sign := mapOf(model, size, stones).Signs()[size.Point(18, 18)]; sign != board.Black {
				t.Errorf("the far corner has the sign %d, but is nearer to Black", sign)
			}
		})
}

func TestTheDefaultModelsTakeTheVectorPath(t *testing.T) {
	forEach(t, []Spec{Spec{}.With("exponent", 2), {}, Spec{}.With("exponent", 3), Spec{}.With("edge", "mirror"), everyKernel[0], everyKernel[1]}, func(t *testing.T, _ Spec, model Model) {
		m := model.NewMap(sizeOf(19, 19))
		if _, narrow := m.(*tableMap[int32]); !narrow {
			t.Errorf("the map is a %T", m)
		}
	})
}

func TestPortablePowersMatchTheLibrary(t *testing.T) {
	for squared := 1; squared < 10000; squared += 7 {
		for _, exponent := range []float64{0.5, 2.4, 16} {
			got, want := vec.Power(exponent)(squared), math.Pow(float64(squared), -exponent/2)
			if math.Abs(got/want-1) > 1e-12 {
				t.Fatalf("%d to the power -%v/2 is %v, want %v", squared, exponent, got, want)
			}
		}
	}
}

func TestADiagonalPairIsAWallAndHalfOfItIsNot(t *testing.T) {
	for diagram, want := range map[string]float32{
		"X O . \n O . . \n . . .": 0,
		"X O . \n . . . \n . . .": 0.125,
		"X . . \n . X . \n . . .": 0.625, // Stones of one colour do not block each other.
	} {
		size, stones := gametest.Diagram(diagram)
		model := modelOf(t, Spec{}.With("exponent", 2).With("walls", "block"))
		withBlack := valuesOf(mapOf(model, size, stones), size)[8]
		for p := range stones {
			stones[p] = min(stones[p], board.Empty)
		}
		if got := withBlack - valuesOf(mapOf(model, size, stones), size)[8]; math.Abs(float64(got-want)) > 1e-6 {
			t.Errorf("Black adds %v to the far corner, want %v, in\n%s", got, want, diagram)
		}
	}
}
