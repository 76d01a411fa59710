package ownership

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// judging gives a Result for g, whose last position is in Judge.final. It leaves Dead to the caller.
type judging func(ctx context.Context, g *game.Game) (Result, error)

// upright judges a game in the orientation of its fingerprint, and turns the Result back.
// Playouts, the filling of dame and engines all depend on the orientation, which a Result must not.
func (j *Judge) upright(ctx context.Context, g *game.Game, r *game.Replay, judge judging) (Result, error) {
	turn := g.Orientation()
	turned := g.Transform(turn)
	j.final.load(turned.Size, turnForward(r.Final(), g.Size, turn))
	result, err := judge(ctx, turned)
	if result.Owners != nil {
		result.Owners, result.Raw = turnBack(result.Owners, g.Size, turn), turnBack(result.Raw, g.Size, turn)
		result.Dead = DeadStones(r.Final(), result.Owners)
	}
	if result.Counted {
		result.TerritoryLead += r.Lost(board.White) - r.Lost(board.Black)
	}
	return result, err
}

// turnForward takes a value for each point of a board of that size.
func turnForward(values []board.Color, size board.Size, turn board.Symmetry) []board.Color {
	turned := make([]board.Color, len(values))
	for p, value := range values {
		turned[turn.Point(size, board.Point(p))] = value
	}
	return turned
}

// turnBack takes a value for each point of the turned board, or nil. The size is that before the turn.
func turnBack[T any](turned []T, size board.Size, turn board.Symmetry) []T {
	if turned == nil {
		return nil
	}
	values := make([]T, len(turned))
	for p := range values {
		values[p] = turned[turn.Point(size, board.Point(p))]
	}
	return values
}
