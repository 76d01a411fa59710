package score

import (
	"iter"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
)

// Game is all that scoring needs of a game, in a few kilobytes.
type Game struct {
	Size board.Size
	// Final is the last position. Owners is the final ownership, or nil.
	Final, Owners []board.Color

	// Played has the point of move m at index m-1.
	Played []board.Point
	// changes[:ends[m]] lead to the position after move m, from 0.
	changes []board.Change
	ends    []int32
	// toMove[m] is whose turn it is in that position.
	toMove  []board.Color
	komi    float64
	hasKomi bool
}

// Load takes a record and its replay, and reuses g's memory. It keeps owners, and nothing else of its arguments.
func (g *Game) Load(record *game.Game, replay *game.Replay, owners []board.Color) {
	*g = Game{
		Size: record.Size, Final: append(g.Final[:0], replay.Final()...), Owners: owners,
		Played:  slices.Grow(g.Played[:0], len(record.Moves)),
		changes: g.changes[:0], ends: g.ends[:0], toMove: g.toMove[:0], komi: record.Komi, hasKomi: record.HasKomi,
	}
	// A study holds many games, so they get little more room than they need. Captures add about a tenth.
	positions := replay.Moves() + 1
	changes := slices.Grow(g.changes, positions+positions/8)
	ends, toMove := slices.Grow(g.ends, positions), slices.Grow(g.toMove, positions)
	for move := range positions {
		//nolint:staticcheck // Most moves make one change, which one append of them all would copy slowly.
		for _, change := range replay.Changes(move) {
			changes = append(changes, change)
		}
		ends, toMove = append(ends, int32(len(changes))), append(toMove, ToMove(record, move))
	}
	for _, move := range record.Moves {
		g.Played = append(g.Played, move.Point)
	}
	g.changes, g.ends, g.toMove = changes, ends, toMove
}

// ToMove is whose turn it is after a move: the colour that the record plays next, or at its end the other than last.
func ToMove(record *game.Game, move int) board.Color {
	switch {
	case move < len(record.Moves):
		return record.Moves[move].Color
	case move > 0:
		return -record.Moves[move-1].Color
	case record.Handicap > 0:
		return board.White
	}
	return board.Black
}

// Moves is the number of moves, passes included.
func (g *Game) Moves() int { return len(g.ends) - 1 }

// Situation is what a model may know after a move, besides the stones.
func (g *Game) Situation(move int) influence.Situation {
	s := influence.Situation{ToMove: g.toMove[move], Move: move, LastMove: board.Pass, Komi: g.komi, HasKomi: g.hasKomi}
	if move > 0 {
		s.LastMove = g.Played[move-1]
	}
	return s
}

// Stride chooses the positions after the moves First, First+Every and so on, up to Last or the game's end.
// Move 0 is the position before the first move, which is never scored. If Every is 0, it chooses none.
type Stride struct{ First, Last, Every int }

// Every chooses the multiples of n.
func Every(n int) Stride { return Stride{First: n, Last: math.MaxInt, Every: n} }

// Moves yields the chosen moves of a game.
func (s Stride) Moves(g *Game) iter.Seq[int] {
	return func(yield func(int) bool) {
		for move := s.First; s.Every > 0 && move <= min(s.Last, g.Moves()) && yield(move); {
			move += s.Every
		}
	}
}

// Count is the number of moves that Moves yields.
func (s Stride) Count(g *Game) int {
	last := min(s.Last, g.Moves())
	if s.Every == 0 || s.First > last {
		return 0
	}
	return (last-s.First)/s.Every + 1
}
