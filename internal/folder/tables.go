package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// partPaths is sorted, and empty for a table that is not there.
func (f *Folder) partPaths(name string) (paths []string, err error) {
	entries, err := os.ReadDir(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if partPattern.MatchString(entry.Name()) {
			paths = append(paths, f.path(name, entry.Name()))
		}
	}
	return paths, err
}

func (f *Folder) file(path string) table.File {
	return table.File{Path: path, Format: f.Format(), Version: f.Manifest.FormatVersion}
}

// Part is a table's part with that number. It need not exist.
func (f *Folder) Part(name string, number int64) Part {
	f.recording.Lock()
	defer f.recording.Unlock()
	checksums := f.checksums
	if f.Manifest.Complete {
		checksums = f.Manifest.Checksums
	}
	checksum, known := checksums[name][number]
	return Part{File: f.file(f.partPath(name, number)), Number: number, checksum: checksum, hasChecksum: known}
}

func (f *Folder) presentParts(name string) (parts []Part, err error) {
	paths, err := f.partPaths(name)
	for _, path := range paths {
		number, _ := strconv.ParseInt(partPattern.FindStringSubmatch(filepath.Base(path))[1], 10, 64)
		parts = append(parts, f.Part(name, number))
	}
	return parts, err
}

// Parts lists a table's files in order of game_id. A table that came after the folder's release has none.
// Any other has at least an empty one, or is an error.
func (f *Folder) Parts(t *Info) ([]Part, error) {
	if t.Since > f.Manifest.FormatVersion {
		return nil, nil
	}
	parts, err := f.presentParts(t.Name)
	if err == nil && len(parts) == 0 {
		return nil, f.TableGone(t.Name)
	}
	return parts, err
}

// Tables lists the parts of every table that is there, by the table's name.
func (f *Folder) Tables() (map[string][]Part, error) {
	tables := map[string][]Part{}
	for _, name := range f.tableFolders() {
		parts, err := f.presentParts(name)
		if err != nil {
			return nil, err
		}
		if len(parts) > 0 {
			tables[name] = parts
		}
	}
	return tables, nil
}

// TableGone is the error for a table that was deleted.
func (f *Folder) TableGone(name string) error {
	return fmt.Errorf("the table %s is needed, but is gone. %s", f.path(name), remedy)
}

// Scan visits a table's rows in batches, as Read does for one file.
func Scan[Row any](f *Folder, t Table[Row], visit func([]Row) error, columns ...string) error {
	parts, err := f.Parts(t.Info)
	var visited error
	for i := 0; i < len(parts) && err == nil && !errors.Is(visited, table.ErrStop); i++ {
		err = Read(parts[i], func(rows []Row) error {
			visited = visit(rows)
			return visited
		}, columns...)
	}
	return err
}

// ReadAll reads a small table whole.
func ReadAll[Row any](f *Folder, t Table[Row]) (all []Row, err error) {
	err = Scan(f, t, func(rows []Row) error {
		all = append(all, rows...)
		return nil
	})
	return all, err
}

// Stream writes one part of a table outside any chunk, from the slices of rows that fill adds.
// A part that is already there has the same rows, and stays untouched unless it is damaged.
func (f *Folder) Stream(t *Info, number int64, fill func(add func(rows any) error) error) error {
	temp, checksum := f.TempPath(), newChecksum()
	defer os.Remove(temp)
	err := f.writeNew(temp, func(out io.Writer) error {
		w, err := table.NewWriter(io.MultiWriter(out, checksum), f.Format(), t.Row, t.Points)
		if err != nil {
			return err
		}
		if err := fill(w.Append); err != nil {
			return err
		}
		return w.Close()
	})
	if err != nil {
		return err
	}
	info, err := os.Stat(temp)
	if err != nil {
		return err
	}
	f.record(t.Name, number, info.Size(), int64(checksum.Sum32()))
	part := f.Part(t.Name, number)
	if part.Verify() == nil {
		return nil
	}
	return f.moveIn(temp, part.Path)
}

// Write writes each table of a batch as one part.
func (f *Folder) Write(batch *Batch) error {
	for t, rows := range batch.All() {
		if err := f.Stream(t, 0, func(add func(any) error) error { return add(rows) }); err != nil {
			return err
		}
	}
	return nil
}

// Ensure gives an empty part, which shows its schema, to each of the tables that has no rows.
func (f *Folder) Ensure(tables ...*Info) error {
	for _, t := range tables {
		if len(f.sizes[t.Name]) > 0 {
			continue
		}
		if err := f.Stream(t, 0, func(func(any) error) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}
