package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// mostFrames bounds the size of the page.
const mostFrames = 1000 // Limit: Moves in a page with a slider

// example is the game behind the slider. The page's script reads it as JSON.
type example struct {
	Title, Model string
	draw.Style
	// Frames has the position before the first move, and the one after each. It has a character for each point:
	// X and O for stones, a dot for an exact zero, and a to g for Black's influence or A to G for White's, weakest first.
	Frames []string
	// Moves words each move, as in "Black Q16" or "White passes", and Points has its point.
	Moves  []string
	Points []board.Point
	// Final is the last position in X, O and dots, and Owners the same for its owners.
	Final, Owners string
	PlayedOut     bool
	// These are the legends of the two boards.
	InfluenceKey, OwnersKey template.HTML `json:"-"`
}

// example takes the first game that the result is about. There is none if this program can build none of the models.
func (d *Document) example(ctx context.Context) (e *example, err error) {
	if d.Games == nil || d.Example == nil {
		return nil, nil
	}
	spec, models := d.exampleModel()
	if models == nil {
		return nil, nil
	}
	defer models.Close()
	isShown, err := d.Example()
	if err != nil {
		return nil, err
	}
	_, err = input.FirstGame(d.Games, isShown, func(found input.Restored) (err error) {
		shown := Game{
			Source: found.Row.Source, Record: found.Record, Replay: found.Replay,
			Owners: found.Row.Ownership, PlayedOut: found.Row.Cohort == folder.PlayedOut,
		}
		e, err = shown.example(ctx, d.Called(spec.Name), models[0])
		return err
	})
	return e, err
}

// exampleModel is the first that can be built. It never starts a program, since a folder may be anybody's.
func (d *Document) exampleModel() (influence.Spec, job.Models) {
	for _, spec := range slices.Concat(d.Studied, []influence.Spec{d.Baseline()}, d.Models) {
		if spec.IsProgram() {
			continue
		}
		if models, err := job.Build(spec); err == nil {
			spec, _ = spec.Resolve()
			return spec, models
		}
	}
	return influence.Spec{}, nil
}

// Game is a game to step through.
type Game struct {
	Source string
	Record *game.Game
	Replay *game.Replay
	// Owners is nil without final ownership.
	Owners    []board.Color
	PlayedOut bool
	// Threshold is as for a draw.Board.
	Threshold float64
}

// title names the players that the record does.
func (g Game) title() string {
	black, white := g.Record.BlackPlayer, g.Record.WhitePlayer
	if black == "" && white == "" {
		return g.Source
	}
	const unnamed = "an unnamed player"
	return cmp.Or(black, unnamed) + " (Black) against " + cmp.Or(white, unnamed) + " (White), " + g.Source
}

// HasPage reports whether the game has moves to step through, and not too many.
func (g Game) HasPage() bool { return len(g.Record.Moves) > 0 && len(g.Record.Moves) <= mostFrames }

// WritePage writes a page of its own for the game, with a model's map after each move.
func (g Game) WritePage(ctx context.Context, w io.Writer, spec influence.Spec, model influence.Model) error {
	if !g.HasPage() {
		return fmt.Errorf("%s has %d moves, and a page steps through 1 to %d", g.Source, len(g.Record.Moves), mostFrames)
	}
	e, err := g.example(ctx, spec.Name+formulaOf(spec), model)
	if err != nil {
		return err
	}
	return layouts().ExecuteTemplate(w, "game.html", e)
}

func (g Game) example(ctx context.Context, name string, model influence.Model) (*example, error) {
	size, final := g.Record.Size, g.Replay.Final()
	threshold := cmp.Or(g.Threshold, draw.DefaultThreshold)
	e := &example{
		Title: g.title(), Model: name, Style: draw.StyleOf(size),
		Final: frame(final, nil, 0), Owners: frame(g.Owners, nil, 0), PlayedOut: g.PlayedOut,
	}
	for _, move := range g.Record.Moves[:min(len(g.Record.Moves), mostFrames)] {
		played := "passes"
		if move.Point != board.Pass {
			played = board.VertexName(size, move.Point)
		}
		e.Moves, e.Points = append(e.Moves, draw.Player(move.Color)+" "+played), append(e.Points, move.Point)
	}
	var played score.Game
	played.Load(g.Record, g.Replay, nil)
	stride := score.Stride{First: 0, Last: mostFrames, Every: 1}
	if len(g.Replay.Changes(0)) == 0 { // No score needs an empty board, so a user's model may be unable to map one.
		stride.First, e.Frames = 1, []string{strings.Repeat(".", size.Points())}
	}
	c := score.NewCursor(size, model)
	walkErr := c.Walk(ctx, &played, stride, func(int) { e.Frames = append(e.Frames, frame(c.Stones(), c.Values(), threshold)) })
	var mapErr, ownersErr error
	e.InfluenceKey, mapErr = keyOf(draw.Board{Size: size, Stones: final, Values: make([]float32, size.Points()), Threshold: threshold})
	e.OwnersKey, ownersErr = keyOf(draw.Board{Size: size, Stones: final, Owners: final})
	return e, errors.Join(walkErr, mapErr, ownersErr)
}

func keyOf(b draw.Board) (template.HTML, error) {
	key, err := b.Key()
	if err != nil {
		return "", err
	}
	svg, _, err := key.Encode("svg")
	return markup(svg), err
}

func frame(stones []board.Color, values []float32, threshold float64) string {
	text := make([]byte, len(stones))
	for p, stone := range stones {
		switch {
		case stone == board.Black:
			text[p] = 'X'
		case stone == board.White:
			text[p] = 'O'
		case values != nil && values[p] > 0:
			text[p] = 'a' + byte(draw.Level(values[p], threshold))
		case values != nil && values[p] < 0:
			text[p] = 'A' + byte(draw.Level(values[p], threshold))
		default:
			text[p] = '.'
		}
	}
	return string(text)
}
