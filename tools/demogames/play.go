package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/engine"
)

const (
	komi = 7.5
	// The first moves follow the policy as it is; later ones lean hard towards its best move.
	openingMoves, laterSharpness = 16, 5
	// A player who may resign does so when this far behind, and not before this move.
	resignDeficit, earliestResignation = 12, 110
	longestGame                        = 420
)

var size = board.Size{Width: 19, Height: 19}

// record has no result if the game did not reach a clear end.
type record struct {
	moves    []game.Move
	result   string
	resigned bool
}

func analyze(kataGo *engine.KataGo, moves []game.Move) (engine.Analysis, error) {
	empty := engine.Position{Size: size, ToMove: board.Black, Komi: komi}
	return kataGo.Analyze(context.Background(), empty, append([]game.Move{}, moves...))
}

func selfPlay(kataGo *engine.KataGo, random *rand.Rand, mayResign bool) (g record, err error) {
	for color, passes := board.Black, 0; len(g.moves) < longestGame; color = -color {
		a, err := analyze(kataGo, g.moves)
		if err != nil {
			return g, err
		}
		if mayResign && len(g.moves) >= earliestResignation && float64(color)*a.RootInfo.ScoreLead < -resignDeficit {
			g.result, g.resigned = board.ColorLetter(-color)+"+R", true
			return g, nil
		}
		move := game.Move{Color: color, Point: choose(a.Policy, len(g.moves), random)}
		g.moves = append(g.moves, move)
		passes++
		if move.Point != board.Pass {
			passes = 0
		}
		if passes == 2 {
			g.result = count(a)
			if g.result != "" {
				g.moves, err = dropCleanUp(kataGo, g.moves, a.Ownership)
			}
			return g, err
		}
	}
	return g, nil
}

func choose(policy []float64, played int, random *rand.Rand) board.Point {
	sharpness := 1.0
	if played >= openingMoves {
		sharpness = laterSharpness
	}
	chosen, total := board.Pass, 0.0
	for p, share := range policy {
		weight := math.Pow(max(share, 0), sharpness) // An illegal move has a share of -1.
		total += weight
		if random.Float64()*total < weight {
			chosen = board.Point(p)
		}
	}
	if int(chosen) == size.Points() {
		return board.Pass
	}
	return chosen
}

// count gives the area result, or "" unless every point is clearly owned and
// the network's own estimate of the lead is close to the count.
func count(a engine.Analysis) string {
	lead := -komi
	for _, owner := range a.Ownership {
		if math.Abs(float64(owner)) < 0.6 {
			return ""
		}
		lead += math.Copysign(1, float64(owner))
	}
	switch {
	case math.Abs(lead-a.RootInfo.ScoreLead) > 3:
		return ""
	case lead > 0:
		return fmt.Sprintf("B+%g", lead)
	}
	return fmt.Sprintf("W+%g", -lead)
}

// dropCleanUp ends the game where people would, with the dead stones still on the board: it takes
// moves back while every point keeps its final owner, whoever is to play, and adds two passes.
func dropCleanUp(kataGo *engine.KataGo, moves []game.Move, final []float32) ([]game.Move, error) {
	passing := func(played, passes int) []game.Move {
		first := game.Move{Color: moves[played].Color, Point: board.Pass}
		return slices.Concat(moves[:played], []game.Move{first, {Color: -first.Color, Point: board.Pass}}[:passes])
	}
	for end := len(moves) - 2; ; end-- {
		if moves[end-1].Point == board.Pass {
			continue
		}
		for passes := range 2 {
			a, err := analyze(kataGo, passing(end-1, passes))
			if err != nil {
				return nil, err
			}
			for p, owner := range a.Ownership {
				if float64(owner)*math.Copysign(1, float64(final[p])) < 0.8 {
					return passing(end, 2), nil
				}
			}
		}
	}
}

func (g record) sgf(network string) []byte {
	out := fmt.Appendf(nil, "(;GM[1]FF[4]CA[UTF-8]SZ[%d]RU[Chinese]KM[%g]RE[%s]\n"+
		"PB[KataGo]PW[KataGo]EV[Seiryoku demo (engine-played)]\n"+
		"GC[Engine-played: KataGo against itself, network %s, one visit a move.]", size.Width, komi, g.result, network)
	for i, move := range g.moves {
		if i%12 == 0 {
			out = append(out, '\n')
		}
		place := ""
		if move.Point != board.Pass {
			x, y := size.XY(move.Point)
			place = string([]byte{byte('a' + x), byte('a' + y)})
		}
		out = fmt.Appendf(out, ";%s[%s]", board.ColorLetter(move.Color), place)
	}
	return append(out, ")\n"...)
}
