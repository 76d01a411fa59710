package folder

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// removeOurs removes every file that Seiryoku wrote, and leaves all others.
// The manifest goes first, so that a folder half cleared never passes for a run.
func (f *Folder) removeOurs() error {
	if err := os.Remove(f.path(ManifestFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return f.removeResults()
}

// removeResults leaves the manifest. The commits go first, so that none is left without its parts.
func (f *Folder) removeResults() error {
	if err := os.RemoveAll(f.workPath()); err != nil {
		return err
	}
	files := append(f.ownFiles(), f.path(ReportFile))
	folders := f.tableFolders()
	for _, name := range folders {
		parts, err := f.partPaths(name)
		if err != nil {
			return err
		}
		files = append(files, parts...)
	}
	for _, file := range files {
		if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range slices.Backward(append(folders, FiguresDir)) {
		_ = os.Remove(f.path(name)) // A folder with someone's own files in it stays.
	}
	return os.RemoveAll(f.path(stateDir, writtenDir))
}

// ownFiles gives the paths of the winning config and the figures, where they are as Seiryoku wrote them.
func (f *Folder) ownFiles() (paths []string) {
	names := []string{WinnerFile}
	figures, _ := os.ReadDir(f.path(FiguresDir)) // There need be none.
	for _, figure := range figures {
		if figure.Type().IsRegular() {
			names = append(names, FiguresDir+"/"+figure.Name())
		}
	}
	for _, name := range names {
		if content, err := os.ReadFile(f.path(name)); err == nil && f.wrote(name, content) {
			paths = append(paths, f.path(name))
		}
	}
	return paths
}

// tableFolders names each table that a folder may hold, and after one that is split by board, its shares.
func (f *Folder) tableFolders() (names []string) {
	for _, t := range All {
		names = append(names, t.Name)
		entries, _ := os.ReadDir(f.path(t.Name)) // The table need not be there.
		for _, entry := range entries {
			if t.Layout == ByBoard && entry.IsDir() {
				names = append(names, t.Name+"/"+entry.Name())
			}
		}
	}
	return names
}
