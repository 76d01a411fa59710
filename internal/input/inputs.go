package input

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// Inputs are files, folders, archives and stored runs.
type Inputs struct {
	// Paths are as given, and name the games. Locations are where they are read.
	Paths, Locations []string
	// FS, if set, is read in place of the disk, as a folder named by the only path.
	FS fs.FS
	// Shelves has the paths that are stored runs, by their index.
	Shelves map[int]*Shelf
	// Exclude is a folder to leave out, or empty.
	Exclude string
	sgfio.Options
}

// Locate checks that the paths can be read, and makes them absolute.
func Locate(paths ...string) (Inputs, error) {
	in := Inputs{Paths: paths}
	if err := archive.Check(paths); err != nil {
		return in, err
	}
	for _, path := range paths {
		location, err := Absolute(path)
		if err != nil {
			return in, err
		}
		in.Locations = append(in.Locations, location)
	}
	return in, nil
}

// Absolute resolves links in the path's folder first, since "link/.." is not where it seems to be.
func Absolute(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := filepath.Abs(".")
		if err != nil {
			return "", err
		}
		if filepath.VolumeName(here) != "" { // Windows has paths that are relative to a drive.
			return filepath.Abs(path)
		}
		path = here + string(filepath.Separator) + path
	}
	dir, name := filepath.Split(path)
	dir, err := filepath.EvalSymlinks(dir)
	return filepath.Join(dir, name), err
}

// SameFile reports whether two paths lead to one file or folder.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Sources gives each file on disk under one of the paths, as if that were spelt as name. A stored run has none.
func (in Inputs) Sources(input int, name string) iter.Seq[archive.Source] {
	_, isRun := in.Shelves[input]
	switch {
	case in.FS == nil && !isRun:
		return archive.SourcesAs(in.Locations[input], name, in.Exclude)
	case in.FS != nil && input == 0:
		return archive.SourcesFS(in.FS, name)
	}
	return func(func(archive.Source) bool) {}
}
