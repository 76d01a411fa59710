package ownership

import (
	"context"
	"errors"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// PlayOut guesses one ending for a game that Judge gave no ownership. It needs r loaded with g, and
// fails only if ctx ends or the engine cannot be started. An engine that crashes gives a Failed result.
//
// The Result depends on nothing but Settings.Seed, the engine, and the size, setup and moves of g.
// An engine is also told the komi. A rotated or reflected copy of g gets the turned Result.
func (j *Judge) PlayOut(ctx context.Context, g *game.Game, r *game.Replay) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return j.upright(ctx, g, r, j.guessEnding)
}

func (j *Judge) guessEnding(ctx context.Context, g *game.Game) (Result, error) {
	result := Result{Source: fromPlayouts, PlayedOut: true}
	if j.engine != nil && j.engine.Grades() {
		verdict, err := j.ask(ctx, g)
		switch {
		case err == nil:
			result.Source, result.Raw = j.engine.Name(), verdict.Values
			result.Owners = drawOwners(verdict.Values, j.seedFor(g))
		case !errors.Is(err, ErrEngineRefused):
			return engineFailure(ctx, err)
		}
	}
	if result.Owners == nil {
		result.Owners = j.playEnding(g)
	}
	return result, nil
}

// drawOwners gives each point to Black with the chance (1 + value) / 2, and otherwise to White.
func drawOwners(values []float32, random random) []board.Color {
	owners := make([]board.Color, len(values))
	for p, value := range values {
		owners[p] = board.White
		if random.below(2*sure) < sure+int(value*sure) {
			owners[p] = board.Black
		}
	}
	return owners
}

// playEnding gives the owners after one playout. As in a real record, the dame belong to nobody.
func (j *Judge) playEnding(g *game.Game) []board.Color {
	s, start, end := &j.survey, &j.final, &j.survey.playout
	s.begin(start, j.seedFor(g), false)
	end.midGame = true
	end.run(start, s.arena, shadeOf(NextPlayer(g)))
	owners := settled(start, &s.leans, sure)
	for _, p := range s.arena {
		owners[p] = end.holder(p)
		if end.dame[p] && start.at(p) == vacant && end.touches(p, owners[p].opponent()) {
			owners[p] = vacant
		}
	}
	return start.unpad(owners)
}

// slowRedraws is how often a player in the middle of a game draws again to avoid a slow move.
const slowRedraws = 3

// avoidSlow gives the index i into the pool, or another below n if that move only adds to the player's
// own stones, away from the opponent's. Random players make far more such moves than real ones.
func (p *playout) avoidSlow(player shade, i, n int) int {
	for range slowRedraws {
		if !p.touches(p.pool[i], player) || p.touches(p.pool[i], player.opponent()) {
			break
		}
		i = p.random.below(n)
	}
	return i
}

// fillsDame reports a move between the two colours that has no room behind it, and no atari beside it.
func (g *grid) fillsDame(player shade, move spot) bool {
	return g.touches(move, player.opponent()) && g.vacancies(move) <= 1 && g.endangered(player, move) != nowhere
}
