package pipeline

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/run/summary"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// merge settles duplicates, and writes games and the summaries. It leaves the per-move tables as they are.
func (r *run) merge(ctx context.Context) error {
	f := r.folder
	chunks, counts, err := f.Chunks()
	if err != nil {
		return err
	}
	totals := summary.NewTotals(r.job.Seed, len(r.job.Specs))
	matches := sample.NewMatches(r.job.Games.List)
	isDuplicate, err := r.settleDuplicates(ctx, chunks, counts.Games, func(key folder.StagedKey) {
		totals.Expect(key)
		if fingerprint, err := game.ParseFingerprint(key.Fingerprint); err == nil { // totals reports a bad one.
			matches.Add(fingerprint)
		}
	})
	if err != nil {
		return err
	}
	if err := r.writeGames(ctx, chunks, isDuplicate, totals); err != nil {
		return err
	}
	counts.Add(totals.Counts)
	counts.UnmatchedFingerprints = f.Manifest.Counts.UnmatchedFingerprints // Drawing a sample has counted them.
	if r.job.Filter.Sample == 0 {
		counts.UnmatchedFingerprints = matches.Unmatched()
	}
	f.Manifest.Counts = counts
	var tables folder.Batch
	models := folder.ModelRows(r.job.Specs)
	*folder.Models.In(&tables) = models
	totals.Tables(&tables, folder.Baseline(models))
	if err := f.Write(&tables); err != nil {
		return err
	}
	if err := f.Ensure(folder.ForEachBoard, boardsOf(counts)...); err != nil {
		return err
	}
	return f.Ensure(folder.InEveryRun)
}

// boardsOf gives 19x19 for a run with no games.
func boardsOf(counts folder.Counts) (sizes []board.Size) {
	for name := range counts.GamesByBoard {
		size, _ := configs.Board(name).Size() // A worker wrote the name.
		sizes = append(sizes, size)
	}
	if sizes == nil {
		return []board.Size{{Width: 19, Height: 19}}
	}
	return sizes
}

// duplicateTest says whether the nth game of a run, from 0, is a duplicate.
type duplicateTest = func(n int64) bool

// settleDuplicates reads the key of every game, and calls look with each.
func (r *run) settleDuplicates(ctx context.Context, chunks []folder.Record, games int64,
	look func(folder.StagedKey),
) (duplicateTest, error) {
	duplicates, err := summary.NewDuplicates(games/summary.BucketGames+1, r.folder.TempPath)
	if err != nil {
		return nil, err
	}
	defer duplicates.Close()
	add := func(keys []folder.StagedKey) error {
		for _, key := range keys {
			copyKey, err := game.ParseFingerprint(key.CopyKey)
			if err != nil {
				return err
			}
			duplicates.Add(copyKey, key.CopyRank)
			look(key)
		}
		return ctx.Err()
	}
	for _, chunk := range chunks {
		if chunk.Counts.Games > 0 {
			if err := folder.ReadStaged(r.folder, chunk, folder.StagedKeys, add); err != nil {
				return nil, err
			}
		}
	}
	return duplicates.Settle()
}

// writeGames turns each chunk's staged games into a part of games, and pools them.
func (r *run) writeGames(ctx context.Context, chunks []folder.Record, isDuplicate duplicateTest,
	totals *summary.Totals,
) error {
	var mutex sync.Mutex
	settle := func(staged []folder.StagedGame, ordinal int64) ([]folder.Game, error) {
		rows := make([]folder.Game, len(staged))
		mutex.Lock()
		defer mutex.Unlock()
		for i := range staged {
			staged[i].IsDuplicate = isDuplicate(ordinal + int64(i))
			if err := totals.Add(&staged[i]); err != nil {
				return nil, err
			}
			rows[i] = staged[i].Game
		}
		return rows, nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.workers())
	var gamesBefore int64
	var done atomic.Int64
	for _, chunk := range chunks {
		ordinal := gamesBefore
		gamesBefore += chunk.Counts.Games
		group.Go(func() error {
			defer func() { r.progress(Progress{Stage: "merging", Done: done.Add(1), Total: int64(len(chunks))}) }()
			if ctx.Err() != nil || chunk.Counts.Games == 0 {
				return ctx.Err()
			}
			return r.folder.Stream(folder.Games.Info, chunk.FirstPiece, func(add func(any) error) error {
				return folder.ReadStaged(r.folder, chunk, folder.StagedGames, func(staged []folder.StagedGame) error {
					rows, err := settle(staged, ordinal)
					if err != nil {
						return err
					}
					ordinal += int64(len(rows))
					return add(rows)
				})
			})
		})
	}
	return group.Wait()
}
