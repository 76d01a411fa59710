package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// This file turns Options into a job and the manifest that it wants. It writes nothing.

// run is a job, and once it has begun, its folder.
type run struct {
	Runtime
	purpose job.Purpose
	// study is nil for a job that only scores and stores games.
	study  *study.Kind
	job    *job.Job
	folder *folder.Folder
	// replaced, if not nil, holds the complete run that this one takes the place of once it is complete itself.
	replaced *folder.Folder
	guests   *job.Guests
	inputs   input.Inputs
	// runs has the inputs that are stored runs, by their index.
	runs map[int]*folder.Folder
	// known has the ownership of the runs that --ownership-from names, once a shard needs it.
	known *verdict.Known
}

func newRun(command string, how Runtime) (*run, error) {
	purpose, err := PurposeOf(command)
	return &run{Runtime: how, purpose: purpose, study: study.Named(command)}, err
}

// close releases the job's folders, and ends the programs of its models.
func (r *run) close() {
	for _, f := range []*folder.Folder{r.folder, r.replaced} {
		if f != nil {
			f.Close()
		}
	}
	r.guests.Close()
}

// describe checks all that it can of a job, and gives its manifest less the plan.
func (r *run) describe(ctx context.Context, options Options) (want folder.Manifest, err error) {
	lenders, err := checkPaths(options)
	if err != nil {
		return want, err
	}
	want = folder.Manifest{Command: r.purpose.Name, Counts: folder.NewCounts(), AllowDamaged: options.AllowDamaged}
	if want.Inputs, err = r.identify(options); err != nil {
		return want, err
	}
	if options.Config, r.guests, err = job.Meet(ctx, options.Config); err != nil {
		return want, err
	}
	if err := r.resolve(options, &want.Inputs); err != nil {
		return want, err
	}
	if options.FS == nil {
		located, err := input.Locate(options.Paths...)
		if err != nil {
			return want, err
		}
		want.Inputs.Locations, r.inputs.Locations = located.Locations, located.Locations
	}
	if len(lenders) > 0 && (!r.job.Judges() || !r.job.StoresGames) {
		return want, errors.New("--ownership-from: the games of a stored run keep their own ownership. " +
			"To judge them under other ownership settings, start from the records")
	}
	if len(lenders) > 0 {
		want.OwnershipFrom, want.MoreOwnershipFrom = lenders[0], lenders[1:]
	}
	if !r.job.StoresGames {
		want.SourceRun, want.OwnershipSeed = want.Inputs.Locations[0], &r.runs[0].Manifest.Config.Seed
	}
	for _, run := range r.runs {
		want.OwnershipVersion = max(want.OwnershipVersion, run.Manifest.OwnershipVersion)
	}
	if r.job.Judges() && r.job.StoresGames {
		want.OwnershipVersion = ownership.Version
	}
	want.Inputs.Steps = earlierSteps(&want)
	list := r.job.Games.List
	want.Selection = folder.Selection{Listed: list.Len(), ListDigest: list.Digest(), GroupsDigest: r.job.Groups.Digest()}
	want.Config = r.job.Config
	want.Engines, err = r.checkEngines()
	return want, err
}

// checkPaths gives the absolute paths of the runs that lend their ownership.
func checkPaths(options Options) (lenders []string, err error) {
	if len(options.Paths) == 0 {
		return nil, errors.New("a job needs at least one input path")
	}
	for _, path := range options.OwnershipFrom {
		if path != "" {
			if path, err = filepath.Abs(path); err != nil {
				return nil, err
			}
			lenders = append(lenders, path)
		}
	}
	onDisk := lenders
	if options.FS == nil {
		onDisk = slices.Concat(options.Paths, lenders)
	}
	for _, path := range onDisk {
		if input.SameFile(path, options.Out) {
			return nil, fmt.Errorf("%s is both an input and the output. Choose another --out", path)
		}
	}
	return lenders, nil
}

// identify opens the inputs that are stored runs, and notes what the job must know of them.
func (r *run) identify(options Options) (noted folder.Inputs, err error) {
	noted = folder.Inputs{Paths: options.Paths, Locations: options.Paths}
	r.inputs = input.Inputs{Paths: noted.Paths, Locations: noted.Locations, FS: options.FS, Exclude: options.Out}
	if options.FS != nil {
		return noted, nil
	}
	if err := r.openRuns(options.Paths); err != nil || len(r.runs) == 0 {
		return noted, err
	}
	noted.Runs, noted.PlayedOut = make([]string, len(noted.Paths)), true
	for _, index := range slices.Sorted(maps.Keys(r.runs)) {
		m := &r.runs[index].Manifest
		noted.Runs[index], noted.PlayedOut = m.Identity(), noted.PlayedOut && m.Config.Ownership.PlayOut
		for _, filter := range slices.Concat(m.Inputs.Filters, job.DescribeFilters(m.Config.Filter, m.Selection.Listed)) {
			if len(noted.Paths) > 1 {
				filter += " in " + filepath.Base(noted.Paths[index])
			}
			noted.Filters = append(noted.Filters, filter)
		}
	}
	return noted, nil
}

// openRuns opens those of the paths that are runs.
func (r *run) openRuns(paths []string) (err error) {
	r.runs, r.inputs.Shelves = map[int]*folder.Folder{}, map[int]*input.Shelf{}
	for index, path := range paths {
		if !folder.IsRun(path) {
			continue
		}
		if r.runs[index], err = input.OpenRun(path); err != nil {
			return err
		}
		if r.inputs.Shelves[index], err = input.ShelfOf(r.runs[index]); err != nil {
			return err
		}
	}
	return r.inputs.TellApart(r.runs)
}

func (r *run) storedRuns() (runs []*folder.Folder) {
	for _, index := range slices.Sorted(maps.Keys(r.runs)) {
		runs = append(runs, r.runs[index])
	}
	return runs
}

// stepsFor has a study of one stored run read that run's tables where they are. Any other job stores its games.
func (r *run) stepsFor(in folder.Inputs) job.Steps {
	return job.Steps{
		ReadsRecords: in.HasRecords(), StoresGames: r.study == nil || in.HasRecords() || len(in.Paths) > 1,
		PlayedOut: in.PlayedOut, OtherSeed: in.OtherSeed,
	}
}

// checkEngines lists the job's engines, and finds a missing program or network of those that are models.
func (r *run) checkEngines() (engines []folder.Engine, err error) {
	o := r.job.Ownership
	if o.Source != "playouts" {
		judge := folder.Engine{Role: folder.ForOwnership, Name: o.Source}
		if r.job.Judges() && o.Source == "katago" {
			judge.NetworkSHA256 = job.NetworkChecksum(o.KataGoModel)
		}
		for _, run := range r.storedRuns() {
			if held := run.Manifest.Judge(); held != nil {
				judge.NetworkSHA256 = cmp.Or(judge.NetworkSHA256, held.NetworkSHA256)
				if held.NetworkSHA256 != judge.NetworkSHA256 {
					return nil, fmt.Errorf("%s is no longer the network that judged %s", o.KataGoModel, run.Dir)
				}
				judge.NoteVersion(held.Version)
			}
		}
		engines = append(engines, judge)
	}
	specs := slices.DeleteFunc(slices.Clone(r.job.Studied), func(spec influence.Spec) bool { return !spec.IsEngine() })
	for _, spec := range specs {
		network := job.NetworkChecksum(spec.Text("katago_model"))
		engines = append(engines, folder.Engine{Role: folder.AsModel, Name: spec.Name, NetworkSHA256: network})
	}
	models, err := job.Build(specs...)
	models.Close()
	return engines, err
}
