package pipeline

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/records"
	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/tune"
)

// studyStored works on another run's tables, which it leaves as they are.
func studyStored(ctx context.Context, options Options, command string) (Result, error) {
	source, err := runstore.OpenComplete(options.Paths[0])
	if err != nil {
		return Result{}, err
	}
	if original := source.Manifest.SourceRun; original != "" {
		return Result{}, fmt.Errorf("%s holds a tuning but no games: tune on %s", source.Dir, original)
	}
	if options.Config.Ownership, err = storedOwnership(options, source.Manifest.Config); err != nil {
		return Result{}, err
	}
	r, want, err := describe(options, command)
	if err != nil {
		return Result{}, err
	}
	if want.SourceRun, err = records.Absolute(source.Dir); err != nil {
		return Result{}, err
	}
	want.Counts = source.Manifest.Counts
	want.Inputs = runstore.Inputs{
		Paths: options.Paths, Locations: []string{want.SourceRun},
		Digest: source.Manifest.ConfigChecksum + source.Manifest.Inputs.Digest,
	}
	if err := r.claim(ctx, options, want, 0); err != nil {
		return Result{}, err
	}
	defer r.folder.Close()
	if r.folder.Manifest.Complete {
		return r.result(true)
	}
	if err := r.study(ctx, source); err != nil {
		return Result{}, err
	}
	return r.finish(ctx)
}

// storedOwnership gives the settings that the stored games were judged under, and refuses a request for others.
func storedOwnership(options Options, source configs.Config) (configs.Ownership, error) {
	asked, stored := job.Canonical(options.Config).Ownership, job.Canonical(source).Ownership
	usual := configs.Default().Ownership
	lacksResigned := asked.IncludeResigned && !stored.IncludeResigned
	stored.IncludeResigned, usual.IncludeResigned = asked.IncludeResigned, asked.IncludeResigned
	if lacksResigned || asked != usual && asked != stored || options.OwnershipFrom != "" {
		return stored, fmt.Errorf("the games in %s were judged under other ownership settings. "+
			"To judge them afresh, start from the records", options.Paths[0])
	}
	return stored, nil
}

// study is the step after the merge: it asks the job's question of the games in source.
func (r *run) study(ctx context.Context, source *runstore.Folder) error {
	corpus, err := study.Load(ctx, source, r.job, r.workers())
	if err != nil {
		return err
	}
	return tune.Run(ctx, r.job, corpus, r.folder, func(stage string, done, total int) {
		r.progress(Progress{Stage: stage, Done: int64(done), Total: int64(total)})
	})
}
