package records

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/internal/corpus"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// Inputs are files, folders and archives.
type Inputs struct {
	// Paths are as given, and name the games. Locations are where they are read.
	Paths, Locations []string
	// FS, if set, is read in place of the disk, as a folder named by the only path.
	FS fs.FS
	// Exclude is a folder to leave out, or empty.
	Exclude string
	sgfio.Options
}

// Locate checks that the paths can be read, and makes them absolute.
func Locate(paths ...string) (Inputs, error) {
	in := Inputs{Paths: paths}
	if err := corpus.Check(paths); err != nil {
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

// sources gives each file on disk, named under the given names.
func (in Inputs) sources(names []string) iter.Seq[corpus.Source] {
	if in.FS != nil {
		return corpus.SourcesFS(in.FS, names[0])
	}
	return func(yield func(corpus.Source) bool) {
		for i, location := range in.Locations {
			for source := range corpus.SourcesAs(location, names[i], in.Exclude) {
				if !yield(source) {
					return
				}
			}
		}
	}
}

// Survey opens no file. Its digest covers the name, size and time of change of every record and archive,
// and is the same however the paths were spelt. Notes and logs beside them may change freely.
func (in Inputs) Survey(ctx context.Context) (digest string, bytes int64, err error) {
	hash := sha256.New()
	var line []byte
	for source := range in.sources(make([]string, len(in.Paths))) {
		if err := ctx.Err(); err != nil {
			return "", 0, err
		}
		bytes += source.Size
		if !source.IsSkipped() {
			line = binary.AppendVarint(append(append(line[:0], source.Name...), 0), source.Size)
			hash.Write(binary.AppendVarint(line, source.ModTime.UnixNano()))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), bytes, nil
}
