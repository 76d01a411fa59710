package archive

import (
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"

	"github.com/bodgit/sevenzip"
)

// maxSolidSkip limits how much of members above MaxRecordSize is unpacked just to reach
// a record behind them in the same solid block.
const maxSolidSkip = 256 << 20 // Limit: Oversized files before a record, in one solid block of 7z

var (
	errBehindLarge = errorf(ReasonTooLarge,
		"it is packed behind more than %d MiB of oversized files; unpack the archive first", maxSolidSkip>>20)
	errSevenZip = errorf(ReasonDamaged, "the 7z data is cut short or damaged, so fetch it again; "+
		"or it needs a dictionary above %d MiB", maxDictionary>>20)
	errMethod = errorf(ReasonUnsupported,
		"it is packed by a method of 7z that is not read, such as Deflate64; unpack the archive first")
)

// solidBlock is a run of members that can only be unpacked in order.
type solidBlock struct {
	id int
	// oversized is what is still unread of its members above MaxRecordSize.
	oversized int64
	// err is the first failure to unpack, which would otherwise cost a pass for each later member.
	err error
}

func (a *archive) readSevenZip() error {
	index, err := guarded(func() (*sevenzip.Reader, error) { return sevenzip.NewReader(a.data, a.data.Size()) })
	if err != nil {
		return err
	}
	var block solidBlock
	for i, file := range index.File {
		if file.FileInfo().IsDir() {
			continue
		}
		entry := Entry{
			Name:    strings.ReplaceAll(file.Name, `\`, "/"),
			Size:    declaredSize(file.UncompressedSize),
			Offset:  int64(float64(a.data.Size()) * float64(i+1) / float64(len(index.File))),
			content: func() (io.ReadCloser, error) { return block.open(file) },
		}
		if entry.Size > 0 && file.Stream != block.id {
			block = solidBlock{id: file.Stream}
		}
		switch {
		case file.Mode()&fs.ModeSymlink != 0:
			entry.err = errLink
		case entry.Size > 0 && block.oversized > maxSolidSkip:
			entry.err = errBehindLarge
		case entry.Size > MaxRecordSize:
			block.oversized += entry.Size
		}
		if !a.member(entry) {
			break
		}
	}
	return nil
}

func (b *solidBlock) open(file *sevenzip.File) (io.ReadCloser, error) {
	if file.UncompressedSize == 0 {
		return io.NopCloser(strings.NewReader("")), nil
	}
	m := &solidMember{block: b, file: file}
	if b.err == nil {
		m.ReadCloser, b.err = guarded(file.Open)
	}
	return m, b.err
}

// solidMember tests a member's size and checksum, which the library leaves to its caller.
type solidMember struct {
	io.ReadCloser
	block    *solidBlock
	file     *sevenzip.File
	size     uint64
	checksum uint32
}

func (m *solidMember) Read(p []byte) (n int, err error) {
	ended := false
	n, m.block.err = guarded(func() (int, error) {
		n, err := m.ReadCloser.Read(p)
		if errors.Is(err, io.EOF) && m.size+uint64(n) == m.file.UncompressedSize {
			ended, err = true, nil
		}
		return n, err
	})
	m.size, m.checksum = m.size+uint64(n), crc32.Update(m.checksum, crc32.IEEETable, p[:n])
	if m.file.UncompressedSize > MaxRecordSize {
		m.block.oversized -= int64(n)
	}
	switch {
	case !ended:
		return n, m.block.err
	case m.file.CRC32 != 0 && m.checksum != m.file.CRC32:
		return n, errors.New("a checksum is wrong")
	}
	return n, io.EOF
}

// guarded runs the 7z library, whose decoders may panic on damaged data. It words their
// errors alike, since which one a member gets depends on the members read before it.
func guarded[T any](read func() (T, error)) (result T, err error) {
	defer func() {
		panicked := recover() != nil
		_, explained := errors.AsType[*Error](err)
		_, fromDisk := errors.AsType[*fs.PathError](err)
		failed, fromLibrary := errors.AsType[*sevenzip.ReadError](err)
		switch {
		case fromLibrary && failed.Encrypted:
			err = errEncrypted
		case err != nil && strings.Contains(err.Error(), "unsupported compression algorithm"): // It is not exported.
			err = errMethod
		case panicked, err != nil && !explained && !fromDisk:
			err = errSevenZip
		}
	}()
	return read()
}
