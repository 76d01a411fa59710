package player

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// position is a board and its past, which package board leaves out.
type position struct {
	*board.Board
	// past holds the state before each move.
	past []state
}

type state struct {
	stones []board.Color
	mover  board.Color
}

// after gives the stones that a move leads to, unless the point is occupied or the move is suicide.
func (g *position) after(color board.Color, p board.Point) (stones []board.Color, playable bool) {
	trial := g.Clone()
	_, err := trial.Play(color, p, nil)
	return trial.Stones(), err == nil && trial.Stones()[p] == color
}

// accepts allows the opponent's rules to be the loosest on repetition: simple ko.
func (g *position) accepts(color board.Color, p board.Point) bool {
	if p == board.Pass {
		return true
	}
	stones, playable := g.after(color, p)
	if !playable || len(g.past) == 0 {
		return playable
	}
	last := g.past[len(g.past)-1]
	return last.mover == color || !slices.Equal(last.stones, stones)
}

// isLegal holds the player to the strictest rules: no position may ever come back.
func (g *position) isLegal(color board.Color, p board.Point) bool {
	stones, playable := g.after(color, p)
	return playable && !slices.ContainsFunc(g.past, func(s state) bool { return slices.Equal(s.stones, stones) })
}

func (g *position) play(color board.Color, p board.Point) error {
	g.past = append(g.past, state{slices.Clone(g.Stones()), color})
	_, err := g.Play(color, p, nil)
	return err
}

func (g *position) undo() error {
	last := len(g.past) - 1
	if last < 0 {
		return errCannotUndo
	}
	for p, color := range g.past[last].stones {
		if _, err := g.Set(color, board.Point(p), nil); err != nil {
			return err
		}
	}
	g.past = g.past[:last]
	return nil
}

func (g *position) isEmpty() bool {
	return !slices.ContainsFunc(g.Stones(), func(c board.Color) bool { return c != board.Empty })
}

// isEye reports whether every neighbour of p is a stone of the colour.
func (g *position) isEye(color board.Color, p board.Point) bool {
	size := g.Size()
	x, y := size.XY(p)
	for _, near := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
		if size.Contains(near[0], near[1]) && g.Stones()[size.Point(near[0], near[1])] != color {
			return false
		}
	}
	return true
}
