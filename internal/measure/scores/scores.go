// Package scores is a run's main measure: how often each model's map names the final owner of a point.
package scores

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Measure is taken by every run.
var Measure = measure.Measure[share]{
	Name:         "scores",
	Tables:       []*folder.Info{Scores.Info, Breakdowns.Info, Summaries.Info, Differences.Info, ByMoves.Info, ByLines.Info},
	BytesPerMove: func(j *job.Job) int { return 32 * len(j.Specs) },
	Start:        start, Summarise: summarise, Page: addToPage,
}

type share struct {
	measure.Subject
	// Tallies is indexed by model_id. Both are empty for a game with no ownership.
	Tallies []score.Breakdown `column:"tallies,binary"`
	ByMove  []moveTally       `column:"by_move,binary"`
	// Polarities is indexed by model_id.
	Polarities []score.Polarity `column:"polarities,binary"`
}

// moveTally is one model's counts on area, over one bin of score.MovesPerBin moves.
type moveTally struct {
	ModelID, Bin int32
	score.Tally
}

func start(j *job.Job, _ board.Size) (measure.Meter[share], error) {
	return func(ctx context.Context, g *measure.Game, out *folder.Batch) (share, error) {
		s, moves := share{Subject: g.Subject()}, g.Played.Moves()
		rows := Scores.Extend(out, len(g.Cursors)*moves)
		for id, cursor := range g.Cursors {
			if err := g.Sheet.Score(ctx, cursor, nil); err != nil {
				return s, fmt.Errorf("model %s: %w", j.Specs[id].Name, err)
			}
			s.Polarities = append(s.Polarities, cursor.Polarity)
			own := rows[id*moves:][:moves]
			fillScores(own, g, int32(id))
			if g.Row.Ownership != nil {
				s.add(int32(id), g, own)
				addBreakdown(out, g, int32(id))
			}
		}
		return s, nil
	}, nil
}

// fillScores takes the counts of the model that the sheet has just scored.
func fillScores(rows []Score, g *measure.Game, id int32) {
	for i := range rows {
		row := &rows[i]
		t, black, white := g.Sheet.Counts(i)
		row.GameID, row.Move, row.ModelID, row.BlackPoints, row.WhitePoints = g.Row.GameID, int32(i+1), id, black, white
		row.Judged, row.Hits, row.Misses = int32(t.Judged), int32(t.Hits), int32(t.Misses)
	}
}

func (s *share) add(id int32, g *measure.Game, rows []Score) {
	s.Tallies = append(s.Tallies, g.Sheet.Breakdown())
	s.ByMove = slices.Grow(s.ByMove, (len(rows)/score.MovesPerBin+1)*(len(g.Cursors)-int(id)))
	for first := 0; first < len(rows); first += score.MovesPerBin {
		bin := moveTally{ModelID: id, Bin: int32(first / score.MovesPerBin)}
		for _, row := range rows[first:min(first+score.MovesPerBin, len(rows))] {
			bin.Add(score.Tally{Judged: int64(row.Judged), Hits: int64(row.Hits), Misses: int64(row.Misses)})
		}
		s.ByMove = append(s.ByMove, bin)
	}
}

// addBreakdown writes a row for every phase and line, also those with nothing judged.
func addBreakdown(out *folder.Batch, g *measure.Game, id int32) {
	rows := Breakdowns.In(out)
	for phase, name := range score.Phases {
		for line := range g.Record.Size.Lines() {
			area, territory := g.Sheet.Cell(score.Area, phase, line), g.Sheet.Cell(score.Territory, phase, line)
			if g.Row.Cohort == folder.PlayedOut { // A playout fills the board, so it leaves no territory.
				territory = score.Tally{}
			}
			*rows = append(*rows, Breakdown{
				GameID: g.Row.GameID, ModelID: id, Phase: name, Line: int32(line + 1),
				Judged: int32(area.Judged), Hits: int32(area.Hits), Misses: int32(area.Misses),
				TerritoryJudged: int32(territory.Judged), TerritoryHits: int32(territory.Hits),
				TerritoryMisses: int32(territory.Misses),
			})
		}
	}
}
