package compare

import (
	"cmp"
	"slices"
	"sync"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// worstShown is the number of positions that are kept.
const worstShown = 3

// worstPositions keeps the positions of lowest accuracy, each from another game.
type worstPositions struct {
	mutex sync.Mutex
	rows  []WorstPosition
}

func worse(a, b WorstPosition) int {
	return cmp.Or(cmp.Compare(a.Accuracy.Accuracy.Value, b.Accuracy.Accuracy.Value),
		cmp.Compare(a.GameID, b.GameID), cmp.Compare(a.Move, b.Move))
}

// look passes over a position that judges under a tenth of the board, where a few points would decide.
func (w *worstPositions) look(s *study.Study) func(*study.View, int, []float32) {
	return func(v *study.View, move int, margins []float32) {
		if len(margins) == 0 || 10*len(margins) < s.Pool.Size.Points() {
			return
		}
		tally := score.Tally{Judged: int64(len(margins))}
		for _, margin := range margins {
			if margin > 0 {
				tally.Hits++
			}
			if margin < 0 {
				tally.Misses++
			}
		}
		g := s.Games[v.Game]
		w.offer(v, WorstPosition{
			GameID: g.ID, Source: g.Source, Move: int32(move), ToMove: g.Situation(move).ToMove,
			Accuracy: folder.AccuracyOf(tally), Ownership: g.Owners,
		})
	}
}

func (w *worstPositions) offer(v *study.View, row WorstPosition) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	rival := slices.IndexFunc(w.rows, func(held WorstPosition) bool { return held.GameID == row.GameID })
	if rival < 0 && len(w.rows) == worstShown {
		rival = worstShown - 1
	}
	if rival >= 0 && worse(w.rows[rival], row) <= 0 {
		return
	}
	if rival >= 0 {
		w.rows = slices.Delete(w.rows, rival, rival+1)
	}
	row.Stones, row.Influence = slices.Clone(v.Cursor.Stones()), slices.Clone(v.Cursor.Values())
	w.rows = append(w.rows, row)
	slices.SortFunc(w.rows, worse)
}
