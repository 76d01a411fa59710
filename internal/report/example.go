package report

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// mostFrames bounds the size of the page.
const mostFrames = 1000

// example is the game behind the slider, as the page's script reads it.
type example struct {
	Title, Model  string
	Width, Height int
	// Frames has a character for each point after each move: X and O for stones, a dot for
	// an exact zero, and a to i for Black's influence or A to I for White's, weakest first.
	Frames []string
	Points []board.Point
	// Final is the last position in X, O and dots, and Owners the same for its owners.
	Final, Owners string
}

// example takes the first judged game of the pool that is shown, or else the first with moves.
// A comparison shows its worst positions in its place. There is none either if this program
// can build none of the run's models.
func (r *Results) example(ctx context.Context) (e *example, err error) {
	if r.games == nil || r.Comparison != nil || len(r.Models) == 0 && r.Tuning == nil {
		return nil, nil
	}
	spec, models := r.exampleModel()
	if models == nil {
		return nil, nil
	}
	defer models.Close()
	found := false
	isFirst := func(row *schema.Game) bool {
		first := !found && row.MoveCount > 0 && (r.cohort == "" || row.Cohort == r.cohort && row.Size().String() == r.board)
		found = found || first
		return first
	}
	parts, err := r.games.Parts(schema.Games.Info)
	for i := 0; i < len(parts) && err == nil && !found; i++ {
		err = r.games.Restore(parts[i], isFirst, func(stored runstore.Stored) (err error) {
			e, err = newExample(ctx, stored, spec.Name, models[0])
			return err
		})
	}
	return e, err
}

// exampleModel is the winner of a tuning, or else the run's baseline, or else the first that can be built.
func (r *Results) exampleModel() (influence.Spec, job.Models) {
	var specs []influence.Spec
	if r.Tuning != nil {
		specs = append(specs, r.Tuning.Winner)
	}
	for _, m := range slices.Concat([]schema.Model{r.baseline()}, r.Models) {
		specs = append(specs, m.Spec())
	}
	for _, spec := range specs {
		if model, err := influence.New(spec); err == nil {
			spec, _ = spec.Resolve()
			return spec, job.Models{model}
		}
	}
	return influence.Spec{}, nil
}

func newExample(ctx context.Context, stored runstore.Stored, name string, model influence.Model) (*example, error) {
	row, size := stored.Row, stored.Game.Size
	black, white := cmp.Or(row.BlackPlayer, "Black"), cmp.Or(row.WhitePlayer, "White")
	e := &example{
		Title: black + " (Black) against " + white + " (White), " + row.Source, Model: name,
		Width: size.Width, Height: size.Height, Final: frame(row.FinalStones, nil), Owners: frame(row.Ownership, nil),
	}
	var g score.Game
	g.Load(stored.Game, stored.Replay, nil)
	c := score.NewCursor(size, model)
	return e, c.Walk(ctx, &g, score.Stride{First: 1, Last: mostFrames, Every: 1}, func(move int) {
		e.Frames = append(e.Frames, frame(c.Stones(), c.Values()))
		e.Points = append(e.Points, stored.Game.Moves[move-1].Point)
	})
}

func frame(stones []board.Color, values []float32) string {
	text := make([]byte, len(stones))
	for p, stone := range stones {
		switch {
		case stone == board.Black:
			text[p] = 'X'
		case stone == board.White:
			text[p] = 'O'
		case values != nil && values[p] > 0:
			text[p] = 'a' + level(values[p])
		case values != nil && values[p] < 0:
			text[p] = 'A' + level(-values[p])
		default:
			text[p] = '.'
		}
	}
	return string(text)
}

// level is 0 below 1/128, and rises with each doubling to 8 at 1.
func level(size float32) byte { return byte(min(max(math.Log2(float64(size))+8, 0), 8)) }
