package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
)

// MaxShards is the most shards in a plan.
const MaxShards = 100_000

// Plan splits a run into shards of about equal work, and saves that in options.Out.
func Plan(ctx context.Context, options Options, shards int) error {
	if shards < 1 || shards > MaxShards {
		return fmt.Errorf("shards: %d is not between 1 and %d", shards, MaxShards)
	}
	if options.FS != nil {
		return errors.New("a plan needs inputs on disk")
	}
	r, err := begin(ctx, options, runPurpose.Name, shards)
	if err != nil {
		return err
	}
	defer r.close()
	if planned := len(r.folder.Manifest.Shards); planned != shards {
		return fmt.Errorf("%s holds a plan of %d shards, not %d. Choose another --out, or pass --overwrite",
			options.Out, planned, shards)
	}
	return nil
}

// cutShards balances the records' sizes. More shards than pieces leaves some empty.
func cutShards(ctx context.Context, in input.Inputs, bytes int64, count int) ([]folder.Shard, error) {
	if count == 1 {
		return []folder.Shard{{Bytes: bytes}}, nil
	}
	work := func(f input.File) float64 {
		const perFile = 200
		if f.Skipped {
			return 0
		}
		size, _ := f.Work()
		return float64(perFile + size)
	}
	total := 0.0
	for f := range in.Files(input.Place{}) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		total += work(f)
	}
	shards, done := []folder.Shard{{}}, 0.0
	var end folder.Shard
	for f := range in.Files(input.Place{}) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !f.Skipped {
			if f.Piece > 0 && len(shards) < count && done+work(f)/2 >= total*float64(len(shards))/float64(count) {
				shards = append(shards, folder.Shard{FirstFile: f.Number, FirstPiece: f.Piece, Place: folder.Place(f.Place)})
			}
			end.FirstFile, end.FirstPiece = f.Number+1, f.Piece+1
			end.Source, end.SourceFirstFile, end.SourceFirstPiece = f.Source+1, end.FirstFile, end.FirstPiece
		}
		done += work(f)
		shards[len(shards)-1].Bytes += f.Bytes
	}
	for len(shards) < count {
		shards = append(shards, end)
	}
	return shards, nil
}

// RunShard does one shard, from 0, of the plan in dir. Copies of it may run at once.
// The Result counts that shard's games alone, and none if it was already done.
func RunShard(ctx context.Context, dir string, shard int, how Runtime) (Result, error) {
	stored, err := folder.Join(ctx, dir, false)
	if err != nil {
		return Result{}, err
	}
	defer stored.Close()
	m := &stored.Manifest
	if shard < 0 || shard >= len(m.Shards) {
		return Result{}, fmt.Errorf("the plan in %s has shards 0 to %d, not %d", dir, len(m.Shards)-1, shard)
	}
	if m.Complete {
		return Result{AlreadyDone: true}, nil
	}
	r, err := resume(stored, how)
	if err != nil {
		return Result{}, err
	}
	if err := r.checkInputs(ctx); err != nil {
		return Result{}, err
	}
	result, err := r.runShard(ctx, shard)
	if err == nil {
		return result, nil
	}
	if _, unmerged := folder.OpenComplete(dir); unmerged == nil {
		return Result{AlreadyDone: true}, nil // Another copy finished, and the run was merged under this one.
	}
	return result, err
}

// PlanStatus says how far a plan has come.
type PlanStatus struct {
	Shards   int   `json:"shards"`
	Done     []int `json:"done"`
	Missing  []int `json:"missing"`
	Complete bool  `json:"complete"`
}

// Status reads the state of the run in dir.
func Status(dir string) (PlanStatus, error) {
	stored, err := folder.Open(dir)
	if err != nil {
		return PlanStatus{}, err
	}
	m := &stored.Manifest
	status := PlanStatus{Shards: len(m.Shards), Done: []int{}, Missing: []int{}, Complete: m.Complete}
	for shard := range status.Shards {
		if stored.ShardDone(shard) {
			status.Done = append(status.Done, shard)
		} else {
			status.Missing = append(status.Missing, shard)
		}
	}
	return status, nil
}

// Merge completes the run in dir. It fails, naming them, while shards are missing.
func Merge(ctx context.Context, dir string, how Runtime) (Result, error) {
	stored, err := folder.Join(ctx, dir, true)
	if err != nil {
		return Result{}, err
	}
	defer stored.Close()
	if stored.Manifest.Complete {
		return (&run{folder: stored}).result(true)
	}
	if stored.Manifest.SourceRun != "" {
		return Result{}, fmt.Errorf("%s holds an unfinished tuning or comparison, which has no shards: run it again", dir)
	}
	r, err := resume(stored, how)
	if err != nil {
		return Result{}, err
	}
	m := &stored.Manifest
	isToDo := func(shard int) bool { return !stored.ShardDone(shard) }
	mustRedo := m.Outdated() || slices.ContainsFunc(m.Redo, isToDo)
	if r.job.StartsPrograms() && (r.study != nil || mustRedo) {
		return Result{}, fmt.Errorf("to finish %s takes a program that it names, which merge never starts. "+
			"Repeat its command, or do each missing shard with `seiryoku run --plan`", dir)
	}
	if mustRedo {
		if err := r.redoShards(ctx); err != nil {
			return Result{}, err
		}
	}
	return r.complete(ctx)
}

// redoShards does the shards that an earlier release had done, which no scheduler will ask for again.
func (r *run) redoShards(ctx context.Context) error {
	err := r.checkInputs(ctx)
	for i := 0; i < len(r.folder.Manifest.Redo) && err == nil; i++ {
		_, err = r.runShard(ctx, r.folder.Manifest.Redo[i])
	}
	return err
}

// checkInputs readies a plan for its shards: it refuses inputs that are gone or have changed, opens
// those that are stored runs, and restarts an outdated plan.
func (r *run) checkInputs(ctx context.Context) error {
	f := r.folder
	if _, err := input.Locate(r.inputs.Locations...); err != nil {
		return fmt.Errorf("%w. If the inputs of %s have moved, repeat its `seiryoku plan` command with their new place",
			err, f.Dir)
	}
	if err := r.openRuns(r.inputs.Locations); err != nil {
		return err
	}
	drift, err := input.CompareInputs(ctx, f, r.inputs, r.runs)
	if err != nil {
		return err
	}
	if drift.Change != "" {
		return fmt.Errorf("the inputs have changed since %s was planned: %s", f.Dir, drift.Change)
	}
	return r.restartIfOutdated(ctx)
}
