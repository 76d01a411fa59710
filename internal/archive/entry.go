// Package archive streams record files out of folders and archives, in a fixed order,
// without unpacking anything to disk.
//
// [Sources] lists the files on disk, [Source.Entries] lists the records in one of them, and
// [Entry.Open] gives a record's bytes. Nothing ends a walk: what cannot be read is an entry
// whose Open fails. Damaged archives are reported, not repaired.
package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/mikelolasagasti/xz"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

// Limits, far above real use.
const (
	MaxRecordSize   = 64 << 20 // Limit: A file that is read whole, and an archive inside an archive
	MaxArchiveDepth = 3        // Limit: Levels of archives inside archives, counting the outermost
)

// SmallRecord is the most bytes, unpacked, of a record file that Entry.Open gives whole.
const SmallRecord = 1 << 20

// The values of Error.Reason.
const (
	ReasonUnreadable  = "unreadable_file" // Reject: A file or folder cannot be opened, or is a broken link, a pipe or a device.
	ReasonTooLarge    = "file_too_large"
	ReasonDamaged     = "damaged_archive"     // Reject: An archive or a compressed file is truncated or corrupt.
	ReasonUnsupported = "unsupported_archive" // Reject: It is encrypted, split but not 7z, over a limit, or packed by rar, Deflate64 or xz's ARM64 filter.
	ReasonNested      = "nested_archive"      // Reject: An archive inside another archive exceeds a limit.
	ReasonLink        = "archive_link"        // Reject: A symbolic link inside an archive has the name of a record file or archive. It is not followed.
)

// Error says why an entry could not be read.
type Error struct {
	// Reason is one of the Reason constants.
	Reason string
	// Message is valid UTF-8 and does not repeat the entry's name.
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorf(reason, format string, args ...any) *Error {
	return &Error{reason, validText(fmt.Sprintf(format, args...))}
}

// damaged words an error from unpacking, unless it has a reason or comes from the file system.
func damaged(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return unreadable(err)
	}
	if needsTooMuchMemory(err) {
		return errorf(ReasonUnsupported, "its dictionary has more than %d MiB; unpack it first", maxDictionary>>20)
	}
	if errors.Is(err, xz.ErrOptions) || errors.Is(err, xz.ErrUnsupportedCheck) {
		return errorf(ReasonUnsupported, "it uses a filter or checksum of xz that is not read; unpack it first")
	}
	if endsEarly(err) {
		err = errors.New("the data ends early")
	}
	return errorf(ReasonDamaged, "the archive is cut short or damaged (%v); fetch it again", err)
}

func unreadable(err error) *Error {
	return errorf(ReasonUnreadable, "cannot read it: %v", withoutPath(err))
}

// withoutPath is the cause of a file system's error, for a message that names the file itself.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// Entry is a record file, a file to skip, or a failure to report.
type Entry struct {
	// Name is valid UTF-8 with forward slashes: the path as given, then the path
	// in its folder or archive.
	Name string
	// Skipped is set for a file that is no record, and is only counted.
	Skipped bool
	// MayHoldGames is set for a skipped file that looks like a record or an archive.
	MayHoldGames bool
	// Format reads the record. It is never nil for an entry that Read or Open can give bytes of.
	Format *formats.Format
	// Size is as the folder or archive declares it: still compressed for a .sgf.gz.
	Size int64
	// Offset is about how many bytes of the Source lie before the entry's end.
	Offset int64

	content func() (io.ReadCloser, error)
	err     *Error
}

func failure(name string, offset int64, err *Error) Entry {
	return Entry{Name: name, Offset: offset, err: err}
}

// CostsOneRecord reports whether damage with this message, at the start of an entry of this name, lost just one record.
// Otherwise it is to an archive, to a collection, or to all that follows in a solid block.
func CostsOneRecord(name, message string) bool {
	return kindOf(name) == kindRecord && !hasAnySuffix(withoutCompression(name), ".sgfs", ".jsonl") && message != errSevenZip.Message
}
