package learned

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func TestChancesFollowEyesAndLiberties(t *testing.T) {
	size, stones := gametest.Diagram(`
		. O . O X . . . .
		O O O O X . . X .
		X X X X X . X O X
		. . . . . . . . .
		. . . X . . X . .`)
	chances := make([]float32, size.Points())
	NewModel(FittedParams(), size).NewEstimator().Chances(stones, chances)
	twoEyes, inAtari, wall := chances[size.Point(0, 1)], chances[size.Point(7, 2)], chances[size.Point(0, 2)]
	if !(inAtari < 0.3 && twoEyes > 0.5 && wall > 0.7 && wall <= 1) || chances[0] != 0 {
		t.Errorf("two eyes have %v, a stone in atari %v, a free wall %v and an empty point %v", twoEyes, inAtari, wall, chances[0])
	}
}

func sideAt(e *Estimator, c cell) int8 {
	flow, limit := toFixed(e.flow[c]), toFixed(e.model.params.SpaceLimit)
	return int8(cmp.Compare(flow, limit)+cmp.Compare(flow, -limit)) / 2
}

// floodedGroup is the plain twin of findGroups.
func floodedGroup(e *Estimator, start cell) (total run) {
	params, side := &e.model.params, sideAt(e, start)
	for found, i := []cell{start}, 0; i < len(found); i++ {
		c := found[i]
		if size := toFixed(abs(e.flow[c])); e.signed[c] != side {
			total.space += fixed(side) * (size - toFixed(params.SpaceLimit))
			total.eyes += fixed(side) * max(0, size-toFixed(params.EyeLimit))
		}
		total.nooks += int16(e.nooks[c/64][(1-side)/2] >> (c % 64) & 1)
		total.closedEyes += int16(e.closedEyes[c/64][(1-side)/2] >> (c % 64) & 1)
		for _, near := range []cell{c - 1, c + 1, c - e.model.stride, c + e.model.stride} {
			if sideAt(e, near) == side && !slices.Contains(found, near) {
				found = append(found, near)
			}
		}
	}
	return total
}

func TestGroupsEqualAFloodFill(t *testing.T) {
	size, checked := board.Size{Width: 19, Height: 13}, 0
	e, replay := NewModel(FittedParams(), size).NewEstimator(), gametest.Replay(gametest.Random(1, size, 300))
	for move := 10; move <= 300; move += 10 {
		e.assess(replay.Position(move))
		for _, c := range e.all {
			if float32(sideAt(e, c.stones[0].cell)) != c.color {
				continue
			}
			checked++
			got, want := *c.group, floodedGroup(e, c.stones[0].cell)
			if got.parent = 0; got != want {
				t.Fatalf("at move %d a group has %+v, want %+v", move, got, want)
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d chains were in a group", checked)
	}
}

// Setup stones can make positions that play cannot.
func TestExtremePositionsGiveFiniteValues(t *testing.T) {
	size := board.Size{Width: board.MaxSide, Height: board.MaxSide}
	e, stones, values := NewModel(FittedParams(), size).NewEstimator(), make([]board.Color, size.Points()), make([]float32, size.Points())
	for _, pattern := range [][]board.Color{{board.Black}, {board.Black, board.White}, {board.White, board.Empty}} {
		for p := range stones {
			stones[p] = pattern[p%len(pattern)]
		}
		e.Influence(stones, values)
		if p := slices.IndexFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) < 1e6) }); p >= 0 {
			t.Errorf("the pattern %v gives %v at point %d", pattern, values[p], p)
		}
	}
}

func TestAnEstimatorThatFollowsGamesEqualsANewOne(t *testing.T) {
	for _, size := range []board.Size{{Width: 1, Height: 3}, {Width: 7, Height: 5}, {Width: 25, Height: 25}} {
		model := NewModel(FittedParams(), size)
		following, got, want := model.NewEstimator(), make([]float32, size.Points()), make([]float32, size.Points())
		for seed, step := range []int{1, 17} {
			replay := gametest.Replay(gametest.Random(uint64(seed), size, 500))
			for move := 0; move <= 500; move += step {
				if move%3 == 0 {
					following.Charges(replay.Position(500 - move))
				}
				following.Influence(replay.Position(move), got)
				model.NewEstimator().Influence(replay.Position(move), want)
				if !slices.Equal(got, want) {
					t.Fatalf("%v, game %d, move %d: the maps differ", size, seed, move)
				}
			}
		}
	}
}
