package pipeline

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/runstore"
)

// studyStored works on another run's tables, which it leaves as they are.
func studyStored(ctx context.Context, options Options, command string) (Result, error) {
	source, err := runstore.OpenComplete(options.Paths[0])
	if err != nil {
		return Result{}, err
	}
	if original := source.Manifest.SourceRun; original != "" {
		return Result{}, fmt.Errorf("%s holds results but no games: use %s", source.Dir, original)
	}
	stored, err := storedOwnership(options, source.Manifest.Config)
	if err != nil {
		return Result{}, err
	}
	if command == "tune" { // A comparison keeps its own, since they also set up the model katago.
		options.Config.Ownership = stored
	}
	r, want, err := describe(options, command)
	if err != nil {
		return Result{}, err
	}
	if err := want.StudyOf(source, options.Paths[0]); err != nil {
		return Result{}, err
	}
	if err := r.claim(ctx, options, want, 0); err != nil {
		return Result{}, err
	}
	defer r.folder.Close()
	if r.folder.Manifest.Complete {
		return r.result(true)
	}
	if err := r.countUnmatched(source); err != nil {
		return Result{}, err
	}
	if err := r.study(ctx, source); err != nil {
		return Result{}, err
	}
	return r.finish(ctx)
}

// storedOwnership gives the settings that the stored games were judged under, and refuses a request for others.
func storedOwnership(options Options, source configs.Config) (configs.Ownership, error) {
	asked, stored := job.Canonical(options.Config).Ownership, job.Canonical(source).Ownership
	lacksResigned := asked.IncludeResigned && !stored.IncludeResigned
	stored.IncludeResigned = asked.IncludeResigned
	// The default source asks for nothing in particular, and no engine's settings are its own.
	byDefault := asked.Source == "playouts" && (asked.Playouts == 0 || asked.Playouts == stored.Playouts)
	if lacksResigned || !byDefault && asked != stored || options.OwnershipFrom != "" {
		return stored, fmt.Errorf("the games in %s were judged under other ownership settings. "+
			"To judge them afresh, start from the records", options.Paths[0])
	}
	return stored, nil
}
