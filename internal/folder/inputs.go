package folder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Inputs identifies what a run reads. Package input fills it in, and compares it with the disk.
type Inputs struct {
	// Paths are as given, and name the games. Locations are the same paths made absolute.
	Paths     []string `json:"paths"`
	Locations []string `json:"locations"`
	// Digest covers the name and content of every record and archive.
	Digest string `json:"digest"`
	Bytes  int64  `json:"bytes"`
	// Runs is indexed like Paths, and has the Identity of each that is a stored run. It is nil if none is.
	Runs []string `json:"runs,omitempty"`
	// PlayedOut says that all those runs were made with --play-out.
	PlayedOut bool `json:"played_out,omitempty"`
	// OtherSeed says that one of them has another seed than this job.
	OtherSeed bool `json:"other_seed,omitempty"`
	// Steps are the commands that lead from records to those runs.
	Steps []string `json:"steps,omitempty"`
	// Filters describes those that the stored runs were made with.
	Filters []string `json:"filters,omitempty"`

	// Formats 1 and 2 have these in place of Runs.
	Stored   bool   `json:"stored,omitempty"`
	SourceID string `json:"source_id,omitempty"`
}

// IsRun reports whether the path with this index is a stored run.
func (in Inputs) IsRun(input int) bool { return in.Runs != nil && in.Runs[input] != "" }

// HasRecords reports whether any path is not a stored run.
func (in Inputs) HasRecords() bool { return in.Runs == nil || slices.Contains(in.Runs, "") }

// Identity is how a job that reads this complete run knows it again.
func (m *Manifest) Identity() string { return m.ID + ":" + m.ConfigChecksum + m.Inputs.Digest }

// Is reports whether the run is the one with that Identity. Format 2 may have noted one with no ID.
func (m *Manifest) Is(identity string) bool {
	return m.Complete && strings.HasSuffix(m.Identity(), identity)
}

// realPath is empty for a folder that cannot be found.
func realPath(dir string) string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil || filepath.IsAbs(resolved) {
		return resolved
	}
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, resolved)
}

// follow finds the paths that have moved along with the folder, which is now at dir.
func (m *Manifest) follow(dir string) {
	here := realPath(dir)
	paths := []*string{&m.SourceRun, &m.OwnershipFrom}
	for i := range m.MoreOwnershipFrom {
		paths = append(paths, &m.MoreOwnershipFrom[i])
	}
	for i := range m.Inputs.Locations {
		paths = append(paths, &m.Inputs.Locations[i])
	}
	for _, path := range paths {
		if here == m.Folder || !filepath.IsAbs(*path) || exists(*path) {
			continue
		}
		relative, err := filepath.Rel(m.Folder, *path)
		if moved := filepath.Join(here, relative); err == nil && exists(moved) {
			*path = moved
		}
	}
}
