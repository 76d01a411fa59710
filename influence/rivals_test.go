package influence

import (
	"math"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func neighborsOf(size board.Size, p int) (points []board.Point) {
	x, y := size.XY(board.Point(p))
	for _, o := range []offset{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if size.Contains(x+o.dx, y+o.dy) {
			points = append(points, size.Point(x+o.dx, y+o.dy))
		}
	}
	return points
}

// plainGrowth follows the wording of the sources.
func plainGrowth(s Spec, size board.Size, stones []board.Color) []float32 {
	values := make([]float32, len(stones))
	for p, color := range stones {
		values[p] = float32(color) * map[string]float32{"zobrist": 64, "bouzy": 128}[s.Family]
	}
	repeat := func(times int, rule func(value float32, near map[board.Color]float32) float32) {
		for range times {
			before := slices.Clone(values)
			for p := range values {
				near := map[board.Color]float32{}
				for _, q := range neighborsOf(size, p) {
					near[signOf(float64(before[q]))]++
				}
				values[p] = rule(before[p], near)
			}
		}
	}
	if s.Family == "zobrist" {
		repeat(4, func(value float32, near map[board.Color]float32) float32 { return value + near[1] - near[-1] })
	}
	repeat(int(s.Value("dilations")), func(value float32, near map[board.Color]float32) float32 {
		switch {
		case value >= 0 && near[-1] == 0:
			return value + near[1]
		case value <= 0 && near[1] == 0:
			return value - near[-1]
		}
		return value
	})
	repeat(int(s.Value("erosions")), func(value float32, near map[board.Color]float32) float32 {
		if value > 0 {
			return max(0, value-near[0]-near[-1])
		}
		return min(0, value+near[0]+near[1])
	})
	return values
}

func plainNearest(s Spec, size board.Size, stones []board.Color) []float32 {
	values := make([]float32, len(stones))
	for p := range values {
		x, y := size.XY(board.Point(p))
		least := map[board.Color]float64{board.Black: math.Inf(1), board.White: math.Inf(1)}
		for at, color := range plane(s, size, stones) {
			if distance := math.Sqrt(float64(offset{at.dx - x, at.dy - y}.squared())); distance > 0 && distance <= s.Value("radius") {
				least[color] = min(least[color], distance)
			}
		}
		if black, white := least[board.Black], least[board.White]; black != white {
			values[p] = float32(float64(signOf(white-black)) / min(black, white))
		}
	}
	return values
}

func TestRivalsAgreeWithTheirDefinitions(t *testing.T) {
	forEach(t, []Spec{
		{Family: "zobrist"}, {Family: "bouzy"}, Spec{Family: "bouzy"}.With("dilations", 5).With("erosions", 21), Spec{Family: "bouzy"}.With("dilations", 1).With("erosions", 140),
		Spec{Family: "nearest"}.With("radius", 2.5), Spec{Family: "nearest"}.With("radius", 100),
	}, func(t *testing.T, s Spec, model Model) {
		plain := plainGrowth
		if s.Family == "nearest" {
			plain = plainNearest
		}
		for _, size := range testSizes {
			for _, stones := range randomPositions(6, size)[:3] {
				if got, want := valuesOf(mapOf(model, size, stones), size), plain(s, size, stones); !slices.Equal(got, want) {
					t.Fatalf("got %v, want %v, on%s", got, want, diagramOf(size, stones))
				}
			}
		}
	})
}

// The GNU Go manual works this example through.
func TestBouzyGivesAOneSpaceJumpOnePoint(t *testing.T) {
	size, stones := gametest.Diagram(`
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . X . X . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .
		. . . . . . . . . . .`)
	for erosions, want := range map[int][]float32{
		0: {0, 1, 2, 6, 136, 8, 136, 6, 2, 1, 0},
		7: {0, 0, 0, 0, 132, 8, 132, 0, 0, 0, 0},
	} {
		model := modelOf(t, Spec{Family: "bouzy"}.With("dilations", 3).With("erosions", erosions))
		if got := valuesOf(mapOf(model, size, stones), size)[4*size.Width:][:size.Width]; !slices.Equal(got, want) {
			t.Errorf("after %d erosions the stones' row is %v, want %v", erosions, got, want)
		}
	}
}
