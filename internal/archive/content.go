package archive

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

var errTooLarge = errorf(ReasonTooLarge,
	"it unpacks to more than %d MiB; give it the extension of its compression, such as .sgf.gz", MaxRecordSize>>20)

// IsSmall reports, without opening it, a failure or a record whose name and size promise at most SmallRecord bytes.
func (e Entry) IsSmall() bool {
	return e.err != nil || e.Size <= SmallRecord && formats.Of(e.Name) != nil
}

// Read returns the record's bytes, unpacked, which the caller owns, or an *Error. Call it or Open at most
// once, before the iteration goes on. Leaving it out does not change the entries that follow.
//
// Only a compressed record that ends early gives both: the bytes before the cut, and the error.
func (e Entry) Read() ([]byte, error) {
	if e.err == nil && e.Size > MaxRecordSize {
		return nil, errTooLarge
	}
	data, large, err := e.open(MaxRecordSize)
	if large != nil {
		large.Close()
		return nil, errTooLarge
	}
	return data, err
}

// Open is Read for a record of any size. One of more than SmallRecord bytes comes as a stream in place
// of data. The stream fails with an *Error, and the caller must close it before the iteration goes on.
func (e Entry) Open() (data []byte, large *Stream, err error) { return e.open(SmallRecord) }

func (e Entry) open(limit int64) (data []byte, large *Stream, err error) {
	data, rest, failure := e.readStored(limit)
	if failure != nil {
		return nil, nil, failure
	}
	unpack := unpackerFor(data)
	if unpack == nil && rest == nil {
		return data, nil, nil
	}
	s := &Stream{stored: io.LimitedReader{R: bytes.NewReader(data), N: math.MaxInt64}, size: e.Size}
	if rest != nil {
		s.stored.R, s.closers = io.MultiReader(s.stored.R, rest), closers{rest}
	}
	s.plain = &s.stored
	if unpack == nil {
		return nil, s, nil
	}
	return s.unpacked(unpack, limit)
}

// readStored gives the entry's bytes as the folder or archive holds them. Past the limit, the rest is left open.
func (e Entry) readStored(limit int64) (data []byte, rest io.ReadCloser, failure *Error) {
	switch {
	case e.err != nil:
		return nil, nil, e.err
	case e.Skipped || e.content == nil:
		return nil, nil, errorf(ReasonUnreadable, "it is not a record file")
	}
	content, err := e.content()
	if err != nil {
		return nil, nil, damaged(err)
	}
	data, err = readPast(content, e.Size, limit)
	if err == nil && int64(len(data)) > limit {
		return data, content, nil
	}
	content.Close()
	if err != nil {
		return nil, nil, damaged(err)
	}
	return data, nil, nil
}

// readPast reads to the end of r, which is where checksums are tested, or else one byte past the limit.
func readPast(r io.Reader, expected, limit int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), limit+1)+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(r, limit+1))
	return data.Bytes(), err
}

// Stream is the bytes of a large record.
type Stream struct {
	plain io.Reader
	// stored counts down from math.MaxInt64 as the folder or archive is read.
	stored io.LimitedReader
	size   int64
	closers
}

// Share is about how much of the record has been read, from 0 to 1.
func (s *Stream) Share() float64 {
	return min(float64(math.MaxInt64-s.stored.N)/float64(max(s.size, 1)), 1)
}

// unpacked is Entry.open for a stream that is compressed.
func (s *Stream) unpacked(unpack unpacker, limit int64) (data []byte, large *Stream, err error) {
	plain, err := unpack(s.plain)
	if err == nil {
		s.closers = append(s.closers, plain)
		data, err = readPast(plain, 0, limit)
	}
	if err == nil && int64(len(data)) > limit {
		s.plain = io.MultiReader(bytes.NewReader(data), plain)
		return nil, s, nil
	}
	s.Close()
	switch {
	case err == nil:
		return data, nil, nil
	case leavesSoundData(err):
		return data, nil, damaged(err)
	}
	return nil, nil, damaged(err)
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.plain.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, damaged(err)
	}
	return n, err
}

// closers were only read from, so closing them has nothing to report.
type closers []io.Closer

func (c closers) Close() error {
	for _, closer := range c {
		closer.Close()
	}
	return nil
}
