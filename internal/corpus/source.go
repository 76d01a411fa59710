package corpus

import (
	"bytes"
	"io"
	"io/fs"
	"iter"
	"time"
)

// Source is one file on disk or in an fs.FS: a record, an archive, or something to skip.
type Source struct {
	// Name is as in Entry.
	Name    string
	Size    int64
	ModTime time.Time

	kind kind
	// path is the file's own name in fsys.
	fsys fs.FS
	path string
	err  *Error
}

// IsSkipped reports whether the source is neither a record nor an archive, without opening it.
func (s Source) IsSkipped() bool { return s.kind == kindOther && s.err == nil }

// Entries yields what the source holds, in archive order, the same every time.
// Damage to an archive is its last entry, named after the archive.
func (s Source) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		switch {
		case s.err != nil:
			yield(failure(s.Name, s.Size, s.err))
		case s.kind == kindOther || s.kind == kindRecord:
			yield(s.looseEntry())
		default:
			s.archiveEntries(yield)
		}
	}
}

func (s Source) looseEntry() Entry {
	return Entry{Name: s.Name, Skipped: s.kind == kindOther, Size: s.Size, Offset: s.Size, content: s.readLoose}
}

// readLoose reads to the file's end, even if it has changed since it was listed.
func (s Source) readLoose(size int64) ([]byte, error) {
	file, err := s.fsys.Open(s.path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, MaxRecordSize+1)); err != nil {
		return nil, unreadable(err)
	}
	if data.Len() > MaxRecordSize {
		return nil, errTooLarge
	}
	return data.Bytes(), nil
}

func (s Source) archiveEntries(yield func(Entry) bool) {
	file, err := s.fsys.Open(s.path)
	if err != nil {
		yield(failure(s.Name, s.Size, unreadable(err)))
		return
	}
	defer file.Close()
	data, ok := file.(io.ReaderAt)
	if !ok {
		yield(failure(s.Name, s.Size, errorf(ReasonUnreadable, "its file system cannot seek in an archive")))
		return
	}
	a := archive{name: s.Name, data: io.NewSectionReader(data, 0, s.Size), depth: 1, yield: yield}
	format := a.sniff()
	if format == nil && s.kind == kindUnknown {
		yield(s.looseEntry())
		return
	}
	a.read(format)
}
