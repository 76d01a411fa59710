package corpus

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"strings"

	"github.com/bodgit/sevenzip"
)

// maxSolidSkip limits the oversized members that are unpacked just to reach a record
// behind them in the same solid block.
const maxSolidSkip = 256 << 20

var (
	errBehindLarge = errorf(ReasonTooLarge,
		"it is packed behind more than %d MiB of oversized files; unpack the archive first", maxSolidSkip>>20)
	errSevenZip = errorf(ReasonDamaged, "the 7z data is cut short or damaged, so fetch it again; "+
		"or it needs an unknown method or a dictionary above %d MiB", maxDictionary>>20)
)

// solidBlock is a run of members that can only be unpacked in order.
type solidBlock struct {
	id        int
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
			content: func(size int64) ([]byte, error) { return block.read(file, size) },
		}
		if entry.Size > 0 && file.Stream != block.id {
			block = solidBlock{id: file.Stream}
		}
		switch {
		case file.Mode()&fs.ModeSymlink != 0:
			entry.err = errLink
		case entry.Size > MaxRecordSize:
			block.oversized += entry.Size
		case entry.Size > 0 && block.oversized > maxSolidSkip:
			entry.err = errBehindLarge
		}
		if !a.member(entry) {
			break
		}
	}
	return nil
}

// read unpacks a member and tests its checksum, which the library leaves to its caller.
func (b *solidBlock) read(file *sevenzip.File, size int64) (data []byte, err error) {
	if size == 0 {
		return nil, nil
	}
	if b.err == nil {
		data, b.err = guarded(func() ([]byte, error) {
			r, err := file.Open()
			if err != nil {
				return nil, err
			}
			defer r.Close()
			return readExactly(r, size)
		})
	}
	if b.err == nil && file.CRC32 != 0 && crc32.ChecksumIEEE(data) != file.CRC32 {
		return nil, errors.New("a checksum is wrong")
	}
	return data, b.err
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
		case panicked, err != nil && !explained && !fromDisk:
			err = errSevenZip
		}
	}()
	return read()
}
