package measure

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// Rows is what a batch of games adds to a run.
type Rows struct {
	folder.Batch
	Counts folder.Counts
	// Unmapped is set if the last game has too many maps to hold. They are for Worker.StreamMaps to make.
	Unmapped *input.Item
	// The stones and maps of all rows share these.
	stones []board.Color
	values []float32
}

// Reset empties r, or readies a zero Rows, and keeps its memory for the next batch.
func (r *Rows) Reset() {
	r.Batch.Reset()
	r.Counts, r.Unmapped, r.stones, r.values = folder.NewCounts(), nil, r.stones[:0], r.values[:0]
}

// keep copies values to the end of a store, and returns the copy.
func keep[T any](store *[]T, values []T) []T {
	*store = append(*store, values...)
	return (*store)[len(*store)-len(values):]
}

// Worker measures one game at a time.
type Worker struct {
	job    *job.Job
	models job.Models
	judge  *verdict.Judge
	ranks  record.RankCache

	replay game.Replay
	game   score.Game
	// offset, from 0 to 1, staggers the game's stored positions.
	offset float64
	onBoard
}

// onBoard is a Worker's memory for the board size of its last game.
type onBoard struct {
	size  board.Size
	maps  folder.Table[folder.Map]
	sheet *score.Sheet
	// stones follows no model, and cursors is indexed by model_id.
	stones  *score.Cursor
	cursors []*score.Cursor
	meters  []meter
}

// NewWorker scores the models, which are those of the job's Specs. It shares them, and uses the judge alone.
func NewWorker(j *job.Job, models job.Models, judge *verdict.Judge) *Worker {
	return &Worker{job: j, models: models, judge: judge, ranks: record.RankCache{}}
}

// Measure adds each item to games or to rejects. An error ends the run.
// Only the last item may weigh BatchBytes or more.
func (w *Worker) Measure(ctx context.Context, items []input.Item, rows *Rows) error {
	for _, item := range items {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.measureSafely(ctx, item, rows); err != nil {
			return fmt.Errorf("%s: %w", item.Source, err)
		}
	}
	return nil
}

// measureSafely keeps a bug that one game meets, perhaps in a user's own model, from blocking the run for good.
func (w *Worker) measureSafely(ctx context.Context, item input.Item, rows *Rows) error {
	before := rows.Mark()
	defer func() {
		if cause := recover(); cause != nil {
			rows.Rewind(before)
			rows.reject(item, fmt.Errorf("%v", cause))
			w.judge.Restart()
			*w = *NewWorker(w.job, w.models, w.judge)
		}
	}()
	if err := item.Play(&w.replay); err != nil {
		rows.reject(item, err)
		return nil
	}
	return w.measure(ctx, item, rows)
}

func (w *Worker) measure(ctx context.Context, item input.Item, rows *Rows) error {
	row, reused, err := w.judged(ctx, item)
	if err != nil {
		return err
	}
	_, copyKey, err := row.Fingerprints()
	if err != nil {
		return err
	}
	if err := w.load(item.Game, row.Ownership); err != nil {
		return err
	}
	w.sheet.Load(&w.game, score.Every(1), row.Ownership)
	w.addMoves(item, rows)
	if err := w.addPositions(ctx, item, rows); err != nil {
		return err
	}
	g := Game{Row: &row, Record: item.Game, Played: &w.game, Sheet: w.sheet, Cursors: w.cursors}
	for _, measure := range w.meters {
		if err := measure(ctx, &g, &rows.Batch); err != nil {
			return err
		}
	}
	if !holdsMaps(w.job, item.Game) {
		rows.Unmapped = new(item)
	} else if err := w.addMaps(ctx, item, rows, func() error { return nil }); err != nil {
		return err
	}
	folder.StagedGames.Add(&rows.Batch, row)
	key := stagedKey{CopyKey: copyKey[:], CopyRank: folder.CopyRank(row.Cohort)}
	if w.job.Games.List != nil {
		key.Copies = item.Game.Copies()
	}
	stagedKeys.Add(&rows.Batch, key)
	rows.Counts.AddGame(&row, w.job.Games.Players(item.Game))
	if reused {
		rows.Counts.OwnershipReused++
	}
	return nil
}

// judged gives the item's row of games, and whether its ownership came from an earlier run.
func (w *Worker) judged(ctx context.Context, item input.Item) (row folder.Game, reused bool, err error) {
	var v verdict.Verdict
	if item.Row == nil {
		v, err = w.judge.Judge(ctx, item.Game, &w.replay)
		row = gameRow(item, &w.replay)
		setVerdict(&row, item.Game, &v)
	} else {
		v, err = w.judge.Revise(ctx, &item.Row.GameOwnership, item.Seed, item.Game, &w.replay)
		if row, v.Reused = *item.Row, v.Reused && v.Owners != nil; v.Key != row.OwnershipKey || v.Failed {
			setVerdict(&row, item.Game, &v)
			row.ComputedLead = table.Maybe(row.ComputedLead.Value+lostLead(item), row.ComputedLead.Valid)
		}
	}
	w.setDerived(&row, item.Game)
	return row, v.Reused, err
}

// load makes a game, which the replay holds, the present one.
func (w *Worker) load(g *game.Game, owners []board.Color) error {
	if err := w.resize(g.Size); err != nil {
		return err
	}
	w.game.Load(g, &w.replay, owners)
	if w.job.Stagger {
		w.offset = sample.Rank(w.job.Seed, sample.ForOffset, g.Fingerprint())
	}
	return nil
}

func (w *Worker) resize(size board.Size) error {
	if w.size == size {
		return nil
	}
	w.onBoard = onBoard{size: size, sheet: score.NewSheet(size), stones: score.NewCursor(size, nil)}
	w.maps.Info, w.sheet.Detailed = folder.Maps.For(size), true
	for _, model := range w.models {
		w.cursors = append(w.cursors, score.NewCursor(size, model))
	}
	for _, m := range All() {
		if m.Wanted(w.job.Config) {
			started, err := m.start(w.job, size)
			if err != nil {
				return err
			}
			w.meters = append(w.meters, started)
		}
	}
	return nil
}

func (r *Rows) reject(item input.Item, cause error) {
	reason := input.Reason(cause)
	row := folder.Reject{Source: item.Source, GameIndex: item.Index(), Reason: reason, Message: cause.Error()}
	folder.Rejects.Add(&r.Batch, row)
	r.Counts.Rejected++
	r.Counts.RejectedByReason[reason]++
}
