package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
	"github.com/seiryoku-go/seiryoku/internal/version"
)

// This file gives a job its folder: a new one, or one that holds the same job, begun or complete.

// The notes that keep a copy of a job's lists, for its shards and for whoever repeats it.
const (
	gamesNote  = "games.csv"
	groupsNote = "groups.csv"
)

// begin opens the folder of a job. It checks all that it can before it touches options.Out. A whole
// job has 0 shards. The caller must close the run.
func begin(ctx context.Context, options Options, command string, shards int) (*run, error) {
	if options.Out == "" {
		return nil, errors.New("a job needs an output folder")
	}
	r, err := newRun(command, options.Runtime)
	if err != nil {
		return nil, err
	}
	if err := r.claim(ctx, options, shards); err != nil {
		r.close()
		return nil, err
	}
	m := &r.folder.Manifest
	if !m.Complete && r.job.StoresGames {
		r.warnOfLargeMaps(ctx)
	}
	if name := input.NewlyReadable(r.inputs, m.FormatVersion); name != "" {
		const warning = "warning: the release that made %s skipped files such as %s. To read them, pass --overwrite"
		r.notify(fmt.Sprintf(warning, r.folder.Dir, name))
	}
	return r, nil
}

func (r *run) claim(ctx context.Context, options Options, shards int) error {
	want, err := r.describe(ctx, options)
	if err != nil {
		return err
	}
	if r.folder, err = folder.Claim(ctx, options.Out, options.Overwrite); err != nil {
		return err
	}
	r.warnIfUnlocked()
	if options.Overwrite && r.folder.Manifest.Complete && shards == 0 {
		if err := r.claimSuccessor(ctx, &want); err != nil {
			return err
		}
	}
	if r.folder.Resumed {
		return r.takeUp(ctx, &want)
	}
	if err := r.plan(ctx, &want, max(shards, 1)); err != nil {
		return err
	}
	return r.folder.Begin(want, func() error { return r.noteInputs(ctx) })
}

// claimSuccessor has the job work beside the complete run that it overwrites. It goes on with an
// earlier attempt at the same job, unless a model of the user's own may have changed since.
func (r *run) claimSuccessor(ctx context.Context, want *folder.Manifest) (err error) {
	r.replaced = r.folder
	if r.folder, err = folder.Claim(ctx, r.replaced.SuccessorDir(), true); err != nil {
		return err
	}
	held := &r.folder.Manifest
	isRemote := func(spec influence.Spec) bool { return spec.Cost() == influence.Remote }
	if held.Command == want.Command && !held.Complete && !slices.ContainsFunc(r.job.AllModels(), isRemote) {
		_, mismatch := r.compare(ctx, want)
		r.folder.Resumed = mismatch == nil
	}
	return nil
}

// compare fails unless the folder holds the wanted run, of the same inputs.
func (r *run) compare(ctx context.Context, want *folder.Manifest) (drift input.Drift, err error) {
	f := r.folder
	if difference := r.difference(&f.Manifest, want); difference != "" {
		return drift, fmt.Errorf("%s holds %s. %s", f.Dir, difference, folder.OtherFolder)
	}
	if drift, err = input.CompareInputs(ctx, f, r.inputs, r.runs); err == nil && drift.Change != "" {
		err = fmt.Errorf("%s holds a run whose inputs have changed since: %s. %s", f.Dir, drift.Change, folder.OtherFolder)
	}
	return drift, err
}

// takeUp goes on with the run that the folder holds, if that is the wanted one.
func (r *run) takeUp(ctx context.Context, want *folder.Manifest) error {
	f := r.folder
	drift, err := r.compare(ctx, want)
	if err != nil {
		return err
	}
	f.Manifest.AllowDamaged = f.Manifest.AllowDamaged || want.AllowDamaged
	r.inputs.Paths = f.Manifest.Inputs.Paths // They name the games, however they are spelt now.
	err = f.Resume(want.Inputs.Locations, want.SourceRun, func() error {
		if !drift.Touched {
			return nil
		}
		return input.NoteInputs(ctx, f, r.inputs) // With the new times, no shard need read the files to compare them.
	})
	if err != nil {
		return err
	}
	return r.restartIfOutdated(ctx)
}

// difference says how the run that a folder holds is not the wanted one, or is empty. It opens no input.
func (r *run) difference(held, want *folder.Manifest) string {
	there, here := held.Config, want.Config
	there.Filter.Games, here.Filter.Games = "", "" // A list matters, and not its file's name.
	if want.Selection.GroupsDigest != "" {
		there.Study.By, here.Study.By = "", ""
	}
	if held.FormatVersion <= 2 && held.SourceRun != "" && len(r.runs) == 1 { // It did not note its source's settings.
		there, _ = r.purpose.Inherit(there, r.job.Steps, r.storedRuns())
	}
	if held.FormatVersion <= 3 {
		here = here.WithoutTraining()
	}
	listDigest := held.Selection.ListDigest
	if list, err := sample.ListOf(held.Selection.Fingerprints); err == nil {
		listDigest = list.Digest()
	}
	isOtherNetwork := func(a, b folder.Engine) bool {
		return a.NetworkSHA256 != "" && b.NetworkSHA256 != "" && a.NetworkSHA256 != b.NetworkSHA256
	}
	switch key := r.purpose.Difference(there, here); {
	case held.Command != want.Command:
		return fmt.Sprintf("the output of `seiryoku %s`", held.Command)
	case held.IncludedResigned && held.Complete:
		return "a run with another config: include_resigned was true"
	case key != "":
		return "a run with another config: " + key
	case listDigest != want.Selection.ListDigest:
		return "a run with another config: the list in filter.games differs"
	case held.Selection.GroupsDigest != want.Selection.GroupsDigest:
		return "a run with another config: the groups of tune.by differ"
	case len(held.Engines) == len(want.Engines) && !slices.EqualFunc(held.Engines, want.Engines,
		func(a, b folder.Engine) bool { return !isOtherNetwork(a, b) }):
		return "a run with another KataGo network of the same name"
	}
	if held.SourceRun == "" || want.SourceRun == "" {
		if !input.SamePaths(held, want.Inputs) {
			return fmt.Sprintf("a run of other inputs: %q", held.Inputs.Paths)
		}
		return ""
	}
	// A study follows its source to a new place, unless it is of format 1, whose manifest is never written again.
	isSameSource := len(held.Inputs.Runs) == 1 && r.runs[0].Manifest.Is(held.Inputs.Runs[0])
	switch hasMoved := held.SourceRun != want.SourceRun; {
	case hasMoved && (!isSameSource || held.FormatVersion == 1):
		return fmt.Sprintf("a run of other inputs: %q", held.Inputs.Paths)
	case !isSameSource:
		return fmt.Sprintf("results from an earlier run in %s, which has been overwritten since", want.SourceRun)
	}
	return ""
}

// resume takes up the job that a folder's manifest describes. It does not open the inputs.
func resume(stored *folder.Folder, how Runtime) (*run, error) {
	m := &stored.Manifest
	r, err := newRun(m.Command, how)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Dir, err)
	}
	r.folder = stored
	if r.job, err = r.purpose.Job(m.Config, r.stepsFor(m.Inputs)); err == nil {
		r.job, err = r.withKeptLists()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot resume the run in %s: %s", stored.Dir, err.Error()) // It is no wrong usage.
	}
	r.inputs = input.Inputs{Paths: m.Inputs.Paths, Locations: m.Inputs.Locations, Exclude: stored.Dir}
	r.inputs.Encoding = r.job.Encoding
	r.warnIfUnlocked()
	return r, nil
}

func (r *run) withKeptLists() (_ *job.Job, err error) {
	selection := r.folder.Manifest.Selection
	if selection.Fingerprints != nil { // Formats 1 and 2 keep the list in the manifest.
		j := *r.job
		j.Games.List, err = sample.ListOf(selection.Fingerprints)
		return &j, err
	}
	j, err := r.job.WithLists(r.folder.NotePath(gamesNote), r.folder.NotePath(groupsNote))
	if err == nil && (j.Games.List.Digest() != selection.ListDigest || j.Groups.Digest() != selection.GroupsDigest) {
		err = errors.New("its copy of a list of games was changed")
	}
	return j, err
}

func (r *run) noteInputs(ctx context.Context) error {
	for name, list := range map[string]*sample.List{gamesNote: r.job.Games.List, groupsNote: r.job.Groups} {
		if list != nil {
			if err := r.folder.WriteNote(name, list.Write); err != nil {
				return err
			}
		}
	}
	return input.NoteInputs(ctx, r.folder, r.inputs)
}

func (r *run) warnIfUnlocked() {
	if r.folder.Unlocked {
		r.notify("warning: the file system of " + r.folder.Dir +
			" has no locks, so a second run that writes there would go unnoticed")
	}
}

func (r *run) restartIfOutdated(ctx context.Context) error {
	m := &r.folder.Manifest
	if !m.Outdated() {
		return nil
	}
	const notice = "the unfinished run in %s was begun by another release, Seiryoku %s, so it starts again from its inputs"
	r.notify(fmt.Sprintf(notice, r.folder.Dir, m.ProgramVersion))
	if m.IncludedResigned {
		r.notify("it was planned with include_resigned, which is taken for play_out, so resigned games are played out")
	}
	plan := func(m *folder.Manifest) (err error) {
		m.Config, m.Counts = r.job.Config, folder.NewCounts()
		m.Selection.ListDigest, m.Selection.Fingerprints = r.job.Games.List.Digest(), nil
		if m.Engines, err = r.checkEngines(); err != nil {
			return err
		}
		return r.plan(ctx, m, len(m.Shards))
	}
	return r.folder.Restart(plan, func() error { return r.noteInputs(ctx) })
}

// plan completes the manifest of a job that is about to begin: it draws the sample and cuts the shards.
func (r *run) plan(ctx context.Context, m *folder.Manifest, shards int) (err error) {
	m.ProgramVersion = version.String()
	for _, lender := range lendersOf(m) {
		if _, err := folder.OpenComplete(lender); err != nil {
			return fmt.Errorf("--ownership-from: %w", err)
		}
	}
	judge, err := verdict.NewJudge(r.job, nil) // It finds a missing engine.
	judge.Close()
	if err != nil || !r.job.StoresGames {
		return err
	}
	if m.Inputs.Bytes, err = input.TotalBytes(ctx, r.inputs); err != nil {
		return err
	}
	if err := r.drawSample(ctx, m); err != nil {
		return err
	}
	m.Shards, err = cutShards(ctx, r.inputs, m.Inputs.Bytes, shards)
	return err
}

// lendersOf lists the runs that --ownership-from names.
func lendersOf(m *folder.Manifest) []string {
	if m.OwnershipFrom == "" {
		return nil
	}
	return append([]string{m.OwnershipFrom}, m.MoreOwnershipFrom...)
}
