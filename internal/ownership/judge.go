package ownership

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// A chain is settled if an engine's values lean this far, on average, to either player.
const settledLean = 800

// Judge gives games their ownership, reusing its memory. It is not safe for concurrent use.
type Judge struct {
	settings Settings
	engine   Engine
	turned   game.Replay
	final    grid
	survey   survey
	counter  counter
}

// NewJudge uses playouts if e is nil. The caller closes e.
func NewJudge(s Settings, e Engine) *Judge {
	if s.Playouts <= 0 {
		s.Playouts = DefaultPlayouts
	}
	return &Judge{settings: s, engine: e}
}

// Judge needs r loaded with g. It fails only if ctx ends or the engine cannot be started.
//
// Without an engine, the Result depends on nothing but the Settings, Classify(g), Depends(g),
// and the size, setup, moves and marks of g. A rotated or reflected copy of g gets the turned Result.
func (j *Judge) Judge(ctx context.Context, g *game.Game, r *game.Replay) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	switch Classify(g) {
	case Marked:
		return j.judgeMarked(ctx, g, r)
	case Counted:
		return j.upright(ctx, g, r, j.judgeCounted)
	}
	return Result{}, nil
}

// judgeMarked takes marks that leave the board undecided for a note, and not for a count.
func (j *Judge) judgeMarked(ctx context.Context, g *game.Game, r *game.Replay) (Result, error) {
	j.final.load(g.Size, r.Final())
	result, undecided := readMarks(g, r, &j.final)
	switch {
	case undecided <= mostUndecided(g.Size):
		return result, nil
	case ending(g) == Counted:
		return j.upright(ctx, g, r, j.judgeCounted)
	}
	return stopsEarly(g, undecided), nil
}

func stopsEarly(g *game.Game, undecided int) Result {
	const format = "stops_early: the record ends with %d of %d points undecided, so it has no ownership"
	return Result{Warning: fmt.Sprintf(format, undecided, g.Size.Points())}
}

func (j *Judge) judgeCounted(ctx context.Context, g *game.Game) (Result, error) {
	j.begin(g)
	fates, err := j.survey.run(ctx, j.settings.Playouts)
	if err != nil {
		return Result{}, err
	}
	final, undecided := j.survey.read(fates)
	if undecided > undecidedLimit(g) {
		return stopsEarly(g, undecided), nil
	}
	result := Result{Source: fromPlayouts, Counted: true}
	if j.engine != nil {
		assessment, err := j.ask(ctx, g)
		if err != nil {
			return engineFailure(ctx, err)
		}
		result.Source, result.Raw, final = j.engine.Name(), assessment.Values, j.readAssessment(assessment, final)
	}
	result.Owners = j.final.unpad(final.owners)
	result.Doubtful = j.final.hanging(final.doubtful, final.dead)
	count := j.counter.countGame(g, &j.final, final)
	result.AreaLead, result.TerritoryLead = count.area, count.territory
	return result, nil
}

// ask puts a turned game to the engine.
func (j *Judge) ask(ctx context.Context, g *game.Game) (Assessment, error) {
	if err := j.turned.Load(g); err != nil {
		return Assessment{}, err
	}
	return j.engine.Assess(ctx, g, &j.turned)
}

func (j *Judge) readAssessment(assessment Assessment, byPlayouts reading) reading {
	g := &j.final
	if j.engine.Grades() {
		leans := g.leansOf(assessment.Values)
		lives := chainLives(g, leans)
		byEngine := readingOf(g, dyingStones(g, lives), leans)
		byEngine.doubtful = stonesWithin(g, lives, 1-settledLean, settledLean)
		return byEngine
	}
	dead := g.chainsOf(assessment.Dead)
	if *dead == *byPlayouts.dead {
		return byPlayouts
	}
	// The playouts fill in behind open borders only if they agree on what is dead.
	byEngine := readingOf(g, dead, &leanMap{})
	byEngine.doubtful = byPlayouts.doubtful
	for p := range dead {
		byEngine.doubtful[p] = byPlayouts.doubtful[p] || dead[p] != byPlayouts.dead[p]
	}
	return byEngine
}

func (j *Judge) begin(g *game.Game) {
	j.survey.begin(&j.final, j.seedFor(g), !rulesOf(g).byArea)
	clear(j.survey.ages[:])
	for i, move := range g.Moves {
		if move.Point != board.Pass {
			j.survey.ages[j.final.spotOf(move.Point)] = len(g.Moves) - i
		}
	}
}

// seedFor mixes the seed of the Settings with the size, setup and moves of a game.
func (j *Judge) seedFor(g *game.Game) random {
	fingerprint := g.OrientedFingerprint()
	return random(j.settings.Seed*0xd1342543de82ef95 ^ binary.LittleEndian.Uint64(fingerprint[:]))
}

func engineFailure(ctx context.Context, err error) (Result, error) {
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(err, ErrEngineUnusable):
		return Result{}, err
	case errors.Is(err, ErrEngineRefused):
		return Result{Warning: "engine_refused: " + err.Error()}, nil
	}
	return Result{Warning: "engine_failed: " + err.Error(), Failed: true}, nil
}

// NextPlayer is the opponent of whoever last played a stone, or Black if nobody has.
func NextPlayer(g *game.Game) board.Color {
	for _, move := range slices.Backward(g.Moves) {
		if move.Point != board.Pass {
			return -move.Color
		}
	}
	return board.Black
}

// DeadStones lists the stones that stand on the opponent's points.
func DeadStones(stones, owners []board.Color) (dead []board.Point) {
	for p, stone := range stones {
		if stone*owners[p] < 0 {
			dead = append(dead, board.Point(p))
		}
	}
	return dead
}
