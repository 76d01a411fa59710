package archive

import (
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
)

const (
	zipEncrypted  = 1 << 0 // a flag
	zipBzip2      = 12     // a method
	zipHeaderSize = 30     // before a member's name
)

var (
	errEncrypted = errorf(ReasonUnsupported, "it is encrypted; unpack the archive with its password first")
	errZipIndex  = errors.New("the index at its end is that of another zip file, so it is cut short or joined")
)

// readZip reads the members that the index lists. The index stands at the end, so a cut
// archive gives none.
func (a *archive) readZip() error {
	if a.isLastVolume() {
		return errSplit
	}
	index, err := zip.NewReader(a.data, a.data.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	if !a.isOwnIndex(index) {
		return errZipIndex
	}
	index.RegisterDecompressor(zipBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	var offset int64
	for _, file := range index.File {
		offset += declaredSize(file.CompressedSize64) + zipHeaderSize + int64(len(file.Name))
		entry := zipEntry(file, offset)
		if !strings.HasSuffix(entry.Name, "/") && !a.member(entry) {
			break
		}
	}
	return nil
}

// isLastVolume reports the .zip that follows a .z01. Its end record, if that has no comment, numbers it above 0.
func (a *archive) isLastVolume() bool {
	const signature = "PK\x05\x06"
	var end [22]byte
	n, _ := a.data.ReadAt(end[:], a.data.Size()-int64(len(end)))
	volume := binary.LittleEndian.Uint16(end[len(signature):])
	// The highest number only says that the true one stands in the record of Zip64.
	return n == len(end) && string(end[:len(signature)]) == signature && volume != 0 && volume != math.MaxUint16
}

// isOwnIndex reports whether the index lists the member that the file starts with, if any.
// The library takes the last index that it finds, and in a cut archive that can belong to
// a zip inside it. All other members would then be lost without an error.
func (a *archive) isOwnIndex(index *zip.Reader) bool {
	head := a.head(zipHeaderSize)
	if len(head) < zipHeaderSize || !strings.HasPrefix(string(head), "PK\x03\x04") {
		return true
	}
	nameSize, extraSize := binary.LittleEndian.Uint16(head[26:]), binary.LittleEndian.Uint16(head[28:])
	return slices.ContainsFunc(index.File, func(file *zip.File) bool {
		start, err := file.DataOffset()
		return err == nil && start == zipHeaderSize+int64(nameSize)+int64(extraSize)
	})
}

func zipEntry(file *zip.File, offset int64) Entry {
	entry := Entry{Name: zipName(file), Size: declaredSize(file.UncompressedSize64), Offset: offset}
	// Some Windows programs write backslashes. In a legacy encoding one may be half a character.
	if utf8.ValidString(entry.Name) {
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
	}
	switch {
	case file.Mode()&fs.ModeSymlink != 0:
		entry.err = errLink
	case file.Flags&zipEncrypted != 0:
		entry.err = errEncrypted
	}
	entry.content = func() (io.ReadCloser, error) {
		r, err := file.Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			return nil, errorf(ReasonUnsupported, "zip method %d is not read; unpack the archive first", file.Method)
		}
		return r, err
	}
	return entry
}

// zipName prefers Info-ZIP's Unicode Path field (APPNOTE.TXT, 4.6.9), which the library leaves unread.
// The field holds a checksum of the plain name, so that it lapses if another program renames the member.
func zipName(file *zip.File) string {
	const unicodePath, version = 0x7075, 1
	for extra := file.Extra; len(extra) >= 4; {
		id, end := binary.LittleEndian.Uint16(extra), 4+int(binary.LittleEndian.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		field := extra[4:end]
		if id == unicodePath && len(field) > 5 && field[0] == version && utf8.Valid(field[5:]) &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[5:])
		}
		extra = extra[end:]
	}
	return file.Name
}

// declaredSize caps a size that an archive claims, so that sums of sizes cannot overflow.
func declaredSize(size uint64) int64 { return int64(min(size, 1<<40)) }
