package folder

import (
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// ByPart has a value for each committed part, by table and by the number in the part's name.
type ByPart map[string]map[int64]int64

func (b *ByPart) set(name string, number, value int64) {
	if *b == nil {
		*b = ByPart{}
	}
	if (*b)[name] == nil {
		(*b)[name] = map[int64]int64{}
	}
	(*b)[name][number] = value
}

// remedy ends the message on a part that is lost.
const remedy = "Restore it from a copy, or make the run again with --overwrite"

// record notes a committed part, for the manifest that Finish saves.
func (f *Folder) record(name string, number, size, checksum int64) {
	f.recording.Lock()
	defer f.recording.Unlock()
	f.sizes.set(name, number, size)
	f.checksums.set(name, number, checksum)
}

// Part is a file of a table.
type Part struct {
	table.File
	// Number is the same for the parts of one chunk, in every table.
	Number int64
	// The parts of formats 1 and 2 have no checksum.
	checksum    int64
	hasChecksum bool
}

func newChecksum() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

// Verify reads the whole part, and fails if any byte of it has changed.
func (p Part) Verify() error {
	if !p.hasChecksum {
		return nil
	}
	file, err := os.Open(p.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := newChecksum()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if int64(sum.Sum32()) != p.checksum {
		return fmt.Errorf("the committed part %s is damaged: its checksum has changed. %s", p.Path, remedy)
	}
	return nil
}

// Read verifies a part, and visits its rows as table.Read does.
func Read[Row any](p Part, visit func([]Row) error, columns ...string) error {
	if err := p.Verify(); err != nil {
		return err
	}
	return table.Read(p.File, visit, columns...)
}

func checkPart(path string, size int64) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the committed part %s is gone. %s", path, remedy)
	case err != nil:
		return err
	case info.Size() != size:
		return fmt.Errorf("the committed part %s is cut or changed: it has %d bytes, not %d. %s",
			path, info.Size(), size, remedy)
	}
	return nil
}

// checkParts requires each table of a complete run to be as it was committed, or else gone altogether.
func (f *Folder) checkParts() error {
	for _, name := range f.tableFolders() {
		paths, err := f.partPaths(name)
		if err != nil {
			return err
		}
		switch {
		case len(paths) == 0:
		case f.Manifest.FormatVersion == 1:
			var files []table.File
			for _, path := range paths {
				files = append(files, f.file(path))
			}
			if err := checkFormat1Rows(name, files, f.Manifest.Counts, f.Manifest.Config); err != nil {
				return fmt.Errorf("%w. %s", err, remedy)
			}
		default:
			err = f.checkSizes(name, paths, f.Manifest.Parts[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkSizes compares the parts that a table has with those committed.
func (f *Folder) checkSizes(name string, paths []string, sizes map[int64]int64) error {
	committed := map[string]bool{}
	for _, number := range slices.Sorted(maps.Keys(sizes)) {
		path := f.partPath(name, number)
		if err := checkPart(path, sizes[number]); err != nil {
			return err
		}
		committed[path] = true
	}
	for _, path := range paths {
		if !committed[path] {
			return fmt.Errorf("%s is not a part that the run wrote, and would be read as one. Move it away", path)
		}
	}
	return nil
}
