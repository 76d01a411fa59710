package verdict

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/vertex"
)

// An engine that starts, but fails this many games before it judges any, does not work.
const hopelessFailures = 20

// assessor asks an engine about final positions. It is an ownership.Engine.
type assessor struct {
	io.Closer
	name     string
	ask      func(context.Context, engine.Position) (ownership.Verdict, error)
	worked   bool
	failures int
}

// KataGo judges by the network's ownership.
func KataGo(options engine.KataGoOptions) (ownership.Engine, error) {
	client, err := engine.NewKataGo(options)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, position engine.Position) (ownership.Verdict, error) {
		analysis, err := client.Analyze(ctx, position, nil)
		return ownership.Verdict{Values: analysis.Ownership}, err
	}
	return &assessor{Closer: client, name: "katago", ask: ask}, nil
}

// GTP judges by the dead stones that an engine lists.
func GTP(command string, patience engine.Patience) (ownership.Engine, error) {
	client, err := engine.NewGTP(command, patience)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, position engine.Position) (verdict ownership.Verdict, err error) {
		words, err := client.AskAbout(ctx, position, "final_status_list dead")
		for _, word := range words {
			p, err := vertex.Parse(position.Size, word)
			if err != nil || p == board.Pass || position.Stones[p] == board.Empty {
				return ownership.Verdict{}, fmt.Errorf("%.20q is listed as dead, but is not a stone", word)
			}
			verdict.Dead = append(verdict.Dead, p)
		}
		return verdict, err
	}
	return &assessor{Closer: client, name: "gtp", ask: ask}, nil
}

func (a *assessor) Name() string { return a.name }
func (a *assessor) Grades() bool { return a.name == "katago" }

func (a *assessor) Assess(ctx context.Context, g *game.Game, r *game.Replay) (ownership.Verdict, error) {
	position := engine.Position{Size: g.Size, Stones: r.Final(), ToMove: ownership.NextPlayer(g)}
	if g.HasKomi {
		position.Komi = g.Komi
	}
	verdict, err := a.ask(ctx, position)
	switch {
	case err == nil:
		a.worked = true
		return verdict, nil
	case errors.Is(err, engine.ErrRefused):
		return verdict, fmt.Errorf("%w: %w", ownership.ErrEngineRefused, err)
	case errors.Is(err, engine.ErrUnusable):
		return verdict, marked{err, ownership.ErrEngineUnusable}
	}
	a.failures++
	if !a.worked && a.failures >= hopelessFailures {
		err = fmt.Errorf("%w: it failed on each of its first %d games: %w", ownership.ErrEngineUnusable, a.failures, err)
	}
	return verdict, err
}

// marked is an error that also counts as another, whose words would only repeat its own.
type marked struct {
	error
	as error
}

func (m marked) Unwrap() []error { return []error{m.error, m.as} }
