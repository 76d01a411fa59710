package ownership

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// shapeOf reads rows of X (an attacking stone), a dot (an empty point) and # (the wall).
func shapeOf(diagram string) (shape eyeShape) {
	for y, row := range strings.Fields(diagram) {
		for x, symbol := range row {
			point := patch(1) << (8*y + x)
			if symbol != '#' {
				shape.space |= point
			}
			if symbol == 'X' {
				shape.stones |= point
			}
		}
	}
	return shape
}

func TestTextbookEyeShapes(t *testing.T) {
	for _, c := range []struct {
		name, diagram                string
		corner                       patch
		attackerFirst, defenderFirst fate
	}{
		{"straight three", "...", 0, oneEye, twoEyes},
		{"straight four", "....", 0, twoEyes, twoEyes},
		{"square four", ".. ..", 0, oneEye, oneEye},
		{"bulky five", "... ..#", 0, oneEye, twoEyes},
		{"bulky five, three in", "XX. .X#", 0, oneEye, oneEye},
		{"crossed five", "#.# XXX #.#", 0, oneEye, oneEye},
		{"rabbity six", "#.# .X. #..", 0, oneEye, oneEye},
		{"three in five", ".XXX.", 0, inSeki, inSeki},
		{"bent four, played out", "XX. X## .##", 0, inSeki, inSeki},
		{"bent four, by the ruling", "XX. X## .##", 1, oneEye, oneEye},
	} {
		shape := shapeOf(c.diagram)
		shape.corner = c.corner
		got := eyeTable{}.solve(shape)
		if got.attack.fate != c.attackerFirst || got.defence.fate != c.defenderFirst {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

// walledEye is an eye space with Black stones in it. Its White wall lies inside a living Black group.
type walledEye struct {
	game *game.Game
	// dame are the liberties outside the wall.
	wall, inside, dame []board.Point
	// start is an empty point of the space.
	start board.Point
}

// randomEye grows a space of 4 to 8 points in the corner, on the side or in the centre, and leaves two
// of them empty. Up to dame liberties are left outside the wall.
func randomEye(random *rand.Rand, dame int) walledEye {
	size := board.Size{Width: 13, Height: 13}
	space := []board.Point{[]board.Point{size.Point(0, 0), size.Point(4, 0), size.Point(4, 4)}[random.IntN(3)]}
	for points := 4 + random.IntN(5); len(space) < points; {
		x, y := size.XY(space[random.IntN(len(space))])
		step := [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}[random.IntN(4)]
		x, y = x+step[0], y+step[1]
		if size.Contains(x, y) && x < 8 && y < 8 && !slices.Contains(space, size.Point(x, y)) {
			space = append(space, size.Point(x, y))
		}
	}
	random.Shuffle(len(space), func(i, j int) { space[i], space[j] = space[j], space[i] })
	eye := walledEye{inside: slices.Sorted(slices.Values(space[2:])), start: space[0]}
	eye.game = &game.Game{Size: size, Rules: "Japanese", Result: game.Result{Ending: game.EndingScore}}
	for p := range board.Point(size.Points()) {
		color := board.Black
		x, y := size.XY(p)
		switch distance, straight := distanceTo(size, space, p); {
		case distance == 0 && !slices.Contains(eye.inside, p), x == 12 && y%2 == 0:
			continue
		case distance == 1:
			color, eye.wall = board.White, append(eye.wall, p)
		case distance == 2 && straight && dame > 0 && x > 4:
			dame, eye.dame = dame-1, append(eye.dame, p)
			continue
		}
		eye.game.Setup = append(eye.game.Setup, game.Placement{Color: color, Point: p})
	}
	return eye
}

// distanceTo counts a king's moves to the nearest of the points, and says if any shares p's row.
func distanceTo(size board.Size, points []board.Point, p board.Point) (distance int, inRow bool) {
	distance = size.Points()
	x, y := size.XY(p)
	for _, q := range points {
		qx, qy := size.XY(q)
		distance, inRow = min(distance, max(abs(x-qx), abs(y-qy))), inRow || y == qy
	}
	return distance, inRow
}

// solved gives the table's answer. It is ok only if the wall is solid, and one Black chain surrounds it.
func (e walledEye) solved(bentFourDies bool) (g *grid, finder *eyeFinder, solution eyeSolution, ok bool) {
	g, finder = new(grid), &eyeFinder{table: eyeTable{}, bentFourDies: bentFourDies}
	g.load(e.game.Size, gametest.Replay(e.game).Final())
	outside := len(e.game.Setup) - len(e.wall) - len(e.inside)
	if g.chainSize(g.spotOf(13*12)) != outside || !finder.find(g, white, g.spotOf(e.start)) {
		return g, finder, solution, false
	}
	wall, _ := g.solidWall(white, finder.space.spots())
	finder.solve(g)
	if wall != nowhere {
		finder.space.shape.outside = g.countLiberties(wall, manyLiberties) - g.vacanciesIn(finder.space.spots())
	}
	return g, finder, finder.table.solve(finder.space.shape), g.chainSize(wall) == len(e.wall)
}

func TestEyeTableAgreesWithAPlainSearch(t *testing.T) {
	random, dead := rand.New(rand.NewPCG(5, 6)), 0
	for i := range 500 {
		eye := randomEye(random, i%3)
		g, finder, solution, ok := eye.solved(false)
		space := finder.space.spots()
		// The table knows no ko, which the corner allows.
		if !ok || len(space) > 6 || slices.ContainsFunc(space, g.isCorner) {
			continue
		}
		area := slices.Clone(space)
		for _, p := range eye.dame {
			area = append(area, g.spotOf(p))
		}
		for player, plan := range map[shade]eyePlan{black: solution.attack, white: solution.defence} {
			want := captures(g, area, g.spotOf(eye.wall[0]), nowhere, player)
			if want {
				dead++
			}
			if (plan.fate == oneEye) != want {
				t.Fatalf("player %d to move: fate %d of%s", player, plan.fate, picture(eye.game, nil))
			}
		}
	}
	if dead < 20 {
		t.Errorf("only %d walls died", dead)
	}
}

func TestSettledEyesAreJudgedAsTheTableSays(t *testing.T) {
	random, judge, seen := rand.New(rand.NewPCG(7, 8)), NewJudge(Settings{}, nil), map[fate]int{}
	for i := range 400 {
		eye := randomEye(random, i%4)
		_, finder, solution, ok := eye.solved(true)
		fated, stones := solution.attack.fate, finder.space.shape.stones
		if !ok || solution.urgent() || fated == oneEye && stones.joinedTo(stones.first()) != stones {
			continue
		}
		seen[fated]++
		want := map[fate][]board.Point{oneEye: eye.wall, twoEyes: eye.inside}[fated]
		result := mustJudge(t, judge, eye.game)
		if result.Owners == nil || !slices.Equal(result.Dead, want) {
			t.Errorf("fate %d: got %s%s", fated, result.Warning, picture(eye.game, result.Owners))
		}
	}
	if min(seen[oneEye], seen[inSeki], seen[twoEyes]) < 20 {
		t.Errorf("too few of some fate: %v", seen)
	}
	t.Log(seen)
}
