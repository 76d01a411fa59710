package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

const mostWorkers = 1024

// folderJob holds the flags of the commands that write to a run's folder.
type folderJob struct {
	*settings
	purpose      job.Purpose
	options      pipeline.Options
	json, strict bool
	profile      string
}

// addFolder defines the flags that say where a job writes.
func (j *folderJob) addFolder(flags *pflag.FlagSet, out string) {
	flags.StringVar(&j.options.Out, "out", out, "the `folder` for the tables and the report")
	flags.BoolVar(&j.options.Overwrite, "overwrite", false, "replace what Seiryoku wrote to that folder")
	flags.StringArrayVar(&j.options.OwnershipFrom, "ownership-from", nil,
		"reuse the ownership of the run in this `folder`; repeat it for several")
	setRare(flags, "ownership-from")
}

// addRuntime defines the flags that change no row.
func (j *folderJob) addRuntime(flags *pflag.FlagSet) {
	flags.IntVar(&j.options.Workers, "workers", 0, "use `N` CPUs (default: all)")
	flags.BoolVar(&j.strict, "strict", false, "exit with 1 if a game was rejected, left unread or lost by an engine")
	flags.BoolVar(&j.json, "json", false, "print the result as JSON")
	flags.StringVar(&j.profile, "cpu-profile", "", "write a pprof profile to this `file`")
	flags.BoolVar(&j.options.AllowDamaged, "allow-damaged", false, "take what can be read of a damaged archive, in place of failing")
	setRare(flags, "strict", "cpu-profile", "allow-damaged")
}

// addAll defines every flag of a command that writes a folder.
func (j *folderJob) addAll(flags *pflag.FlagSet, out, command string) {
	j.addFolder(flags, out)
	j.addRuntime(flags)
	j.purpose, _ = pipeline.PurposeOf(command) // The commands have their own names.
	topics := j.purpose.Topics
	if !j.purpose.Uses(configs.Reading) {
		topics = append(slices.Clip(topics), configs.Reading)
	}
	j.settings = newSettings(flags, j.purpose.DefaultConfig(), topics...)
	if command != "tune" { // A program has no parameter to search.
		j.addModelCommand()
	}
}

// prepare completes the options for the given inputs.
func (j *folderJob) prepare(paths []string) (err error) {
	if j.options.Out == "" {
		return usagef("name a folder for the tables with --out")
	}
	j.options.Paths = paths
	j.options.Config, err = j.config()
	return err
}

// work runs a job with progress on stderr, and says how to go on if it stops.
func (j *folderJob) work(cmd *cobra.Command, do func(context.Context) error) error {
	workers := j.options.Workers
	if workers < 0 || workers > mostWorkers || workers == 0 && cmd.Flags().Changed("workers") {
		return usagef("--workers: %d is not between 1 and %d", workers, mostWorkers)
	}
	if workers > 0 {
		runtime.GOMAXPROCS(min(workers, runtime.NumCPU())) // Reading and collecting garbage keep to those CPUs too.
	}
	// The garbage collector runs whenever the heap has doubled, which for a small heap is all the time.
	// This block makes the heap count as larger. It is never touched, so it takes no real memory.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	if j.profile != "" {
		file, err := os.Create(j.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	meter := newMeter(cmd.ErrOrStderr())
	defer meter.finish()
	j.options.Progress, j.options.Notify = meter.show, meter.say
	err := do(cmd.Context())
	again := "the same command again"
	if held, _ := folder.Open(j.options.Out); j.options.Overwrite && (held == nil || !held.Manifest.Complete) {
		again = "the same command without --overwrite"
	}
	_, pathFailed := errors.AsType[*fs.PathError](err)
	_, renameFailed := errors.AsType[*os.LinkError](err)
	switch {
	case err != nil && cmd.Context().Err() != nil:
		return fmt.Errorf("interrupted. What was committed is kept: run %s to resume", again)
	case (pathFailed || renameFailed) && folder.IsRun(j.options.Out):
		return fmt.Errorf("%w\nOnce the cause is fixed, run %s to resume", err, again)
	}
	return err
}

type wholeJob func(context.Context, pipeline.Options) (pipeline.Result, error)

// do runs a whole job on the given inputs.
func (j *folderJob) do(cmd *cobra.Command, paths []string, run wholeJob) error {
	if err := j.prepare(paths); err != nil {
		return err
	}
	return j.complete(cmd, run)
}

// complete runs a job that ends with a complete folder, and prints its results.
func (j *folderJob) complete(cmd *cobra.Command, do wholeJob) error {
	var result pipeline.Result
	failure := j.work(cmd, func(ctx context.Context) (err error) {
		result, err = do(ctx, j.options)
		return err
	})
	if failure != nil && !errors.Is(failure, pipeline.ErrNoGames) {
		return failure
	}
	if result.AlreadyDone {
		cmd.PrintErrln(text.Printable(j.options.Out), "already holds this run, complete. Nothing was changed.")
	}
	results, err := pipeline.Document(j.options.Out)
	if err != nil {
		return err
	}
	if err := printResults(cmd, results, j.json); err != nil {
		return err
	}
	return cmp.Or(failure, j.checkStrict(results.Counts))
}

func (j *folderJob) checkStrict(c folder.Counts) error {
	switch {
	case !j.strict:
	case c.Rejected > 0:
		return fmt.Errorf("--strict: %s rejected; the table rejects says why", text.Thousands(c.Rejected))
	case len(c.UnreadByExtension) > 0:
		files := text.Plural(c.UnreadByExtension.Files(), "file")
		return fmt.Errorf("--strict: %s that may hold games could not be read", files)
	case len(c.EmptyInputs) > 0:
		return fmt.Errorf("--strict: no game was found in %s", c.EmptyInputs[0])
	case c.EngineFailures() > 0:
		return fmt.Errorf("--strict: the engine failed on %s", text.Plural(c.EngineFailures(), "game"))
	}
	return nil
}
