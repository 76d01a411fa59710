package input

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// This file finds the inputs that would cost games without anybody knowing how many.

// Damaged lists the rejects of a folder that stand for an unknown number of games. If the folder
// is nil, as a study's source is once it is gone, any reject for damage may be one.
func Damaged(f *folder.Folder, counts folder.Counts) (damaged []folder.Reject, err error) {
	switch {
	case counts.RejectedByReason[archive.ReasonDamaged] == 0:
		return nil, nil
	case f == nil:
		return []folder.Reject{{Reason: archive.ReasonDamaged}}, nil
	}
	err = folder.Scan(f, folder.Rejects, func(rows []folder.Reject) error {
		for _, row := range rows {
			if row.Reason == archive.ReasonDamaged && (row.GameIndex > 0 || !archive.CostsOneRecord(row.Source, row.Message)) {
				damaged = append(damaged, row)
			}
		}
		return nil
	})
	return damaged, err
}

// IsUnderRecords reports whether a source was read from one of the paths, and not from a stored run.
func IsUnderRecords(in folder.Inputs, source string) bool {
	for input, given := range in.Paths {
		name := archive.NameOf(given)
		if !in.IsRun(input) && (source == name || strings.HasPrefix(source, name+"/") || name == ".") {
			return true
		}
	}
	return false
}

// refuseInnerRun fails if a file under an input folder is the manifest of a run that has games from elsewhere.
// A walk would skip that run's tables, and so lose them.
func (in Inputs) refuseInnerRun(input int, name string) error {
	if in.FS != nil || path.Base(name) != folder.ManifestFile {
		return nil
	}
	dir := filepath.Join(in.Locations[input], filepath.Dir(name))
	inner, _ := folder.OpenComplete(dir)
	if inner == nil || inner.Manifest.SourceRun != "" || slices.Contains(in.Locations, dir) {
		return nil
	}
	isElsewhere := func(location string) bool {
		_, err := os.Stat(location)
		return err != nil || !slices.ContainsFunc(in.Locations, func(read string) bool {
			relative, err := filepath.Rel(read, location)
			return err == nil && filepath.IsLocal(relative)
		})
	}
	if !slices.ContainsFunc(inner.Manifest.Inputs.Locations, isElsewhere) {
		return nil
	}
	return fmt.Errorf("%s is a stored run inside the input %s, where its games would not be read. "+
		"Give it as a path of its own too, or move it away", path.Join(in.Paths[input], path.Dir(name)), in.Paths[input])
}
