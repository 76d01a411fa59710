package archive

import (
	"io"
	"io/fs"
	"iter"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

// Source is one file on disk or in an fs.FS: a record, an archive, or something to skip.
type Source struct {
	// Name is as in Entry.
	Name string
	Size int64
	// Stamp is the time of change in nanoseconds. Like Size, it is summed over the volumes of a split archive.
	Stamp int64

	kind kind
	// named is set for a file that the user named.
	named bool
	// doubtful is set for a file that is skipped because its start, which would tell if it holds games, cannot be read.
	doubtful     bool
	laterVolumes int
	// path is the file's own name in fsys.
	fsys fs.FS
	path string
	err  *Error
}

// IsSkipped reports whether the source is neither a record nor an archive.
func (s Source) IsSkipped() bool {
	return (s.kind == kindOther || s.kind == kindVolume) && s.err == nil
}

// IsSGF reports whether the source is named like a file of SGF.
func (s Source) IsSGF() bool { return s.kind == kindRecord && formatOf(s.Name) == formats.SGF }

// SkippedByFormat is IsSkipped as the release answered it whose runs have that format version.
func (s Source) SkippedByFormat(version int) bool {
	read := earlierNames[version]
	return s.IsSkipped() || read != nil && s.kind != kindOther && !s.named && !read.MatchString(s.Name)
}

// Entries yields what the source holds, in archive order, the same every time.
// Damage to an archive is its last entry, named after the archive.
func (s Source) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		switch {
		case s.err != nil:
			yield(failure(s.Name, s.Size, s.err))
		case s.kind == kindVolume:
		case s.kind == kindOther || s.kind == kindRecord:
			yield(s.looseEntry())
		default:
			s.archiveEntries(yield)
		}
	}
}

// looseEntry reads to the file's end, even if it has changed since it was listed.
func (s Source) looseEntry() Entry {
	e := Entry{Name: s.Name, Skipped: s.kind == kindOther, Size: s.Size, Offset: s.Size}
	e.MayHoldGames = e.Skipped && (s.doubtful || mayHoldGames(s.Name))
	e.Format = formats.SGF
	if s.kind == kindRecord {
		e.Format = formatOf(s.Name)
	}
	e.content = func() (io.ReadCloser, error) { return s.fsys.Open(s.path) }
	return e
}

func (s Source) archiveEntries(yield func(Entry) bool) {
	data, files, err := s.Contents()
	if err != nil {
		yield(failure(s.Name, s.Size, damaged(err)))
		return
	}
	defer files.Close()
	a := archive{name: s.Name, data: data, depth: 1, yield: yield}
	format := a.sniff()
	if format == nil && s.kind == kindUnknown {
		yield(s.looseEntry())
		return
	}
	a.read(format)
}
