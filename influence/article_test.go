package influence

import (
	"math"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// The article's first two maps: B and W are strong, b and w weak, X and O stones.
var articleMaps = []string{`
	B B B B B B B b .
	B B B B B B b b .
	B B B X B B b w W
	B B B B B w W w W
	B B B B W W W W W
	B B X B W O W W W
	B B B B W W W W W
	B B B B W W W W W
	B B B b w W W W W`, `
	W W W B B B B b .
	W O W B B B b b .
	W W B X B B b w W
	W B B B B w W w W
	B B B B W W W W W
	B B X B W O W W W
	B B B B W W W W W
	B B B B W W W W W
	B B B b w W W W W`,
}

func TestTheArticlesMapsAreReproduced(t *testing.T) {
	model := modelOf(t, Spec{}.With("exponent", 2.4).With("radius", 4.5))
	signOfSymbol := map[string]board.Color{"B": board.Black, "b": board.Black, "W": board.White, "w": board.White}
	empty, sameSign, sameClass := 0, 0, 0
	for _, diagram := range articleMaps {
		size, stones := gametest.Diagram(diagram)
		values := valuesOf(mapOf(model, size, stones), size)
		for p, symbol := range strings.Fields(diagram) {
			if stones[p] != board.Empty {
				continue
			}
			if empty++; signOf(float64(values[p])) == signOfSymbol[symbol] {
				sameSign++
				if strong := symbol == "B" || symbol == "W"; strong == (math.Abs(float64(values[p])) >= 0.031) {
					sameClass++
				}
			}
		}
	}
	if empty != 155 || sameSign < 153 || sameClass < 151 {
		t.Errorf("of %d empty points %d have the article's sign and %d its class, want 155, 153 and 151", empty, sameSign, sameClass)
	}
}

func TestWallsRemoveTheArticlesGhost(t *testing.T) {
	size, stones := gametest.Diagram(`
		. . . . . . . . .
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . X O O O O O O
		. . . . . . . . .`)
	blackIn := func(s Spec) (columns [2]int) {
		for p, sign := range mapOf(modelOf(t, s), size, stones).Signs() {
			if x := p % size.Width; x < 2 && sign == board.Black {
				columns[x]++
			}
		}
		return columns
	}
	if got := blackIn(Spec{}); got != [2]int{0, 7} {
		t.Errorf("the plain model gives Black %v points of columns A and B, want the ghost's [0 7]", got)
	}
	for _, s := range []Spec{Spec{}.With("walls", "block"), Spec{}.With("walls", "block").With("edge", "mirror"), Spec{}.With("walls", "block").With("edge", "normalize")} {
		if got := blackIn(s); got != [2]int{9, 9} {
			t.Errorf("%+v gives Black %v points of columns A and B, want all", s, got)
		}
	}
}
