package runstore

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/schema"
)

// removeOurs removes every file that Seiryoku writes, by name, and leaves all others.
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
	files := []string{f.path(ReportFile), f.path(WinnerFile)}
	for _, figure := range Figures {
		files = append(files, f.path(FiguresDir, figure+".svg"), f.path(FiguresDir, figure+".csv"))
	}
	folders := f.tableFolders()
	for _, name := range folders {
		parts, err := f.partPaths(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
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
	return nil
}

// tableFolders names each table that a folder may hold, and after one that is split by board, its shares.
func (f *Folder) tableFolders() (names []string) {
	for _, t := range schema.All {
		names = append(names, t.Name)
		entries, _ := os.ReadDir(f.path(t.Name)) // The table need not be there.
		for _, entry := range entries {
			if t.When == schema.ForEachBoard && entry.IsDir() {
				names = append(names, t.Name+"/"+entry.Name())
			}
		}
	}
	return names
}
