package pipeline

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// merge settles duplicates, and writes games and the summaries. It leaves the per-move tables as they are.
func (r *run) merge(ctx context.Context) error {
	f := r.folder
	chunks, counts, err := f.Chunks()
	if err != nil {
		return err
	}
	if err := r.refuseDamage(counts); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.workers())
	matches := sample.NewMatches(r.job.Games.List)
	games, err := measure.Settle(ctx, f, chunks, matches)
	if err != nil {
		return err
	}
	counts.UnmatchedFingerprints = f.Manifest.Counts.UnmatchedFingerprints // Drawing a sample has counted them.
	if r.job.Filter.Sample == 0 {
		counts.UnmatchedFingerprints = matches.Unmatched()
	}
	tables := []*folder.Info{folder.Games.Info, folder.Rejects.Info, folder.Moves.Info, folder.Positions.Info, folder.Models.Info}
	for _, size := range boardsOf(counts) {
		tables = append(tables, folder.Maps.For(size))
	}
	for _, m := range measure.All() {
		tables = append(tables, m.Tables...)
		if m.Wanted(r.job.Config) {
			group.Go(func() error {
				var summaries folder.Batch
				if err := m.Summarise(r.job, games, &summaries); err != nil {
					return err
				}
				return f.Write(&summaries)
			})
		}
	}
	r.writeGames(ctx, group, chunks, games, &counts)
	if err := group.Wait(); err != nil {
		return err
	}
	f.Manifest.Counts = counts
	var models folder.Batch
	*folder.Models.In(&models) = folder.ModelRows(r.job.Specs)
	if err := f.Write(&models); err != nil {
		return err
	}
	return f.Ensure(tables...)
}

// refuseDamage lets pass the damage that a stored input was made with.
func (r *run) refuseDamage(counts folder.Counts) error {
	m := &r.folder.Manifest
	m.AllowDamaged = m.AllowDamaged || r.AllowDamaged
	damaged, err := input.Damaged(r.folder, counts)
	for _, reject := range damaged {
		if !m.AllowDamaged && (m.Inputs.Runs == nil || input.IsUnderRecords(m.Inputs, reject.Source)) {
			return fmt.Errorf("%s: %s. Nobody can tell how many games it has lost or altered, so there is no result. "+
				"To take what could be read, repeat the command with --allow-damaged, which redoes none of the work",
				reject.Source, reject.Message)
		}
	}
	return err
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

// writeGames has the group turn each chunk's staged games into a part of games, and count them.
func (r *run) writeGames(ctx context.Context, group *errgroup.Group, chunks []folder.Record, games *measure.Staged,
	counts *folder.Counts,
) {
	var counting sync.Mutex
	count := func(rows []folder.Game) {
		counting.Lock()
		defer counting.Unlock()
		for i := range rows {
			counts.AddSettled(&rows[i])
		}
	}
	var gamesBefore int64
	var done atomic.Int64
	for _, chunk := range chunks {
		first := gamesBefore
		gamesBefore += chunk.Counts.Games
		group.Go(func() error {
			defer func() { r.progress(Progress{Stage: "merging", Done: done.Add(1), Total: int64(len(chunks))}) }()
			if ctx.Err() != nil || chunk.Counts.Games == 0 {
				return ctx.Err()
			}
			return r.folder.Stream(folder.Games.Info, chunk.FirstPiece, func(add func(any) error) error {
				return games.Games(chunk, first, func(rows []folder.Game) error {
					count(rows)
					return add(rows)
				})
			})
		})
	}
}
