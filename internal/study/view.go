package study

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// View is one model at one game. It serves one goroutine.
type View struct {
	// Worker is below Workers, Game indexes the study's games, and Model the specs given to Each.
	Worker, Game, Model int
	// Sheet is loaded with the game's scored positions.
	Sheet  *score.Sheet
	Cursor *score.Cursor
	// Owners is the game's, with none at the points that the question leaves out.
	Owners []board.Color

	study *Study
}

// NewView has a Cursor that follows the stones alone.
func (s *Study) NewView() *View {
	return &View{
		Sheet: score.NewSheet(s.Size), Cursor: score.NewCursor(s.Size, nil),
		Owners: make([]board.Color, s.Size.Points()), study: s,
	}
}

// Load moves to one of the study's games.
func (v *View) Load(game int) {
	v.Game = game
	v.load(v.study.Games[game])
}

func (v *View) load(g *Game) {
	v.study.ScoredOwners(v.Owners, g)
	v.Sheet.Load(&g.Game, v.study.Stride(g), v.Owners)
}

// Walk takes the Cursor to each judged position, where nothing needs to be counted.
func (v *View) Walk(ctx context.Context, visit func(move int)) error {
	g := v.study.Games[v.Game]
	return v.Cursor.Walk(ctx, &g.Game, v.study.Stride(g), visit)
}
