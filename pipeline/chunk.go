package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/measure"
)

// A batch ends at one of these limits or at measure.BatchBytes, so that its rows stay in the CPU's cache.
const (
	batchItems = 8
	batchMoves = 2048
)

// batch is a few games on their way to being rows.
type batch struct {
	items []input.Item
	moves int
	// weight is about the memory of its rows, and bytes its share of the inputs on disk.
	weight int
	bytes  int64
	rows   measure.Rows
	err    error
	done   chan struct{}
}

// chunkJob measures a chunk's games and writes them in order.
type chunkJob struct {
	*stream
	worker  *measure.Worker
	chunk   *folder.Chunk
	counts  folder.Counts
	pieces  int64
	filling *batch
	// pending holds the batches that are not yet written, oldest first.
	pending []*batch
}

func (s *stream) doChunk(ctx context.Context, worker *measure.Worker, firstPiece int64, files recordQueue) error {
	chunk, err := s.folder.BeginChunk(firstPiece)
	if err != nil {
		return err
	}
	j := &chunkJob{stream: s, worker: worker, chunk: chunk, counts: folder.NewCounts(), filling: s.newBatch()}
	if err := j.fill(ctx, files); err != nil {
		chunk.Discard()
		return err
	}
	// The worker goes on to another chunk while this one waits for the disk.
	s.committing <- struct{}{}
	defer func() { <-s.committing }()
	s.idle <- worker
	if j.counts.EngineFailures() > 0 {
		return s.hold(chunk)
	}
	defer chunk.Discard()
	return chunk.Commit()
}

// fill writes the rows of all the chunk's files, and seals it.
func (j *chunkJob) fill(ctx context.Context, files recordQueue) error {
	if err := j.addAll(ctx, files); err != nil {
		return err
	}
	if err := j.dispatch(ctx); err != nil {
		return err
	}
	if err := j.write(ctx, 0); err != nil {
		return err
	}
	return j.chunk.Seal(j.pieces, j.counts)
}

func (s *stream) newBatch() *batch {
	b := s.batches.Get().(*batch)
	b.items, b.moves, b.weight, b.bytes, b.done = b.items[:0], 0, 0, 0, make(chan struct{})
	b.rows.Reset()
	return b
}

func (j *chunkJob) addAll(ctx context.Context, files recordQueue) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, open := <-files:
			if !open {
				return nil
			}
			if err := j.add(ctx, next); err != nil {
				return err
			}
		}
	}
}

func (j *chunkJob) add(ctx context.Context, r input.Record) error {
	defer j.readAhead.Release(readAheadCost(r))
	for item := range r.Items() {
		if errors.Is(item.Err, input.ErrStoredRun) {
			return item.Err
		}
		if item.Game != nil && !j.takes(item) {
			j.counts.Filtered++
			continue
		}
		b := j.filling
		b.items = append(b.items, item)
		if item.Game != nil {
			b.moves += len(item.Game.Moves)
			b.weight += measure.Weight(j.job, item.Game)
		}
		if len(b.items) >= batchItems || b.moves >= batchMoves || b.weight >= measure.BatchBytes {
			if err := j.dispatch(ctx); err != nil {
				return err
			}
		}
	}
	if !r.Continues {
		j.counts.Files++
	}
	j.pieces++
	j.filling.bytes += r.Bytes
	return nil
}

// dispatch gives the batch being filled to an idle worker, or else measures it here.
func (j *chunkJob) dispatch(ctx context.Context) error {
	b := j.filling
	j.filling, j.pending = j.newBatch(), append(j.pending, b)
	select {
	case helper := <-j.idle:
		j.group.Go(func() error {
			err := b.measure(ctx, helper)
			j.idle <- helper
			return err
		})
	default:
		if err := b.measure(ctx, j.worker); err != nil {
			return err
		}
	}
	return j.write(ctx, 2*cap(j.idle))
}

func (b *batch) measure(ctx context.Context, worker *measure.Worker) error {
	defer close(b.done)
	b.err = worker.Measure(ctx, b.items, &b.rows)
	return b.err
}

// write takes the batches that are ready, and waits while more than allowed are pending, or heavy ones.
func (j *chunkJob) write(ctx context.Context, allowed int) error {
	for len(j.pending) > 0 {
		b := j.pending[0]
		select {
		case <-b.done:
		default:
			if len(j.pending) <= allowed && j.pendingWeight() <= 2*allowed*measure.BatchBytes {
				return nil
			}
			<-b.done
		}
		if b.err != nil {
			return b.err
		}
		if err := j.chunk.Append(&b.rows.Batch); err != nil {
			return err
		}
		if item := b.rows.Unmapped; item != nil {
			if err := j.worker.StreamMaps(ctx, *item, j.chunk.Append); err != nil {
				return err
			}
		}
		j.counts.Add(b.rows.Counts)
		j.rejected.Add(b.rows.Counts.Rejected)
		done, games := j.doneBytes.Add(b.bytes), j.games.Add(b.rows.Counts.Games)
		j.progress(Progress{Stage: "reading", Done: done, Total: j.totalBytes.Load(), Games: games})
		j.pending = slices.Delete(j.pending, 0, 1)
		if b.weight <= 2*measure.BatchBytes { // The pool would keep the memory of a very long game.
			j.batches.Put(b)
		}
	}
	return nil
}

func (j *chunkJob) pendingWeight() (weight int) {
	for _, b := range j.pending {
		weight += b.weight
	}
	return weight
}
