package measure

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// addClasses fills move_classes for one model, and stages its counts, which leave passes out.
func (w *Worker) addClasses(ctx context.Context, g *game.Game, id int32, staged *schema.StagedGame, rows *Rows) error {
	c, classifier, classes := w.cursors[id], w.classifiers[id], schema.MoveClasses.In(&rows.Batch)
	counts := &extend(&staged.Classes, 1)[0]
	passes := func(number int) bool { return g.Moves[number-1].Point == board.Pass }
	return c.WalkBefore(ctx, &w.game, passes, func(number int) {
		move := g.Moves[number-1]
		classifier.Classify(c.Stones(), c.Signs(), move.Color)
		var points [influence.Pass]int32
		for class := range influence.Pass {
			points[class] = int32(classifier.Count(class))
		}
		played := classifier.Class(move.Point)
		row := schema.MoveClass{
			GameID: staged.GameID, Move: int32(number), ModelID: id, MoveClass: played.String(),
			InvasionPoints: points[influence.Invasion], OwnAreaPoints: points[influence.OwnArea],
			BoundaryPoints: points[influence.Boundary], OpenPoints: points[influence.Open],
		}
		if played != influence.Pass {
			row.InfluenceBefore = table.Some(float64(c.Values()[move.Point]))
			inPhase := &counts[score.PhaseOf(number, w.size)]
			inPhase[played].Moves++
			for class, count := range points {
				inPhase[class].Points += int64(count)
			}
		}
		*classes = append(*classes, row)
	})
}
