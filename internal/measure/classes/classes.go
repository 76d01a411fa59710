// Package classes measures where moves are played on the map before them.
package classes

import (
	"context"
	"fmt"
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Wanted turns the measure on.
var Wanted = configs.Declare(false, configs.Setting{
	Key: "classes", Topic: configs.PerModel, Help: "classify each move by the map before it, in the table move_classes",
	More: "The classes are invasion, own_area, boundary, open and pass.",
})

// Measure is that of --classes.
var Measure = measure.Measure[share]{
	Name: "classes", Tables: []*folder.Info{MoveClasses.Info, ByClasses.Info}, Wanted: Wanted.In,
	BytesPerMove: func(j *job.Job) int { return 72 * len(j.Specs) },
	Start:        start, Summarise: summarise, Page: addToPage,
}

// The tables.
var (
	MoveClasses = folder.Declare[MoveClass]("move_classes", 1)
	ByClasses   = folder.Declare[ByClass]("by_class", 1)
)

// MoveClass is a row of move_classes.
type MoveClass struct {
	GameID          int64               `column:"game_id"`
	Move            int32               `column:"move"`
	ModelID         int32               `column:"model_id"`
	MoveClass       string              `column:"move_class"`
	InfluenceBefore table.Null[float64] `column:"influence_before"`
	InvasionPoints  int32               `column:"invasion_points"`
	OwnAreaPoints   int32               `column:"own_area_points"`
	BoundaryPoints  int32               `column:"boundary_points"`
	OpenPoints      int32               `column:"open_points"`
}

// ByClass is a row of by_class.
type ByClass struct {
	ModelID      int32               `column:"model_id"`
	Board        string              `column:"board"`
	Phase        string              `column:"phase"`
	MoveClass    string              `column:"move_class"`
	Moves        int64               `column:"moves"`
	Points       int64               `column:"points"`
	MoveShare    float64             `column:"move_share"`
	PointShare   float64             `column:"point_share"`
	MatchedShare table.Null[float64] `column:"matched_share" since:"2"`
}

func start(j *job.Job, size board.Size) (measure.Meter[share], error) {
	classifiers := make([]*influence.Classifier, len(j.Specs))
	for id, spec := range j.Specs {
		var err error
		if classifiers[id], err = influence.NewClassifier(spec, size); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context, g *measure.Game, out *folder.Batch) (share, error) {
		s, moves := share{g.Subject(), make([]counts, len(classifiers))}, len(g.Record.Moves)
		rows := MoveClasses.Extend(out, len(classifiers)*moves)
		for id, classifier := range classifiers {
			if err := classify(ctx, g, int32(id), classifier, rows[id*moves:], &s.ByModel[id]); err != nil {
				return s, fmt.Errorf("model %s: %w", j.Specs[id].Name, err)
			}
		}
		return s, nil
	}, nil
}

// classify fills one model's rows, and its totals, which leave passes out.
func classify(ctx context.Context, g *measure.Game, id int32, classifier *influence.Classifier, rows []MoveClass,
	totals *counts,
) error {
	c := g.Cursors[id]
	return c.WalkBefore(ctx, g.Played, func(number int) {
		move := g.Record.Moves[number-1]
		classifier.Classify(c.Stones(), c.Signs(), move.Color)
		var points [influence.Pass]int32
		for class := range influence.Pass {
			points[class] = int32(classifier.Count(class))
		}
		played := classifier.Class(move.Point)
		row := MoveClass{
			GameID: g.Row.GameID, Move: int32(number), ModelID: id, MoveClass: played.String(),
			InvasionPoints: points[influence.Invasion], OwnAreaPoints: points[influence.OwnArea],
			BoundaryPoints: points[influence.Boundary], OpenPoints: points[influence.Open],
		}
		if played != influence.Pass {
			row.InfluenceBefore = table.Some(float64(c.Values()[move.Point]))
			inPhase := &totals[score.PhaseOf(number, g.Record.Size)]
			inPhase[played].Moves++
			matched := classifier.Matched(move.Point, previous(g.Record, number))
			unit := matchedUnit / float64(max(matched[0]+matched[1]+matched[2]+matched[3], 1))
			for class, count := range points {
				inPhase[class].Points += int64(count)
				inPhase[class].Matched += int64(math.Round(unit * float64(matched[class])))
			}
		}
		rows[number-1] = row
	})
}

// previous is the point of the move before, or board.Pass if there is none.
func previous(g *game.Game, number int) board.Point {
	if number == 1 {
		return board.Pass
	}
	return g.Moves[number-2].Point
}
