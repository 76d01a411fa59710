package folder

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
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
	var files []string
	for _, name := range append(f.ownFiles(), ReportFile) {
		files = append(files, f.path(name))
	}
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

// ownFiles names the winning config and the figures, where they are as Seiryoku wrote them.
func (f *Folder) ownFiles() (own []string) {
	names := []string{WinnerFile}
	figures, _ := os.ReadDir(f.path(FiguresDir)) // There need be none.
	for _, figure := range figures {
		if figure.Type().IsRegular() {
			names = append(names, FiguresDir+"/"+figure.Name())
		}
	}
	for _, name := range names {
		if content, err := os.ReadFile(f.path(name)); err == nil && f.wrote(name, content) {
			own = append(own, name)
		}
	}
	return own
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

// SuccessorDir is where a job that overwrites a complete run does its work, so that the old results stay if it fails.
func (f *Folder) SuccessorDir() string { return f.path(stateDir, "next") }

// Replace puts a complete successor in the place of the folder's own run. The manifest goes first, and comes last.
func (f *Folder) Replace(successor *Folder) error {
	successor.Close()
	if err := f.removeOurs(); err != nil {
		return err
	}
	f.Manifest = successor.Manifest
	for name, parts := range f.Manifest.Parts {
		err := f.makeDirs(f.path(name))
		for number := range parts {
			err = cmp.Or(err, f.rename(successor.partPath(name, number), f.partPath(name, number)))
		}
		if err != nil {
			return err
		}
		syncDir(f.path(name))
	}
	for _, name := range append(successor.ownFiles(), ReportFile) {
		content, err := os.ReadFile(successor.path(name))
		if err := cmp.Or(err, f.WriteFile(name, content)); err != nil {
			return err
		}
	}
	notes, err := os.ReadDir(successor.path(stateDir))
	for _, note := range notes {
		if name := note.Name(); note.Type().IsRegular() && !strings.HasSuffix(name, "lock") {
			err = cmp.Or(err, f.rename(successor.NotePath(name), f.NotePath(name)))
		}
	}
	if err != nil {
		return err
	}
	return cmp.Or(f.saveManifest(), os.RemoveAll(successor.Dir))
}
