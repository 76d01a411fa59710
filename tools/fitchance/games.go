package main

import (
	"context"
	"math"
	"runtime"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// step is odd, so that both sides are to move.
const step = 7

// decay is the influence that the curves turn into a chance.
var decay = influence.Spec{Family: "exponential"}.With("base", learned.ChanceBase).With("radius", learned.ChanceRadius)

// games are counted and distinct.
type games struct {
	size board.Size
	list []*study.Game
}

// load parts the games of one size into those that a fit may use and the rest. No fit uses a small board.
func load(ctx context.Context, stored *folder.Folder, size board.Size) (learning, leftOut games, err error) {
	config := configs.Default()
	config.Filter.Board, config.Study.MaxGames = configs.Board(size.String()), math.MaxInt32
	resolved, err := job.Resolve(config)
	if err != nil {
		return learning, leftOut, err
	}
	pool, err := study.Load(ctx, stored, resolved, runtime.GOMAXPROCS(0))
	if err != nil {
		return learning, leftOut, err
	}
	learning.size, leftOut.size = size, size
	for _, g := range pool.Games {
		if size.Width == 19 && influence.FittedOn(g.Fingerprint) {
			learning.list = append(learning.list, g)
		} else {
			leftOut.list = append(leftOut.list, g)
		}
	}
	return learning, leftOut, nil
}

// judged is an empty point that has a final owner.
type judged struct {
	// line indexes learned.Curves, and phase score.Phases.
	line, phase int
	value       float32
	owner       board.Color
}

// each visits the judged points at every seventh move, from an offset that differs between games.
func (gs games) each(ctx context.Context, spec influence.Spec, visit func(judged)) error {
	model, err := influence.New(spec)
	if err != nil {
		return err
	}
	lines := make([]int, gs.size.Points())
	for p := range lines {
		lines[p] = learned.LineOf(gs.size, board.Point(p))
	}
	cursor := score.NewCursor(gs.size, model)
	for _, g := range gs.list {
		stride := score.Stride{First: 1 + int(g.Fingerprint[1])%step, Last: g.Moves(), Every: step}
		err := cursor.Walk(ctx, &g.Game, stride, func(move int) {
			phase := score.PhaseOf(move, gs.size)
			for p, value := range cursor.Values() {
				if cursor.Stones()[p] == board.Empty && g.Owners[p] != board.Empty {
					visit(judged{lines[p], phase, value, g.Owners[p]})
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
