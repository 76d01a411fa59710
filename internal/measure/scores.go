package measure

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// addScores fills scores and breakdown for one model, and stages its counts.
func (w *Worker) addScores(ctx context.Context, id int32, g *folder.StagedGame, rows *Rows) error {
	if err := w.sheet.Score(ctx, w.cursors[id], nil); err != nil {
		return err
	}
	scores := extend(folder.Scores.In(&rows.Batch), w.game.Moves())
	for i := range scores {
		row := &scores[i]
		t, black, white := w.sheet.Counts(i)
		row.GameID, row.Move, row.ModelID, row.BlackPoints, row.WhitePoints = g.GameID, int32(i+1), id, black, white
		row.Judged, row.Hits, row.Misses = int32(t.Judged), int32(t.Hits), int32(t.Misses)
	}
	if g.Ownership == nil {
		return nil
	}
	g.Tallies = append(g.Tallies, w.sheet.Breakdown())
	binCount := (len(scores) + score.MovesPerBin - 1) / score.MovesPerBin
	g.ByMove = slices.Grow(g.ByMove, binCount*(len(w.models)-int(id)))
	bins := extend(&g.ByMove, binCount)
	for i := range scores {
		bin := &bins[i/score.MovesPerBin]
		bin.ModelID, bin.Bin = id, int32(i/score.MovesPerBin)
		bin.Add(score.Tally{Judged: int64(scores[i].Judged), Hits: int64(scores[i].Hits), Misses: int64(scores[i].Misses)})
	}
	w.addBreakdown(&g.Game, id, folder.Breakdowns.In(&rows.Batch))
	return nil
}

// addBreakdown writes a row for every phase and line, also those with nothing judged.
func (w *Worker) addBreakdown(g *folder.Game, id int32, rows *[]folder.Breakdown) {
	for phase, name := range score.Phases {
		for line := range w.size.Lines() {
			area, territory := w.sheet.Cell(score.Area, phase, line), w.sheet.Cell(score.Territory, phase, line)
			if g.Cohort == folder.PlayedOut { // A playout fills the board, so it leaves no territory.
				territory = score.Tally{}
			}
			*rows = append(*rows, folder.Breakdown{
				GameID: g.GameID, ModelID: id, Phase: name, Line: int32(line + 1),
				Judged: int32(area.Judged), Hits: int32(area.Hits), Misses: int32(area.Misses),
				TerritoryJudged: int32(territory.Judged), TerritoryHits: int32(territory.Hits),
				TerritoryMisses: int32(territory.Misses),
			})
		}
	}
}

// stride chooses the stored positions of the present game. Staggered, they are those that a study would judge.
func (w *Worker) stride(every int) score.Stride {
	stride := score.Every(every)
	if w.job.Stagger {
		stride.First = 1 + int(w.offset*float64(every))
	}
	return stride
}

func (w *Worker) addPositions(ctx context.Context, item input.Item, rows *Rows) error {
	return w.stones.Walk(ctx, &w.game, w.stride(w.job.PositionsEvery), func(move int) {
		folder.Positions.Add(&rows.Batch, folder.Position{
			GameID: item.ID, Move: int32(move), ToMove: score.ToMove(item.Game, move),
			Stones: keep(&rows.stones, w.stones.Stones()),
		})
	})
}
