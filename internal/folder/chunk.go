package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

const recordFile = "record.json"

// Record commits the rows of so many Pieces of the inputs, from FirstPiece on.
type Record struct {
	FirstPiece int64  `json:"first_piece"`
	Pieces     int64  `json:"pieces"`
	Counts     Counts `json:"counts"`
	// Parts gives the bytes of the chunk's part of each table.
	Parts map[string]int64 `json:"parts"`
	// Checksums has those parts, and the staged rows too.
	Checksums map[string]int64 `json:"checksums"`
}

// Chunk gathers parts in a folder of its own, where no reader of the tables looks.
//
// Renaming that folder into chunks/ is the commit. It fails if another process was first, so
// of two copies of a chunk exactly one counts. The parts then move to the tables, a step that
// anyone may finish. So every part that a reader can see is committed, and never changes.
type Chunk struct {
	folder *Folder
	dir    string
	record Record
	// writers and checksums are by table, and files are still open.
	writers   map[string]*table.Writer
	checksums map[string]hash.Hash32
	files     []output
}

// BeginChunk starts a chunk. The caller must call Discard in the end, also after Commit.
func (f *Folder) BeginChunk(firstPiece int64) (*Chunk, error) {
	record := Record{FirstPiece: firstPiece, Parts: map[string]int64{}, Checksums: map[string]int64{}}
	c := &Chunk{
		folder: f, dir: f.TempPath(), record: record,
		writers: map[string]*table.Writer{}, checksums: map[string]hash.Hash32{},
	}
	return c, f.change(func() error { return os.Mkdir(c.dir, 0o777) })
}

// Append adds a batch's rows. A table's part is made with its first row.
func (c *Chunk) Append(batch *Batch) error {
	for t, rows := range batch.All() {
		if c.writers[t.Name] == nil {
			if err := c.startPart(t); err != nil {
				return err
			}
		}
		if err := c.writers[t.Name].Append(rows); err != nil {
			return err
		}
	}
	return nil
}

func (c *Chunk) startPart(t *Info) error {
	format := table.Scratch
	if t.Layout != Staged {
		format, c.record.Parts[t.Name] = c.folder.Format(), 0
	}
	out, err := c.folder.create(filepath.Join(c.dir, tempName(t.Name)))
	if err != nil {
		return err
	}
	c.files, c.checksums[t.Name] = append(c.files, out), newChecksum()
	c.writers[t.Name], err = table.NewWriter(io.MultiWriter(out, c.checksums[t.Name]), format, t.Row, t.Points)
	return err
}

func tempName(name string) string { return strings.ReplaceAll(name, "/", "-") + ".tmp" }

// Seal encodes the last rows, and the chunk's record. All that Commit then does is wait for the disk.
func (c *Chunk) Seal(pieces int64, counts Counts) error {
	for name, writer := range c.writers {
		if err := writer.Close(); err != nil {
			return err
		}
		c.record.Checksums[name] = int64(c.checksums[name].Sum32())
	}
	for name := range c.record.Parts {
		info, err := os.Stat(filepath.Join(c.dir, tempName(name)))
		if err != nil {
			return err
		}
		c.record.Parts[name] = info.Size()
	}
	c.record.Pieces, c.record.Counts, c.writers = pieces, counts, nil
	out, err := c.folder.create(filepath.Join(c.dir, recordFile))
	if err == nil {
		c.files = append(c.files, out)
		_, err = out.Write(toJSON(c.record))
	}
	return err
}

// closeFiles closes them all at once, so that a file system can sync them together.
func (c *Chunk) closeFiles(failure error) error {
	var group errgroup.Group
	for _, out := range c.files {
		group.Go(func() error { return out.close(failure) })
	}
	c.files = nil
	return group.Wait()
}

// Hold closes a sealed chunk's files, so that any number of chunks can wait for their Commit.
func (c *Chunk) Hold() error { return c.closeFiles(nil) }

// Commit makes a sealed chunk's rows part of every table, unless another process has done so.
func (c *Chunk) Commit() error {
	if err := c.closeFiles(nil); err != nil {
		return err
	}
	syncDir(c.dir)
	committed := c.folder.chunkPath(c.record.FirstPiece)
	if err := c.folder.rename(c.dir, committed); err != nil && !exists(committed) {
		return err
	}
	syncDir(filepath.Dir(committed))
	_, err := c.folder.Settle(c.record.FirstPiece)
	return err
}

// Discard removes whatever was not committed.
func (c *Chunk) Discard() {
	_ = c.closeFiles(errors.New("discarded"))
	_ = os.RemoveAll(c.dir) // What stays is removed when the run resumes or ends.
}

// ErrNotCommitted is Settle's answer for a chunk that is still to do.
var ErrNotCommitted = errors.New("the chunk is not committed")

// Settle reads a chunk's record, moves in any of its parts that are not in the tables yet, and checks them all.
func (f *Folder) Settle(firstPiece int64) (Record, error) {
	var record Record
	dir := f.chunkPath(firstPiece)
	if err := readJSON(filepath.Join(dir, recordFile), &record); errors.Is(err, fs.ErrNotExist) {
		return record, fmt.Errorf("pieces from number %d: %w", firstPiece, ErrNotCommitted)
	} else if err != nil {
		return record, err
	}
	for _, name := range slices.Sorted(maps.Keys(record.Parts)) {
		part := f.partPath(name, firstPiece)
		if err := f.settlePart(filepath.Join(dir, tempName(name)), part); err != nil {
			return record, err
		}
		if err := checkPart(part, record.Parts[name]); err != nil {
			return record, err
		}
	}
	return record, nil
}

// settlePart does not mind if the part is gone, or another process has moved it.
func (f *Folder) settlePart(from, part string) error {
	if exists(part) {
		return nil
	}
	if err := f.makeDirs(filepath.Dir(part)); err != nil {
		return err
	}
	err := f.rename(from, part)
	if errors.Is(err, fs.ErrNotExist) || exists(part) {
		return nil
	}
	return err
}

// ReadStaged visits the rows that a committed chunk staged. There must be some.
func ReadStaged[Row any](f *Folder, record Record, t Table[Row], visit func([]Row) error) error {
	path := filepath.Join(f.chunkPath(record.FirstPiece), tempName(t.Name))
	file := table.File{Path: path, Format: table.Arrow, Version: f.Manifest.FormatVersion}
	return Read(Part{File: file, checksum: record.Checksums[t.Name], hasChecksum: true}, visit)
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
