package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

const (
	// chunkBytes ends a chunk early when its files are large. It decides chunk
	// boundaries, so a stored plan depends on it.
	chunkBytes = 64 << 20
	// readAheadBytes bounds the records that are read but not yet parsed.
	readAheadBytes = 64 << 20
)

// stream is one shard in flight. One goroutine reads the inputs and starts each chunk on an
// idle worker, which measures and writes it. Workers left idle help with batches of games.
type stream struct {
	*run
	group *errgroup.Group
	idle  chan *measure.Worker
	// committing holds a token for each chunk that is waiting for the disk.
	committing chan struct{}
	readAhead  *semaphore.Weighted
	batches    sync.Pool

	// held has the chunks in which an engine failed on a game. They are committed only when the shard has
	// come to its end, so that a run which stops has them still to do, and asks the mended engine again.
	held    []*folder.Chunk
	holding sync.Mutex

	// doneBytes of totalBytes is the progress. Chunks committed before count in neither.
	doneBytes, totalBytes, games, rejected atomic.Int64
}

// recordQueue carries a chunk's files to its worker. It is nil for a chunk that is already committed.
type recordQueue chan input.Record

func (r *run) runShard(ctx context.Context, shard int) (Result, error) {
	m := &r.folder.Manifest
	if r.folder.ShardDone(shard) {
		return Result{AlreadyDone: true}, nil
	}
	if err := r.loadKnown(ctx); err != nil {
		return Result{}, fmt.Errorf("--ownership-from: %w", err)
	}
	models, err := r.job.Build(r.job.Specs...)
	if err != nil {
		return Result{}, err
	}
	defer models.Close()
	s := &stream{
		run: r, idle: make(chan *measure.Worker, r.workers()), committing: make(chan struct{}, r.workers()),
		readAhead: semaphore.NewWeighted(readAheadBytes),
	}
	s.batches.New = func() any { return &batch{} }
	s.totalBytes.Store(m.Shards[shard].Bytes)
	var judges []*verdict.Judge
	for range r.workers() {
		judge, err := verdict.NewJudge(r.job, r.known)
		if err != nil {
			return Result{}, err
		}
		defer judge.Close()
		judges = append(judges, judge)
		s.idle <- measure.NewWorker(r.job, models, judge)
	}
	defer s.discardHeld()
	var pieces int64
	skipped := folder.NewCounts()
	if shard == 0 {
		for _, run := range r.storedRuns() {
			skipped.Add(run.Manifest.Counts.Inherited())
		}
	}
	s.group, ctx = errgroup.WithContext(ctx)
	s.group.Go(func() (err error) {
		pieces, err = s.read(ctx, shard, &skipped)
		return err
	})
	if err := s.group.Wait(); err != nil {
		return Result{}, err
	}
	for _, chunk := range s.held {
		if err := chunk.Commit(); err != nil {
			return Result{}, err
		}
	}
	var engineVersion string
	for _, judge := range judges {
		engineVersion = cmp.Or(engineVersion, judge.EngineVersion())
	}
	err = r.folder.FinishShard(shard, pieces, skipped, engineVersion)
	return Result{Games: s.games.Load(), Rejected: s.rejected.Load()}, err
}

func (s *stream) hold(chunk *folder.Chunk) error {
	s.holding.Lock()
	defer s.holding.Unlock()
	s.held = append(s.held, chunk)
	return chunk.Hold()
}

func (s *stream) discardHeld() {
	for _, chunk := range s.held {
		chunk.Discard()
	}
}

func (r *run) loadKnown(ctx context.Context) (err error) {
	paths := lendersOf(&r.folder.Manifest)
	if paths == nil || r.known != nil {
		return nil
	}
	var lenders []*folder.Folder
	for _, path := range paths {
		lender, err := folder.OpenComplete(path)
		if err != nil {
			return err
		}
		if lender.Manifest.OwnershipVersion != ownership.Version {
			r.notify("warning: " + path + " was judged by another release's method, so its games are judged again")
		}
		lenders = append(lenders, lender)
	}
	r.known, err = verdict.LoadKnown(ctx, lenders, r.workers())
	return err
}

// read cuts a shard's pieces into chunks, the same way each time, and feeds those still to do.
func (s *stream) read(ctx context.Context, shard int, skipped *folder.Counts) (pieces int64, err error) {
	m := &s.folder.Manifest
	first, end := m.Shards[shard].FirstPiece, m.ShardEnd(shard)
	var queue recordQueue
	var inChunk, sizeInChunk int64
	for f := range s.inputs.Files(input.Place(m.Shards[shard].Place)) {
		if f.Skipped && (f.Piece > first || shard == 0) { // It goes with the record file before it.
			countSkipped(skipped, f)
			s.totalBytes.Add(-f.Bytes)
		}
		if ctx.Err() != nil || !f.Skipped && f.Piece >= end {
			break
		}
		if f.Skipped || f.Piece < first {
			continue
		}
		if inChunk == 0 {
			if queue, err = s.startChunk(ctx, f.Piece); err != nil {
				return 0, err
			}
		}
		if queue == nil {
			s.totalBytes.Add(-f.Bytes)
		} else if next := f.Read(); s.readAhead.Acquire(ctx, readAheadCost(next)) == nil {
			queue <- next
		}
		size, files := f.Work()
		pieces, inChunk, sizeInChunk = pieces+1, inChunk+files, sizeInChunk+size
		full := inChunk >= int64(m.Config.ChunkFiles) || sizeInChunk >= chunkBytes
		if full && ctx.Err() == nil {
			endChunk(queue)
			queue, inChunk, sizeInChunk = nil, 0, 0
		}
	}
	if ctx.Err() == nil {
		endChunk(queue)
	}
	return pieces, ctx.Err()
}

func countSkipped(counts *folder.Counts, f input.File) {
	if f.NoRecord {
		counts.EmptyInputs = append(counts.EmptyInputs, f.Name)
	} else {
		counts.AddSkipped(f.Name, archive.Extension(f.Name), f.MayHoldGames)
	}
}

// endChunk tells a chunk that it has all its files. One that is cut short is never closed, only cancelled.
func endChunk(queue recordQueue) {
	if queue != nil {
		close(queue)
	}
}

func readAheadCost(r input.Record) int64 { return min(r.Memory(), readAheadBytes) }

// startChunk waits for a worker, and returns nil if the chunk is already committed.
func (s *stream) startChunk(ctx context.Context, firstPiece int64) (recordQueue, error) {
	if _, err := s.folder.Settle(firstPiece); !errors.Is(err, folder.ErrNotCommitted) {
		return nil, err
	}
	queue := make(recordQueue, s.folder.Manifest.Config.ChunkFiles)
	select {
	case worker := <-s.idle:
		s.group.Go(func() error { return s.doChunk(ctx, worker, firstPiece, queue) })
		return queue, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
