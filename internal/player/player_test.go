package player

import (
	"fmt"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
)

func playerOn(t *testing.T, side int, seed uint64) *player {
	t.Helper()
	p, err := newPlayer(t.Context(), influence.Spec{}, seed)
	if err == nil {
		err = p.resize(side)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustPlay(t *testing.T, p *player, color board.Color, point board.Point) {
	t.Helper()
	if err := p.play(color, point); err != nil {
		t.Fatal(err)
	}
}

// Tiny boards are where positions repeat most.
func TestSelfPlayIsLegalAndEnds(t *testing.T) {
	for seed := range uint64(56) {
		side := 2 + int(seed%8)
		p := playerOn(t, side, seed)
		if seed >= 40 {
			p.policy = BigPoints
		}
		seen := map[string]bool{fmt.Sprint(p.Stones()): true}
		for color, passes := board.Black, 0; passes < 2; color = -color {
			point, _ := p.choose(color)
			if passes++; point != board.Pass && p.isEye(color, point) {
				t.Fatalf("seed %d fills its own eye", seed)
			}
			if mustPlay(t, p, color, point); point == board.Pass {
				continue
			}
			key := fmt.Sprint(p.Stones())
			if p.Stones()[point] != color || seen[key] || len(seen) > 50*side*side {
				t.Fatalf("move %d of seed %d is suicide, a repetition, or one too many", len(p.past), seed)
			}
			seen[key], passes = true, 0
		}
		if len(seen) < side*side/2 {
			t.Errorf("seed %d ends after %d stones on side %d", seed, len(seen)-1, side)
		}
	}
}

func TestItPlaysAllAlongTheBoundaryAndNowhereElse(t *testing.T) {
	p := playerOn(t, 9, 1)
	mustPlay(t, p, board.Black, p.Size().Point(2, 4))
	mustPlay(t, p, board.White, p.Size().Point(6, 4))
	chosen := map[board.Point]bool{}
	for range 200 {
		point, _ := p.choose(board.Black)
		if x, _ := p.Size().XY(point); x != 4 {
			t.Fatalf("%s is not midway between the stones", board.VertexName(p.Size(), point))
		}
		chosen[point] = true
	}
	if len(chosen) != 9 {
		t.Errorf("%d of the 9 boundary points were chosen", len(chosen))
	}
}

func TestBigPointsPlaysTheBiggestPlayablePoint(t *testing.T) {
	p := playerOn(t, 13, 1)
	p.policy = BigPoints
	for move, color := 0, board.Black; move < 30; move, color = move+1, -color {
		points, _ := outlook.BigPoints(p.Size(), p.Stones(), color)
		points = slices.DeleteFunc(points, func(big learned.BigPoint) bool { return !p.isPlayable(color, big.Point) })
		point, err := p.choose(color)
		if err != nil || !slices.Contains(points, learned.BigPoint{Point: point, Size: points[0].Size}) {
			t.Fatalf("move %d: %v, %v, but the biggest is %v", move+1, point, err, points[0])
		}
		mustPlay(t, p, color, point)
	}
}
