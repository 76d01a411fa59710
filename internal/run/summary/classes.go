package summary

import (
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// classes pools the move classes of each board size, by model.
type classes map[board.Size][]folder.ClassCounts

func (c classes) add(g *folder.StagedGame, _ game.Fingerprint) {
	if len(g.Classes) > 0 && c[g.Size()] == nil {
		c[g.Size()] = make([]folder.ClassCounts, len(g.Classes))
	}
	for model := range g.Classes {
		totals := &c[g.Size()][model]
		for phase, counts := range g.Classes[model] {
			for class, count := range counts {
				totals[phase][class].Add(count)
			}
		}
	}
}

func (c classes) addRows(out *folder.Batch) {
	for _, size := range slices.SortedFunc(maps.Keys(c), largerFirst) {
		for model, phases := range c[size] {
			for phase, counts := range phases {
				addClasses(out, folder.ByClass{ModelID: int32(model), Board: size.String(), Phase: score.Phases[phase]}, counts)
			}
		}
	}
}

// addClasses completes a row for each class, unless the phase has no move.
func addClasses(out *folder.Batch, row folder.ByClass, counts [influence.Pass]folder.ClassCount) {
	var all folder.ClassCount
	for _, count := range counts {
		all.Add(count)
	}
	if all.Moves == 0 {
		return
	}
	for class := range counts {
		row.MoveClass, row.Moves, row.Points = influence.Class(class).String(), counts[class].Moves, counts[class].Points
		row.MoveShare, row.PointShare = float64(row.Moves)/float64(all.Moves), float64(row.Points)/float64(all.Points)
		row.MatchedShare = table.Number(float64(counts[class].Matched) / float64(all.Matched))
		folder.ByClasses.Add(out, row)
	}
}
