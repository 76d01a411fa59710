package ownership

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
)

// TestGridFollowsThePlainBoard plays the same random moves on both, and counts liberties afresh.
func TestGridFollowsThePlainBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, sides := range [][2]int{{1, 7}, {5, 4}, {9, 9}, {25, 25}} {
		size := board.Size{Width: sides[0], Height: sides[1]}
		plain, _ := board.New(size)
		var g grid
		g.load(size, plain.Stones())
		for range 3000 {
			color, point := board.Color(2*random.IntN(2)-1), board.Point(random.IntN(size.Points()))
			move, after := g.spotOf(point), plain.Clone()
			changes, err := after.Play(color, point, nil)
			g.ko = nowhere
			if legal := err == nil && after.Stones()[point] == color; g.legal(shadeOf(color), move) != legal {
				t.Fatalf("%v: legal is not %v at %d", size, legal, point)
			} else if !legal {
				continue
			}
			foreseen := g.foresee(shadeOf(color), move)
			plain = after
			taken := g.play(shadeOf(color), move, nil)
			if len(taken) != len(changes)-1 || foreseen.captures != (len(taken) > 0) ||
				foreseen.stones != g.chainSize(move) ||
				!foreseen.captures && foreseen.liberties != g.libertiesOf(move) {
				t.Fatalf("%v: took %d stones at %d, after foreseeing %+v", size, len(taken), point, foreseen)
			}
			if !slices.Equal(g.unpad((*ownerMap)(&g.shades)), plain.Stones()) {
				t.Fatalf("%v: the boards differ after %d", size, point)
			}
			for _, q := range append(taken, move, g.spotOf(board.Point(random.IntN(size.Points())))) {
				checkRing(t, &g, q)
			}
			for _, q := range g.beside(move) {
				if g.at(q).isStone() {
					checkLiberties(t, &g, q)
				}
			}
		}
	}
}

// checkRing compares what the ring of p tells with looks at the board.
func checkRing(t *testing.T, g *grid, p spot) {
	t.Helper()
	near, above, below := g.beside(p), p-g.stride, p+g.stride
	round := []spot{above - 1, above, above + 1, p - 1, p + 1, below - 1, below, below + 1}
	only := func(spots []spot, keep func(spot) bool) []spot {
		return slices.DeleteFunc(slices.Clone(spots), func(q spot) bool { return !keep(q) })
	}
	for s := range border + 1 {
		has := func(q spot) bool { return g.at(q) == s }
		beside := only(near[:], has)
		inAtari := slices.Collect(g.each(p, g.sidesWith(p, s)&g.sidesInAtari(p)))
		isEye := len(beside) > 0 && len(only(near[:], func(q spot) bool { return has(q) || g.at(q) == border })) == 4
		if !slices.Equal(slices.Collect(g.each(p, g.roundWith(p, s))), only(round, has)) ||
			!slices.Equal(slices.Collect(g.each(p, g.sidesWith(p, s))), beside) ||
			s.isStone() && (!slices.Equal(inAtari, only(beside, g.inAtari)) || isEye != (g.eyeOf(p) == s)) {
			t.Fatalf("%v: the ring of %d is wrong about shade %d", g.size, p, s)
		}
	}
}

func checkLiberties(t *testing.T, g *grid, chain spot) {
	t.Helper()
	found := map[spot]bool{}
	g.flood(nil, chain, &spotSet{}, func(p spot) bool {
		if g.at(p) == vacant {
			found[p] = true
		}
		return g.at(p) == g.at(chain)
	})
	want := slices.Sorted(maps.Keys(found))
	pair, two := g.twoLiberties(chain)
	slices.Sort(pair[:])
	if g.inAtari(chain) != (len(want) == 1) || len(want) == 1 && g.libertiesOf(chain).only() != want[0] ||
		two != (len(want) == 2) || two && !slices.Equal(pair[:], want) {
		t.Fatalf("%v: the chain at %d has the liberties %v, but the grid disagrees", g.size, chain, want)
	}
}
