package input

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// listNote names the note that lists each input, so that a change can be found and named quickly.
const listNote = "inputs.jsonl"

// NoteInputs records in a folder what its inputs hold now.
func NoteInputs(ctx context.Context, f *folder.Folder, in Inputs) error {
	noted := &f.Manifest.Inputs
	if !noted.HasRecords() {
		return nil
	}
	return f.WriteNote(listNote, func(list io.Writer) (err error) {
		noted.Digest, err = writeList(ctx, in, folder.Version, list)
		return err
	})
}

// CompareInputs sets the inputs, with the stored runs among them by index, against those that a folder noted.
func CompareInputs(ctx context.Context, f *folder.Folder, in Inputs, runs map[int]*folder.Folder) (Drift, error) {
	held := &f.Manifest
	for input, path := range in.Paths {
		run, isRun := runs[input]
		if isRun != held.Inputs.IsRun(input) || isRun && !run.Manifest.Is(held.Inputs.Runs[input]) {
			return Drift{Change: "the run in " + path + " was overwritten"}, nil
		}
	}
	if !held.Inputs.HasRecords() || held.Outdated() { // An outdated run starts again.
		return Drift{}, nil
	}
	unlessSame := func(digest, change string) (found Drift) {
		if digest != held.Inputs.Digest {
			found.Change = change
		}
		return found
	}
	if held.FormatVersion == 1 {
		digest, err := digestOfFormat1(ctx, in)
		return unlessSame(digest, "a file was added, removed, modified or only copied, which its release did not record"), err
	}
	list, err := os.Open(f.NotePath(listNote))
	if errors.Is(err, fs.ErrNotExist) {
		digest, err := writeList(ctx, in, held.FormatVersion, io.Discard)
		return unlessSame(digest, "a file was added, removed or modified, and the list that could name it is gone"), err
	}
	if err != nil {
		return Drift{}, err
	}
	defer list.Close()
	found, err := compareList(ctx, in, held.FormatVersion, list)
	if err != nil {
		return found, fmt.Errorf("cannot compare the inputs with %s: %w", list.Name(), err)
	}
	return found, nil
}

// SamePaths reports whether the wanted inputs are the paths of a run, or stand in for paths that are gone.
func SamePaths(held *folder.Manifest, wanted folder.Inputs) bool {
	in := held.Inputs
	if len(in.Paths) != len(wanted.Paths) {
		return false
	}
	for input := range in.Paths {
		if in.IsRun(input) != wanted.IsRun(input) {
			return false
		}
	}
	isGone := func(location string) bool {
		_, err := os.Lstat(location)
		return filepath.IsAbs(location) && errors.Is(err, fs.ErrNotExist)
	}
	hasMoved := !held.Complete && !held.Outdated() && slices.ContainsFunc(in.Locations, isGone)
	return slices.Equal(in.Paths, wanted.Paths) || slices.Equal(in.Locations, wanted.Locations) || hasMoved
}

// Archive is an archive among a run's inputs, or a file that was named by itself.
type Archive struct{ Name, SHA256 string }

// Archives lists the first that a folder noted. A folder of format 1 noted none.
func Archives(f *folder.Folder) (archives []Archive) {
	const mostLines, mostArchives = 100_000, 100
	list, err := os.Open(f.NotePath(listNote))
	if err != nil {
		return nil
	}
	defer list.Close()
	lines, in := json.NewDecoder(list), Inputs{Paths: f.Manifest.Inputs.Paths}
	for range mostLines {
		var file listed
		if lines.Decode(&file) != nil || len(archives) == mostArchives {
			break
		}
		if file.Sum != "" && (path.Clean(file.Name) == "." || archive.IsArchive(file.Name)) {
			archives = append(archives, Archive{nameOf(in, file), file.Sum})
		}
	}
	return archives
}
