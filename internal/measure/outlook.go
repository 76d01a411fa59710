package measure

import (
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

var outlookCounts = extraKind{
	wanted:       func(j *job.Job) bool { return j.Outlook },
	bytesPerMove: func(*job.Job) int { return 32 },
	start: func(_ *job.Job, size board.Size) (extra, error) {
		return outlookCounter{outlook.NewCounter(size)}, nil
	},
}

type outlookCounter struct{ *outlook.Counter }

// add fills the table outlook, and stages the positions that its summaries take.
func (c outlookCounter) add(_ context.Context, w *Worker, g *game.Game, staged *folder.StagedGame, rows *Rows) error {
	counts := c.Follow(w.sheet)
	added := extend(folder.Outlooks.In(&rows.Batch), len(counts))
	for i, sides := range counts {
		added[i] = folder.Outlook{
			GameID: staged.GameID, Move: int32(i + 1),
			BlackSecure: int32(sides[0].Secure), WhiteSecure: int32(sides[1].Secure),
			BlackMoyo: int32(sides[0].Moyo), WhiteMoyo: int32(sides[1].Moyo),
		}
	}
	for bin := range min(len(counts)/score.MovesPerBin, folder.OutlookBins(w.size)) {
		staged.Outlooks = append(staged.Outlooks, counts[(bin+1)*score.MovesPerBin-1])
	}
	if move := folder.StyleMove(w.size); len(counts) >= move && isEven(g, move) {
		staged.Style = append(staged.Style, counts[move-1])
	}
	return nil
}

// isEven reports whether the players took turns from an empty board, Black first, up to a move.
// Only then has each colour the same number of stones in every game.
func isEven(g *game.Game, moves int) bool {
	for i, move := range g.Moves[:moves] {
		if move.Point == board.Pass || move.Color != board.Color(1-2*(i%2)) {
			return false
		}
	}
	return len(g.Setup) == 0 || g.Setup[0].AfterMove >= moves
}
