package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// This file settles a job's settings. They come from the user, or else from the job
// that its folder holds already, or else from its stored inputs, or else from the defaults.

// resolve sets the job, and refuses or warns of each setting that it would ignore.
func (r *run) resolve(options Options, in *folder.Inputs) error {
	own, held := options.Config, r.heldJob(options)
	config, kept := r.keep(own, held)
	config, err := r.purpose.Inherit(config, r.stepsFor(*in), r.storedRuns())
	if err != nil {
		return err
	}
	in.OtherSeed = slices.ContainsFunc(r.storedRuns(), func(run *folder.Folder) bool { return run.Manifest.Config.Seed != config.Seed })
	steps := r.stepsFor(*in)
	if !steps.ReadsRecords && steps.StoresGames { // It is kept, since it says how the games were read.
		read := r.runs[0].Manifest.Config.Encoding
		if config.Encoding != "" && config.Encoding != read {
			return fmt.Errorf("encoding: the records of %s have been read already. "+
				"To use another encoding, start from the records", r.runs[0].Dir)
		}
		config.Encoding = read
	}
	resolved, err := r.purpose.Job(config, steps)
	if err != nil {
		return err
	}
	warnings, err := resolved.Check(job.RequestsOf(own, r.purpose.DefaultConfig()))
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		r.notify(warning)
	}
	if held == nil || !held.Manifest.Complete {
		if err := r.refuseStoredPrograms(resolved, own, held); err != nil {
			return err
		}
	}
	if kept != nil {
		r.notify(fmt.Sprintf("not given, and so kept as %s has them: %s", held.Dir, strings.Join(kept, ", ")))
	}
	list := func(key, path, note string) string {
		if slices.Contains(kept, key) && held.Manifest.FormatVersion >= 3 {
			return held.NotePath(note)
		}
		return path
	}
	r.inputs.Encoding, resolved.Guests = resolved.Encoding, r.guests
	r.job, err = resolved.WithLists(list("filter.games", resolved.Filter.Games, gamesNote), list("tune.by", resolved.Study.By, groupsNote))
	return err
}

// heldJob is the folder Out, if the job repeats or resumes the one there.
func (r *run) heldJob(options Options) *folder.Folder {
	if options.Overwrite || options.Out == "" {
		return nil
	}
	if held, err := folder.Open(options.Out); err == nil && held.Manifest.Command == r.purpose.Name {
		return held
	}
	return nil // Claiming the folder tells what is wrong with it.
}

// keep gives the settings that the user left out the values of a held job, and lists those that this changes.
func (r *run) keep(own configs.Config, held *folder.Folder) (configs.Config, []string) {
	if held == nil {
		return own, nil
	}
	config, keys := r.purpose.Keep(own, held.Manifest.Config)
	if config.Validate() != nil { // It has a model that this program lacks.
		return own, nil
	}
	// A stored input must not take the place of these. They have the types of their settings.
	_ = config.Set("seed", config.Seed)
	if held.Manifest.FormatVersion >= 3 {
		_ = config.Set("ownership.play_out", config.Ownership.PlayOut)
	}
	return config, keys
}

func (r *run) refuseStoredPrograms(j *job.Job, own configs.Config, held *folder.Folder) error {
	folders := r.storedRuns()
	if held != nil {
		folders = append(folders, held)
	}
	if folders == nil {
		return nil
	}
	var ownModels []influence.Spec
	if alone, err := r.purpose.Job(own, j.Steps); err == nil {
		ownModels = alone.AllModels()
	}
	dir := folders[len(folders)-1].Dir
	return cmp.Or(j.RefuseStoredJudge(dir, own.Ownership), job.RefuseStoredModels(dir, j.AllModels(), ownModels))
}
