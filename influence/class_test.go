package influence

import (
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func classifierOf(t testing.TB, s Spec, size board.Size) *Classifier {
	t.Helper()
	c, err := NewClassifier(s, size)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestClassesOfADiagram(t *testing.T) {
	// For Black: i is an invasion, a own area, b the boundary and a dot open.
	const diagram = `
		a a b b i i i . . .
		a X b b O i i . . .
		a a b b i i i . . .`
	s := Spec{}.With("radius", 2.5)
	size, stones := gametest.Diagram(diagram)
	c := classifierOf(t, s, size)
	c.Classify(stones, mapOf(modelOf(t, s), size, stones).Signs(), board.Black)
	var got []string
	for p := range board.Point(size.Points()) {
		got = append(got, map[board.Color]string{board.Black: "X", board.White: "O", board.Empty: "iab."[c.Class(p):][:1]}[stones[p]])
	}
	if want := strings.Fields(diagram); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if class := c.Class(board.Pass); class.String() != "pass" || c.Count(class) != 0 {
		t.Errorf("a pass is %v, with %d points", class, c.Count(class))
	}
}

func plainClass(s Spec, size board.Size, stones, signs []board.Color, mover board.Color, p int) Class {
	if signs[p] == board.Empty {
		x, y := size.XY(board.Point(p))
		for at := range plane(Spec{}, size, stones) {
			if reachTest(s)(at.dx-x, at.dy-y) {
				return Boundary
			}
		}
		return Open
	}
	for _, q := range neighborsOf(size, p) {
		if stones[q] == -signs[p] || stones[q] == board.Empty && signs[q] == -signs[p] {
			return Boundary
		}
	}
	if signs[p] == mover {
		return OwnArea
	}
	return Invasion
}

func TestClassifierAgreesWithTheDefinition(t *testing.T) {
	forEach(t, []Spec{{}, Spec{}.With("radius", 2), {Family: "nearest"}, {Family: "zobrist"}, Spec{Family: "bouzy"}.With("dilations", 5).With("erosions", 21)},
		func(t *testing.T, s Spec, model Model) {
			for _, size := range append(testSizes, sizeOf(25, 25)) {
				c := classifierOf(t, s, size)
				for i, stones := range randomPositions(7, size) {
					signs, mover := mapOf(model, size, stones).Signs(), board.Color(1-i%2*2)
					c.Classify(stones, signs, mover)
					var got, want [Pass]int
					for p := range stones {
						if stones[p] != board.Empty {
							continue
						}
						class := plainClass(s, size, stones, signs, mover, p)
						if want[class]++; c.Class(board.Point(p)) != class {
							t.Fatalf("point %d is %v, want %v, on%s", p, c.Class(board.Point(p)), class, diagramOf(size, stones))
						}
					}
					for class := range Pass {
						got[class] = c.Count(class)
					}
					if got != want {
						t.Fatalf("the counts are %v, want %v", got, want)
					}
				}
			}
		})
}

func TestOpenIsExactlyWhatALoneStoneMisses(t *testing.T) {
	size := sizeOf(19, 19)
	stones := make([]board.Color, size.Points())
	stones[size.Point(3, 2)] = board.White
	forEach(t, []Spec{{}, Spec{}.With("radius", 4.5).With("edge", "mirror").With("walls", "block"), {Family: "nearest"}, {Family: "zobrist"}, {Family: "bouzy"}},
		func(t *testing.T, s Spec, model Model) {
			c := classifierOf(t, s, size)
			c.Classify(stones, mapOf(model, size, stones).Signs(), board.Black)
			if c.Count(Boundary) != 0 || c.Count(Open) == 0 || c.Count(Open)+c.Count(Invasion) != 360 {
				t.Errorf("%d points are boundary, %d open and %d invasions", c.Count(Boundary), c.Count(Open), c.Count(Invasion))
			}
		})
}

func TestMatchedAgreesWithTheDefinition(t *testing.T) {
	for _, size := range append(testSizes, sizeOf(25, 25)) {
		c, model := classifierOf(t, Spec{}.With("radius", 3), size), modelOf(t, Spec{}.With("radius", 3))
		for i, stones := range randomPositions(5, size) {
			c.Classify(stones, mapOf(model, size, stones).Signs(), board.Black)
			last := board.Point(i * 37 % size.Points())
			if i%3 == 0 {
				last = board.Pass
			}
			kindOf := func(p int) (kind [4]int) { // White, empty and Black neighbours, and the zone.
				for _, q := range neighborsOf(size, p) {
					kind[stones[q]+1]++
				}
				kind[1] = 0
				if last != board.Pass {
					x, y := size.XY(board.Point(p))
					lastX, lastY := size.XY(last)
					for _, lines := range []int{2, 5} {
						if abs(x-lastX) > lines || abs(y-lastY) > lines {
							kind[3]++
						}
					}
				}
				return kind
			}
			want := map[[4]int][Pass]int{}
			for p, stone := range stones {
				if counts := want[kindOf(p)]; stone == board.Empty {
					counts[c.Class(board.Point(p))]++
					want[kindOf(p)] = counts
				}
			}
			for p, stone := range stones {
				if got := c.Matched(board.Point(p), last); stone == board.Empty && got != want[kindOf(p)] {
					t.Fatalf("%v, move %d after %d: got %v, want %v", size, p, last, got, want[kindOf(p)])
				}
			}
		}
	}
}
