package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

// An engine that fails this many games before it judges any does not work, even if it can judge the first probe.
const hopelessFailures = 20

// assessor asks an engine about final positions. It is an ownership.Engine.
type assessor struct {
	Client
	name string
	ask  func(context.Context, Position) (ownership.Assessment, error)
	// judged is the last position that the engine judged. Its Stones are nil until there is one.
	judged   Position
	failures int
}

// KataGoJudge judges by the network's ownership.
func KataGoJudge(options KataGoOptions) (ownership.Engine, error) {
	client, err := NewKataGo(options)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, position Position) (ownership.Assessment, error) {
		analysis, err := client.Analyze(ctx, position, nil)
		return ownership.Assessment{Values: analysis.Ownership}, err
	}
	return &assessor{Client: client, name: "katago", ask: ask}, nil
}

// GTPJudge judges by the dead stones that an engine lists.
func GTPJudge(command string, patience Patience) (ownership.Engine, error) {
	client, err := NewGTP(command, patience)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, position Position) (verdict ownership.Assessment, err error) {
		words, err := client.AskAbout(ctx, position, "final_status_list dead")
		for _, word := range words {
			p, err := board.ParseVertex(position.Size, word)
			if err != nil || p == board.Pass || position.Stones[p] == board.Empty {
				return ownership.Assessment{}, fmt.Errorf("%.20q is listed as dead, but is not a stone", word)
			}
			verdict.Dead = append(verdict.Dead, p)
		}
		return verdict, err
	}
	return &assessor{Client: client, name: "gtp", ask: ask}, nil
}

func (a *assessor) Name() string { return a.name }
func (a *assessor) Grades() bool { return a.name == "katago" }

func (a *assessor) Assess(ctx context.Context, g *game.Game, r *game.Replay) (ownership.Assessment, error) {
	position := Position{Size: g.Size, Stones: r.Final(), ToMove: ownership.NextPlayer(g)}
	if g.HasKomi {
		position.Komi = g.Komi
	}
	verdict, err := a.ask(ctx, position)
	if isFailure(err) && ctx.Err() == nil { // A new process has a second try.
		verdict, err = a.ask(ctx, position)
	}
	if err == nil {
		position.Stones = slices.Clone(position.Stones)
		a.judged = position
		return verdict, nil
	}
	return verdict, a.blame(ctx, err)
}

// isFailure reports an error that may have cost only one question.
func isFailure(err error) bool {
	return err != nil && !errors.Is(err, ErrRefused) && !errors.Is(err, ErrUnusable)
}

// blame tells an error that is one game's from one that is the engine's, which ends the run.
func (a *assessor) blame(ctx context.Context, err error) error {
	if errors.Is(err, ErrUnusable) {
		return marked{err, ownership.ErrEngineUnusable}
	}
	if cause := a.probe(ctx); cause != nil {
		return fmt.Errorf("%w: %w", ownership.ErrEngineUnusable, cause)
	}
	if errors.Is(err, ErrRefused) {
		return fmt.Errorf("%w: %w", ownership.ErrEngineRefused, err)
	}
	a.failures++
	if a.judged.Stones == nil && a.failures >= hopelessFailures {
		return fmt.Errorf("%w: it failed on each of its first %d games: %w",
			ownership.ErrEngineUnusable, a.failures, err)
	}
	return err
}

// probe asks what a working engine can answer: the last position that it judged, or else a trivial one.
func (a *assessor) probe(ctx context.Context) error {
	if a.judged.Stones != nil {
		if _, err := a.ask(ctx, a.judged); err != nil {
			return fmt.Errorf("it now fails on a game that it has judged before: %w", err)
		}
		return nil
	}
	walls := Position{
		Size: board.Size{Width: 5, Height: 5}, ToMove: board.Black,
		Stones: slices.Repeat([]board.Color{board.Black, board.Empty, board.Black, board.White, board.Empty}, 5),
	}
	if _, err := a.ask(ctx, walls); err != nil && !errors.Is(err, ErrRefused) { // Some know only 19x19.
		return fmt.Errorf("it fails on a trivial position too: %w", err)
	}
	return nil
}

// marked is an error that also counts as another, whose words would only repeat its own.
type marked struct {
	error
	as error
}

func (m marked) Unwrap() []error { return []error{m.error, m.as} }
