package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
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
	// Unlocked says that the file system has no locks, so nothing keeps a second run out.
	Unlocked bool
	locks    []*flock.Flock
	disk
	// sizes and checksums gather the committed parts during the last step.
	sizes, checksums ByPart
	recording        sync.Mutex
}

// Format is the format of the folder's tables.
func (f *Folder) Format() table.Format { return table.Format(f.Manifest.Config.Format) }

// IsRun reports whether a path is a folder with one of Seiryoku's manifests.
func IsRun(path string) bool {
	m, err := readManifest(path)
	return err == nil || m.Config.Format != ""
}

// Open reads a folder's manifest, and takes no lock. It refuses a complete run that has lost a part of a table.
func Open(dir string) (*Folder, error) {
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run folder: it has no %s", dir, ManifestFile)
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the run in %s: %w", dir, err)
	}
	f := &Folder{Dir: dir, Manifest: m}
	if m.Complete {
		if err := f.checkParts(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// OpenComplete is Open for a run that must have finished.
func OpenComplete(dir string) (*Folder, error) {
	f, err := Open(dir)
	if err == nil && !f.Manifest.Complete {
		return nil, fmt.Errorf("the run in %s is not complete: resume it, or merge its shards", dir)
	}
	return f, err
}

// OtherFolder ends the message on an output folder that holds something else.
const OtherFolder = "Choose another --out, or pass --overwrite"

// Claim takes dir for one job, alone, until Close. If dir holds a run that is not to be overwritten, begun or
// complete, the folder has its manifest and is Resumed. The caller then goes on with Resume, or else with Begin.
func Claim(ctx context.Context, dir string, overwrite bool) (*Folder, error) {
	f := &Folder{Dir: dir, disk: diskOf(ctx)}
	if err := f.checkOurs(); err != nil {
		return nil, err
	}
	held, err := readManifest(dir)
	if err != nil || !held.Complete || overwrite { // A complete run needs no lock, and may well be read-only.
		if err := f.lock("lock", (*flock.Flock).TryLock); err != nil {
			return nil, err
		}
		held, err = readManifest(dir)
	}
	f.Manifest, f.Resumed = held, !overwrite && !errors.Is(err, fs.ErrNotExist)
	if f.Resumed && err != nil {
		f.Close()
		return nil, fmt.Errorf("cannot use %s: %w. %s", dir, err, OtherFolder)
	}
	return f, nil
}

// Resume goes on with the run that the folder holds, whose inputs are now at the given places.
// noteInputs is called before an unfinished run's manifest is saved.
func (f *Folder) Resume(locations []string, sourceRun string, noteInputs func() error) error {
	m := &f.Manifest
	sourceHasMoved := m.SourceRun != sourceRun
	m.Inputs.Locations, m.SourceRun = locations, sourceRun
	if m.Complete {
		f.discardWork()
		if err := f.checkParts(); err != nil || !sourceHasMoved {
			return err
		}
		return f.saveNewPlaces()
	}
	if err := os.RemoveAll(f.workPath("tmp")); err != nil {
		return err
	}
	if err := f.makeWorkDirs(); err != nil || m.Outdated() {
		return err
	}
	if err := noteInputs(); err != nil {
		return err
	}
	return f.saveManifest()
}

// Begin removes what an earlier job wrote, and makes m the manifest. noteInputs is called before that is saved.
func (f *Folder) Begin(m Manifest, noteInputs func() error) error {
	if err := cmp.Or(f.removeOurs(), os.RemoveAll(f.SuccessorDir())); err != nil {
		return err
	}
	return f.start(m, noteInputs)
}

// start makes m the manifest of a run that has done nothing yet.
func (f *Folder) start(m Manifest, noteInputs func() error) error {
	f.Manifest = m
	f.Manifest.FormatVersion = Version
	if err := f.makeWorkDirs(); err != nil {
		return err
	}
	if err := noteInputs(); err != nil {
		return err
	}
	return f.saveManifest()
}

// NotePath is the place of a note on the run's inputs, which is kept with the run.
func (f *Folder) NotePath(name string) string { return f.path(stateDir, name) }

// WriteNote replaces the note of that name.
func (f *Folder) WriteNote(name string, write func(io.Writer) error) error {
	return f.replace(f.NotePath(name), write)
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
	if err != nil {
		return nil, err
	}
	if f.Manifest.Complete {
		if merging { // An earlier merge may have been killed while it cleaned up.
			f.discardWork()
		}
		return f, nil
	}
	f.disk = diskOf(ctx)
	err = f.lock("lock", (*flock.Flock).TryRLock)
	if err == nil && merging {
		err = f.lock("merge.lock", (*flock.Flock).TryLock)
	}
	if err == nil { // It may have changed before the lock was ours.
		f.Manifest, err = readManifest(dir)
	}
	// The restart of an outdated run may be removing the folders, and makes them anew.
	if err == nil && !f.Manifest.Complete && !f.Manifest.Outdated() {
		err = f.makeWorkDirs()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Finish marks the run complete. Every other file must be in place.
func (f *Folder) Finish() error {
	f.Manifest.Parts, f.Manifest.Checksums = f.sizes, f.checksums
	if err := f.checkParts(); err != nil {
		return err
	}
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
