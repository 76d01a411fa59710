package runstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Folder is a run's output folder.
type Folder struct {
	Dir      string
	Manifest Manifest
	// Resumed says that Claim found the run already begun.
	Resumed bool
	locks   []*flock.Flock
	disk
}

// Format is the format of the folder's tables.
func (f *Folder) Format() table.Format { return table.Format(f.Manifest.Config.Format) }

// IsRun reports whether a path is a folder with one of Seiryoku's manifests.
func IsRun(path string) bool {
	m, err := readManifest(path)
	return err == nil || m.Config.Format != ""
}

// Open reads a folder's manifest, and takes no lock.
func Open(dir string) (*Folder, error) {
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run folder: it has no %s", dir, ManifestFile)
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the run in %s: %w", dir, err)
	}
	return &Folder{Dir: dir, Manifest: m}, nil
}

// OpenComplete is Open for a run that must have finished.
func OpenComplete(dir string) (*Folder, error) {
	f, err := Open(dir)
	if err == nil && !f.Manifest.Complete {
		return nil, fmt.Errorf("the run in %s is not complete: resume it, or merge its shards", dir)
	}
	return f, err
}

// Planner completes the manifest of a run that is about to begin.
type Planner func(*Manifest) error

// Claim takes dir for the wanted run, alone, until Close. If dir holds that run, begun or
// complete, its manifest is kept. Otherwise plan completes the wanted one, which is then saved.
func Claim(ctx context.Context, dir string, want Manifest, overwrite bool, plan Planner) (_ *Folder, err error) {
	f := &Folder{Dir: dir, disk: diskOf(ctx)}
	if err := f.checkOurs(); err != nil {
		return nil, err
	}
	// A complete run needs no lock, and may well be read-only.
	if held, err := readManifest(dir); err == nil && held.Complete && !overwrite && held.difference(&want) == "" {
		f.Manifest, f.Resumed = held, true
		f.discardWork()
		return f, nil
	}
	if err := f.lock("lock", (*flock.Flock).TryLock); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			f.Close()
		}
	}()
	switch held, err := readManifest(dir); {
	case overwrite || errors.Is(err, fs.ErrNotExist):
		return f, f.begin(want, plan)
	case err != nil:
		return nil, fmt.Errorf("cannot use %s: %w. Choose another --out, or pass --overwrite", dir, err)
	case held.difference(&want) != "":
		return nil, fmt.Errorf("%s holds %s. Choose another --out, or pass --overwrite", dir, held.difference(&want))
	default:
		held.Inputs.Locations = want.Inputs.Locations
		f.Manifest, f.Resumed = held, true
	}
	if err := os.RemoveAll(f.workPath("tmp")); err != nil {
		return nil, err
	}
	return f, f.makeWorkDirs()
}

func (f *Folder) begin(want Manifest, plan Planner) error {
	if err := plan(&want); err != nil {
		return err
	}
	if err := f.removeOurs(); err != nil {
		return err
	}
	return f.save(want)
}

// save makes m the manifest of a run that has done nothing yet.
func (f *Folder) save(m Manifest) error {
	f.Manifest = m
	if err := f.makeWorkDirs(); err != nil {
		return err
	}
	return f.saveManifest()
}

func (f *Folder) makeWorkDirs() error {
	for _, name := range []string{"tmp", "chunks", "shards"} {
		if err := f.makeDirs(f.workPath(name)); err != nil {
			return err
		}
	}
	return nil
}

// checkOurs refuses a folder that has files and was never a run's.
func (f *Folder) checkOurs() error {
	entries, err := os.ReadDir(f.Dir)
	if errors.Is(err, fs.ErrNotExist) || exists(f.path(stateDir)) && err == nil || IsRun(f.Dir) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot use %s for output: %w", f.Dir, err)
	}
	for _, entry := range entries {
		if !slices.Contains([]string{"lost+found", ".DS_Store", "Thumbs.db"}, entry.Name()) {
			return fmt.Errorf("%s is not empty: it holds files that Seiryoku did not write, such as %q. "+
				"Choose a new or empty folder for --out", f.Dir, entry.Name())
		}
	}
	return nil
}

// Join opens a planned run to work on beside other processes, until Close.
// Of those that are merging, only one may join at a time.
func Join(ctx context.Context, dir string, merging bool) (*Folder, error) {
	f, err := Open(dir)
	if err != nil || f.Manifest.Complete {
		return f, err
	}
	f.disk = diskOf(ctx)
	err = f.lock("lock", (*flock.Flock).TryRLock)
	if err == nil && merging {
		err = f.lock("merge.lock", (*flock.Flock).TryLock)
	}
	if err == nil { // It may have changed before the lock was ours.
		f.Manifest, err = readManifest(dir)
	}
	if err == nil && !f.Manifest.Complete {
		err = f.makeWorkDirs()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// lock goes on without one where the file system has no locks: commits do not depend on them.
func (f *Folder) lock(name string, try func(*flock.Flock) (bool, error)) error {
	if err := f.makeDirs(f.path(stateDir)); err != nil {
		return err
	}
	lock := flock.New(f.path(stateDir, name), flock.SetPermissions(0o666))
	if held, err := try(lock); !held && err == nil {
		return fmt.Errorf("%s is in use by another live Seiryoku process. Wait for it, or choose another folder", f.Dir)
	}
	f.locks = append(f.locks, lock)
	return nil
}

// Close releases the folder's locks.
func (f *Folder) Close() {
	for _, lock := range f.locks {
		_ = lock.Close() // The system releases it when the process ends, at the latest.
	}
	f.locks = nil
}

// Finish marks the run complete. Every other file must be in place.
func (f *Folder) Finish() error {
	f.Manifest.Complete, f.Manifest.Finished = true, time.Now().UTC().Truncate(time.Second)
	if err := f.saveManifest(); err != nil {
		f.Manifest.Complete = false
		return err
	}
	f.discardWork()
	return nil
}

// discardWork renames first, so that a late copy of a shard fails rather than commits.
// Whatever it cannot remove only takes up room.
func (f *Folder) discardWork() {
	trash := f.path(stateDir, "trash")
	_ = os.RemoveAll(trash)
	_ = os.Rename(f.workPath(), trash)
	_ = os.RemoveAll(trash)
}
