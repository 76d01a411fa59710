package archive

import (
	"bufio"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// gzipStream is a gzip.Reader that allows zeros after a member. The library calls those a
// bad header, but a tar that writes to a pipe may pad a sound archive with them.
type gzipStream struct {
	packed *bufio.Reader
	member gzip.Reader
	err    error
}

// gzipStreams saves a folder of small .sgf.gz files from allocating a window for each.
var gzipStreams = sync.Pool{New: func() any { return &gzipStream{packed: bufio.NewReaderSize(nil, 64<<10)} }}

func newGzipStream(r io.Reader) *gzipStream {
	s := gzipStreams.Get().(*gzipStream)
	s.packed.Reset(r)
	s.err = s.nextMember()
	return s
}

func (s *gzipStream) Close() error {
	s.packed.Reset(nil)
	gzipStreams.Put(s)
	return nil
}

func (s *gzipStream) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.member.Read(p)
		if errors.Is(s.err, io.EOF) {
			s.err = s.nextMember()
		}
	}
	return n, s.err
}

// nextMember returns io.EOF if there is none.
func (s *gzipStream) nextMember() error {
	more, err := skipPadding(s.packed)
	if err != nil {
		return err
	}
	if !more {
		return io.EOF
	}
	err = s.member.Reset(s.packed)
	s.member.Multistream(false)
	return err
}

// skipPadding skips zeros, and reports whether anything follows them.
func skipPadding(r *bufio.Reader) (more bool, err error) {
	for {
		c, err := r.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		case c != 0:
			return true, r.UnreadByte()
		}
	}
}
