package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// OpenRun is folder.OpenComplete for a run that must hold games of its own.
func OpenRun(dir string) (*folder.Folder, error) {
	f, err := folder.OpenComplete(dir)
	if err == nil && f.Manifest.SourceRun != "" {
		return nil, fmt.Errorf("%s holds results but no games: use %s", dir, f.Manifest.SourceRun)
	}
	return f, err
}

// SourceOf is the folder with the games of f: f itself, or the run that it studied.
// It is nil if that is gone, and an error if another run has taken its place.
func SourceOf(f *folder.Folder) (*folder.Folder, error) {
	path := f.Manifest.SourceRun
	if path == "" {
		return f, nil
	}
	if _, err := os.Lstat(filepath.Join(path, folder.ManifestFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	source, err := folder.Open(path)
	if err != nil {
		return nil, err
	}
	if runs := f.Manifest.Inputs.Runs; len(runs) != 1 || !source.Manifest.Is(runs[0]) {
		return nil, fmt.Errorf("%s was made from the run in %s, which has been overwritten since. "+
			"Repeat `seiryoku %s` with --overwrite, or with the old run's new place", f.Dir, path, f.Manifest.Command)
	}
	return source, nil
}
