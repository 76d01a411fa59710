package classes

import (
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

type share struct {
	measure.Subject
	ByModel []counts `column:"by_model,binary"`
}

// counts is indexed by phase, and by the classes that an empty point can have.
type counts [len(score.Phases)][influence.Pass]count

// count is the moves played in a class, and the empty points in it before each move.
type count struct {
	Moves, Points int64
	// Matched adds up, over all moves, the class's share of the points that match the move, in units of 1/matchedUnit.
	Matched int64
}

// matchedUnit keeps shares whole, so that their sum does not depend on its order.
const matchedUnit = 1 << 20

func (c *count) add(other count) {
	c.Moves += other.Moves
	c.Points += other.Points
	c.Matched += other.Matched
}

// summarise pools the move classes of each board size, by model.
func summarise(j *job.Job, shares measure.Shares[share], out *folder.Batch) error {
	bySize := map[board.Size][]counts{}
	err := shares.Each(func(s *share) {
		if bySize[s.Size()] == nil {
			bySize[s.Size()] = make([]counts, len(j.Specs))
		}
		for model := range s.ByModel {
			totals := &bySize[s.Size()][model]
			for phase, byClass := range s.ByModel[model] {
				for class, more := range byClass {
					totals[phase][class].add(more)
				}
			}
		}
	})
	for _, size := range slices.SortedFunc(maps.Keys(bySize), measure.LargerFirst) {
		for model, phases := range bySize[size] {
			for phase, byClass := range phases {
				addClasses(out, ByClass{ModelID: int32(model), Board: size.String(), Phase: score.Phases[phase]}, byClass)
			}
		}
	}
	return err
}

// addClasses completes a row for each class, unless the phase has no move.
func addClasses(out *folder.Batch, row ByClass, counts [influence.Pass]count) {
	var all count
	for _, one := range counts {
		all.add(one)
	}
	if all.Moves == 0 {
		return
	}
	for class := range counts {
		row.MoveClass, row.Moves, row.Points = influence.Class(class).String(), counts[class].Moves, counts[class].Points
		row.MoveShare, row.PointShare = float64(row.Moves)/float64(all.Moves), float64(row.Points)/float64(all.Points)
		row.MatchedShare = table.Number(float64(counts[class].Matched) / float64(all.Matched))
		ByClasses.Add(out, row)
	}
}
