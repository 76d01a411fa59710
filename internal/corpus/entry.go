// Package corpus streams record files out of folders and archives, in a fixed order,
// without unpacking anything to disk.
//
// [Sources] lists the files on disk, [Source.Entries] lists the records in one of them, and
// [Entry.Read] gives a record's bytes. Nothing ends a walk: what cannot be read is an entry
// whose Read fails. Damaged archives are reported, not repaired.
package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Limits, far above real use.
const (
	// MaxRecordSize limits a record file, unpacked, and an archive inside an archive.
	MaxRecordSize = 64 << 20
	// MaxArchiveDepth limits archives inside archives, counting the outermost.
	MaxArchiveDepth = 3
)

// The values of Error.Reason.
const (
	ReasonUnreadable  = "unreadable_file"
	ReasonTooLarge    = "file_too_large"
	ReasonDamaged     = "damaged_archive"
	ReasonUnsupported = "unsupported_archive"
	ReasonNested      = "nested_archive"
	ReasonLink        = "archive_link"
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
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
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

var errTooLarge = errorf(ReasonTooLarge, "the file holds more than %d MiB; split it", MaxRecordSize>>20)

// Entry is a record file, a file to skip, or a failure to report.
type Entry struct {
	// Name is valid UTF-8 with forward slashes: the path as given, then the path
	// in its folder or archive.
	Name string
	// Skipped is set for a file that is no record, and is only counted.
	Skipped bool
	// Size is as the folder or archive declares it: still compressed for a .sgf.gz.
	Size int64
	// Offset is about how many bytes of the Source lie before the entry's end.
	Offset int64

	content content
	err     *Error
}

// content reads a file whose declared size is within the limit.
type content func(size int64) ([]byte, error)

func failure(name string, offset int64, err *Error) Entry {
	return Entry{Name: name, Offset: offset, err: err}
}

// Read returns the record's bytes, which the caller owns, or an *Error. Call it at most once,
// before the iteration goes on. Leaving it out does not change the entries that follow.
//
// Only a compressed record that ends early gives both: the bytes before the cut, and the error.
func (e Entry) Read() ([]byte, error) {
	data, err := e.readStored()
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		return gunzip(data)
	}
	return data, nil
}

// readStored gives the entry's bytes as the folder or archive holds them.
func (e Entry) readStored() ([]byte, *Error) {
	switch {
	case e.err != nil:
		return nil, e.err
	case e.Skipped || e.content == nil:
		return nil, errorf(ReasonUnreadable, "it is not a record file")
	case e.Size > MaxRecordSize || e.Size < 0:
		return nil, errTooLarge
	}
	data, err := e.content(e.Size)
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// readExactly reads size bytes and then the end of r, which is where checksums are tested.
func readExactly(r io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size+1)
	for n := 0; n < len(data); {
		read, err := r.Read(data[n:])
		n += read
		switch {
		case errors.Is(err, io.EOF) && int64(n) == size:
			return data[:n], nil
		case err != nil && int64(n) <= size:
			return nil, err
		}
	}
	return nil, errors.New("a file is longer than its declared size")
}
