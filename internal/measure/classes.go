package measure

import (
	"context"
	"fmt"
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

var moveClasses = extraKind{
	wanted:       func(j *job.Job) bool { return j.Classes },
	bytesPerMove: func(j *job.Job) int { return 72 * len(j.Specs) },
	start: func(j *job.Job, size board.Size) (extra, error) {
		var all classifiers
		for _, spec := range j.Specs {
			classifier, err := influence.NewClassifier(spec, size)
			if err != nil {
				return nil, err
			}
			all = append(all, classifier)
		}
		return all, nil
	},
}

// classifiers is indexed by model_id.
type classifiers []*influence.Classifier

func (all classifiers) add(ctx context.Context, w *Worker, g *game.Game, staged *folder.StagedGame, rows *Rows) error {
	reserve(folder.MoveClasses.In(&rows.Batch), len(all)*len(g.Moves))
	for id, classifier := range all {
		if err := w.addClasses(ctx, g, int32(id), classifier, staged, rows); err != nil {
			return fmt.Errorf("model %s: %w", w.job.Specs[id].Name, err)
		}
	}
	return nil
}

// addClasses fills move_classes for one model, and stages its counts, which leave passes out.
func (w *Worker) addClasses(ctx context.Context, g *game.Game, id int32, classifier *influence.Classifier,
	staged *folder.StagedGame, rows *Rows,
) error {
	c, classes := w.cursors[id], folder.MoveClasses.In(&rows.Batch)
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
		row := folder.MoveClass{
			GameID: staged.GameID, Move: int32(number), ModelID: id, MoveClass: played.String(),
			InvasionPoints: points[influence.Invasion], OwnAreaPoints: points[influence.OwnArea],
			BoundaryPoints: points[influence.Boundary], OpenPoints: points[influence.Open],
		}
		if played != influence.Pass {
			row.InfluenceBefore = table.Some(float64(c.Values()[move.Point]))
			inPhase := &counts[score.PhaseOf(number, w.size)]
			inPhase[played].Moves++
			matched := classifier.Matched(move.Point, previous(g, number))
			unit := folder.MatchedUnit / float64(max(matched[0]+matched[1]+matched[2]+matched[3], 1))
			for class, count := range points {
				inPhase[class].Points += int64(count)
				inPhase[class].Matched += int64(math.Round(unit * float64(matched[class])))
			}
		}
		*classes = append(*classes, row)
	})
}

// previous is the point of the move before, or board.Pass if there is none.
func previous(g *game.Game, number int) board.Point {
	if number == 1 {
		return board.Pass
	}
	return g.Moves[number-2].Point
}
