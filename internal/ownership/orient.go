package ownership

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// judging gives a Result for g. It needs r loaded with g.
type judging func(ctx context.Context, g *game.Game, r *game.Replay) (Result, error)

// upright judges a game in the orientation of its fingerprint, and turns the Result back.
// Playouts, the filling of dame and engines all depend on the orientation, which a Result must not.
func (j *Judge) upright(ctx context.Context, g *game.Game, r *game.Replay, judge judging) (Result, error) {
	turn := g.Orientation()
	if turn == 0 {
		return judge(ctx, g, r)
	}
	turned := g.Transform(turn)
	if err := j.turned.Load(turned); err != nil {
		return Result{}, err
	}
	result, err := judge(ctx, turned, &j.turned)
	if result.Owners != nil {
		result.Owners, result.Raw = turnBack(result.Owners, g.Size, turn), turnBack(result.Raw, g.Size, turn)
		result.Dead = deadStones(r.Final(), result.Owners)
	}
	return result, err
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
