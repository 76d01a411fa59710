package folder

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// newLock opens its file for writing too, without which NFS refuses an exclusive lock.
func (f *Folder) newLock(name string) *flock.Flock {
	return flock.New(f.path(stateDir, name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// lock holds a lock until Close.
func (f *Folder) lock(name string, try func(*flock.Flock) (bool, error)) error {
	if err := f.makeDirs(f.path(stateDir)); err != nil {
		return err
	}
	lock := f.newLock(name)
	held, err := try(lock)
	if !held && err == nil {
		return fmt.Errorf("%s is in use by another live Seiryoku process. Wait for it, or choose another folder", f.Dir)
	}
	f.locks = append(f.locks, lock)
	return f.lockFailure(err)
}

// lockFailure lets a file system with no locks pass, as Unlocked: commits do not depend on them.
func (f *Folder) lockFailure(err error) error {
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
		f.Unlocked = true
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot lock %s: %w", f.Dir, err)
	}
	return nil
}

// Close releases the folder's locks.
func (f *Folder) Close() {
	for _, lock := range f.locks {
		_ = lock.Close() // The system releases it when the process ends, at the latest.
	}
	f.locks = nil
}
