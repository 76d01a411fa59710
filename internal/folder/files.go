package folder

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// disk makes every change to a folder.
type disk struct {
	// before is called ahead of each change, and its error is that change's.
	before func() error
}

type faultsKey struct{}

// WithFaults lets a test fail or stop a job at every change to the folders that are opened under the context.
func WithFaults(ctx context.Context, before func() error) context.Context {
	return context.WithValue(ctx, faultsKey{}, disk{before})
}

func diskOf(ctx context.Context) disk {
	d, _ := ctx.Value(faultsKey{}).(disk)
	return d
}

func (d disk) change(do func() error) error {
	if d.before != nil {
		if err := d.before(); err != nil {
			return err
		}
	}
	return do()
}

func (d disk) rename(from, to string) error {
	return d.change(func() error { return os.Rename(from, to) })
}

func (d disk) makeDirs(path string) error {
	return d.change(func() error { return os.MkdirAll(path, 0o777) })
}

// output is a new file that is on the disk for good once closed.
type output struct {
	disk
	file *os.File
}

func (d disk) create(path string) (o output, err error) {
	o.disk = d
	err = d.change(func() (err error) {
		o.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	return o, err
}

func (o output) Write(data []byte) (n int, err error) {
	err = o.change(func() (err error) {
		n, err = o.file.Write(data)
		return err
	})
	return n, err
}

// close reports the failure of the writing that came before it, or else its own.
func (o output) close(failure error) error {
	if failure == nil {
		failure = o.change(o.file.Sync)
	}
	if err := o.file.Close(); failure == nil {
		return err
	}
	return failure
}

func bytesOf(data []byte) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	}
}

// syncDir makes renames survive a power cut, on the systems that can do so.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// TempPath is a new name for a scratch file or folder, on the same disk as the tables.
func (f *Folder) TempPath() string {
	if !exists(f.workPath("tmp")) { // A finished run can still have its report written again.
		return f.path(stateDir, rand.Text()+".tmp")
	}
	return f.workPath("tmp", rand.Text()+".tmp")
}

// replace writes a whole file aside and moves it into place.
func (f *Folder) replace(path string, write func(io.Writer) error) error {
	temp := f.TempPath()
	defer os.Remove(temp)
	if err := f.writeNew(temp, write); err != nil {
		return err
	}
	return f.moveIn(temp, path)
}

func (d disk) writeNew(path string, write func(io.Writer) error) error {
	out, err := d.create(path)
	if err != nil {
		return err
	}
	return out.close(write(out))
}

func (d disk) moveIn(temp, path string) error {
	if err := d.makeDirs(filepath.Dir(path)); err != nil {
		return err
	}
	defer syncDir(filepath.Dir(path))
	return d.rename(temp, path)
}
