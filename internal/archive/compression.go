package archive

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// unpacker starts to read a compressed stream.
type unpacker func(packed io.Reader) (io.ReadCloser, error)

var compressions = []struct {
	magic  string
	unpack unpacker
}{
	{"\x1F\x8B", func(r io.Reader) (io.ReadCloser, error) { return newGzipStream(r), nil }},
	{"BZh", func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(buffered(r))), nil }},
	{"\xFD7zXZ\x00", unpackXZ},
	{"\x28\xB5\x2F\xFD", unpackZstd},
}

// unpackerFor goes by a file's first bytes, and is nil if they are not compressed.
func unpackerFor(head []byte) unpacker {
	// zstd may start with a frame to skip, as pzstd does. Such frames have sixteen magic numbers.
	if len(head) >= 4 && binary.LittleEndian.Uint32(head)&^0xF == 0x184D2A50 {
		return unpackZstd
	}
	for _, c := range compressions {
		if bytes.HasPrefix(head, []byte(c.magic)) {
			return c.unpack
		}
	}
	return nil
}

func buffered(r io.Reader) io.Reader { return bufio.NewReaderSize(r, 64<<10) }

// unpackXZ uses another library than 7z does, since that one allocates any dictionary that a stream asks for.
func unpackXZ(packed io.Reader) (io.ReadCloser, error) {
	r, err := xz.NewReader(buffered(packed), maxDictionary)
	return io.NopCloser(r), err
}

func unpackZstd(packed io.Reader) (io.ReadCloser, error) {
	r, err := zstd.NewReader(buffered(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxDictionary))
	if err != nil {
		return nil, err
	}
	return r.IOReadCloser(), nil
}

func needsTooMuchMemory(err error) bool {
	return errors.Is(err, xz.ErrMemlimit) || errors.Is(err, zstd.ErrWindowSizeExceeded) ||
		errors.Is(err, zstd.ErrDecoderSizeExceeded)
}

func endsEarly(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, xz.ErrBuf)
}

// leavesSoundData reports an error that casts no doubt on the bytes before it: a cut, or junk after the end.
func leavesSoundData(err error) bool { return endsEarly(err) || errors.Is(err, gzip.ErrHeader) }
