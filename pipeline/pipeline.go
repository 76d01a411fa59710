// Package pipeline streams games through worker goroutines into a folder of tables.
//
// Run, Tune and Compare do a whole job. Plan, RunShard, Status and Merge do the same run in
// pieces, on any machines that share a file system. Each of them may be stopped at
// any moment and called again, and the rows are the same however the work was split.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
)

// Options describes a job.
type Options struct {
	// Paths are files, folders, archives and complete runs, in any mix. Their order numbers the games.
	Paths []string
	// FS, if set, is read in place of the disk, as a folder named by the only path.
	FS fs.FS
	// Out is the folder for the tables.
	Out string
	// Config comes from configs.Default or configs.Load.
	Config configs.Config
	// OwnershipFrom names complete runs whose final ownership is reused where it fits.
	OwnershipFrom []string
	// Overwrite replaces what Seiryoku wrote to Out before. A complete run stays until the new one is complete.
	Overwrite bool
	Runtime
}

// Runtime is how a job runs. None of it changes a row.
type Runtime struct {
	// Workers is the number of games measured at once. 0 means one for each CPU.
	Workers int
	// AllowDamaged takes what can be read of a damaged archive. Without it the job fails, and keeps its finished work.
	AllowDamaged bool
	// Progress and Notify may be nil. They may be called from several goroutines at once.
	Progress func(Progress)
	Notify   func(message string)
}

// Progress says how far a stage has come. Done and Total are in the stage's own units.
type Progress struct {
	Stage       string
	Done, Total int64
	// Games is the number read so far, in stages that read games.
	Games int64
}

// Result is the gist of a job. The folder's manifest.json and tables hold the rest.
type Result struct {
	// AlreadyDone says that an earlier call had finished the job.
	AlreadyDone bool
	// Games and Rejected count rows of those tables, and Judged the games in summary.
	Games, Rejected, Judged int64
}

// ErrNoGames is returned, with a complete folder, when every game was rejected or filtered out.
var ErrNoGames = errors.New("no game was read")

// Run measures every game of the inputs. It resumes if Out holds the same run unfinished. The games of
// a complete run keep their ownership, and its records are not needed.
func Run(ctx context.Context, options Options) (Result, error) {
	if _, embedded := options.FS.(demo.FS); embedded {
		return Do(ctx, demoPurpose.Name, options)
	}
	return Do(ctx, runPurpose.Name, options)
}

// Tune is Run followed by the search that the config's keys tune.* describe. If the only path is the
// folder of a complete run, it searches on that run's games and reads no record.
func Tune(ctx context.Context, options Options) (Result, error) {
	return Do(ctx, tune.Kind.Name, options)
}

// Compare scores the config's models on one sample of positions, and writes the table comparison. It takes its games
// as Tune does, but given records it first stores them with their ownership and scores no model on every move.
func Compare(ctx context.Context, options Options) (Result, error) {
	return Do(ctx, compare.Kind.Name, options)
}

// Do does the whole job of a command that writes a folder.
func Do(ctx context.Context, command string, options Options) (Result, error) {
	r, err := begin(ctx, options, command, 0)
	if err != nil {
		return Result{}, err
	}
	defer r.close()
	if r.folder.Manifest.Complete {
		return r.result(true)
	}
	if r.folder.Resumed && r.job.StoresGames {
		r.notify("resuming the unfinished run in " + options.Out)
	}
	for shard := range r.folder.Manifest.Shards {
		if _, err := r.runShard(ctx, shard); err != nil {
			return Result{}, err
		}
	}
	return r.complete(ctx)
}

// complete takes a job whose shards are all done through its remaining steps.
func (r *run) complete(ctx context.Context) (Result, error) {
	if r.job.StoresGames {
		if err := r.merge(ctx); err != nil {
			return Result{}, err
		}
	}
	if r.study != nil && (!r.job.StoresGames || r.folder.Manifest.Counts.Games > 0) {
		if err := r.ask(ctx); err != nil {
			return Result{}, err
		}
	}
	return r.finish(ctx)
}

// ask answers the job's question about the games that it has stored, or else about those of its one stored run.
func (r *run) ask(ctx context.Context) error {
	m, source := &r.folder.Manifest, r.folder
	if !r.job.StoresGames {
		source = r.runs[0]
	}
	pool, err := r.load(ctx, source)
	if err != nil {
		return err
	}
	if !r.job.StoresGames {
		m.Counts = pool.Counts
	}
	progress := func(stage string, done, total int) {
		r.progress(Progress{Stage: stage, Done: int64(done), Total: int64(total)})
	}
	answer, err := r.study.Ask(ctx, study.Task{Pool: pool, Out: r.folder, Progress: progress, Notify: r.notify})
	if err != nil {
		return err
	}
	for i, e := range m.Engines {
		if e.Role == folder.AsModel {
			m.Engines[i].NoteVersion(pool.EngineVersions[e.Name])
		}
	}
	m.Judge().NoteVersion(pool.EngineVersions[folder.ForOwnership])
	return cmp.Or(m.SetAnswer(r.study.AnswerKey, answer), r.folder.Ensure(r.study.Tables...))
}

func (r *run) load(ctx context.Context, source *folder.Folder) (_ *study.Pool, err error) {
	var exclusions []study.Exclusion
	if r.study.Exclusions != nil {
		if exclusions, err = r.study.Exclusions(r.job); err != nil {
			return nil, err
		}
	}
	return study.Load(ctx, source, r.job, r.workers(), exclusions...)
}

// Positions gives those that a comparison of one stored run would score. It writes nothing.
func Positions(ctx context.Context, options Options) (*study.Study, error) {
	r, _ := newRun(compare.Kind.Name, options.Runtime) // That kind is registered.
	defer r.close()
	if _, err := input.OpenRun(options.Paths[0]); err != nil {
		return nil, err
	}
	if _, err := r.describe(ctx, options); err != nil {
		return nil, err
	}
	pool, err := r.load(ctx, r.runs[0])
	if err != nil {
		return nil, err
	}
	s, _, err := compare.Sample(ctx, pool, pool.Question())
	return s, err
}

func (r *run) finish(ctx context.Context) (Result, error) {
	d, err := documentOf(r.folder)
	if err != nil {
		return Result{}, err
	}
	if err := d.Write(ctx); err != nil {
		return Result{}, err
	}
	if err := r.folder.Finish(); err != nil {
		return Result{}, err
	}
	if r.replaced != nil {
		if r.folder.Manifest.Counts.Games == 0 {
			return Result{}, fmt.Errorf("%s, so the earlier results in %s were kept", ErrNoGames.Error(), r.replaced.Dir)
		}
		if err := r.replaced.Replace(r.folder); err != nil {
			return Result{}, err
		}
	}
	return r.result(false)
}

func (r *run) result(alreadyDone bool) (Result, error) {
	m := &r.folder.Manifest
	result := Result{AlreadyDone: alreadyDone, Games: m.Counts.Games, Rejected: m.Counts.Rejected, Judged: m.Counts.Judged}
	if result.Games == 0 {
		return result, ErrNoGames
	}
	return result, nil
}

func (r Runtime) workers() int {
	if r.Workers > 0 {
		return r.Workers
	}
	return runtime.GOMAXPROCS(0)
}

func (r Runtime) notify(message string) {
	if r.Notify != nil {
		r.Notify(message)
	}
}

func (r Runtime) progress(p Progress) {
	if r.Progress != nil {
		r.Progress(p)
	}
}
