// Package folder keeps a run's folder: its tables, its manifest, its locks, and the chunks that
// commit rows to the tables. It knows nothing of records or of kinds of job.
//
//	manifest.json          the plan, and once complete the counts and each part's size and checksum
//	TABLE/part-N.FORMAT    N is the number of a chunk's first piece: a record file, or some games of a large one
//	.seiryoku/inputs.jsonl the size, time and checksum of each input
//	.seiryoku/*.csv        copies of the lists of games and of groups
//	.seiryoku/written/     marks for the figures and configs that are Seiryoku's own
//	.seiryoku/next           a run that overwrites this one, until it is complete
//	.seiryoku/work         until the run is complete:
//	    tmp/               files being written
//	    chunks/N/          committed chunks
//	    shards/I.json      finished shards
//
// Everything appears by a rename, so no reader sees half a file, and shards need no lock.
package folder

import (
	"fmt"
	"path/filepath"
	"regexp"
)

// The files of a run besides its tables.
const (
	ManifestFile = "manifest.json"
	ReportFile   = "report.html"
	WinnerFile   = "best.toml"
	FiguresDir   = "figures"
)

const stateDir = ".seiryoku"

var partPattern = regexp.MustCompile(`^part-(\d{10,})\.(parquet|arrow)$`)

func (f *Folder) path(elements ...string) string {
	return filepath.Join(f.Dir, filepath.Join(elements...))
}

func (f *Folder) workPath(elements ...string) string {
	return f.path(stateDir, "work", filepath.Join(elements...))
}

func (f *Folder) partPath(table string, firstPiece int64) string {
	return f.path(table, fmt.Sprintf("part-%010d.%s", firstPiece, f.Format()))
}

func (f *Folder) chunkPath(firstPiece int64) string {
	return f.workPath("chunks", fmt.Sprintf("%010d", firstPiece))
}
