package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
)

// startsTar reports whether r starts with a tar header. Old archives have no magic number.
func startsTar(r io.Reader) bool {
	_, err := tar.NewReader(r).Next()
	return err == nil || errors.Is(err, tar.ErrInsecurePath)
}

func (a *archive) readTar() error { return a.readTars(a.data) }

func startsPackedTar(packed io.Reader, unpack unpacker) bool {
	stream, err := unpack(packed)
	if err != nil {
		return false
	}
	defer stream.Close()
	return startsTar(stream)
}

func (a *archive) readPackedTar(unpack unpacker) error {
	stream, err := unpack(a.data)
	if err != nil {
		return err
	}
	defer stream.Close()
	return a.readTars(stream)
}

// readTars reads to the very end of r: a checksum stands there, and another archive
// may be joined on after an end marker.
func (a *archive) readTars(r io.Reader) error {
	stream := bufio.NewReaderSize(r, 64<<10)
	for {
		err := a.readTarMembers(tar.NewReader(endless{stream}))
		if err != nil || a.stopped {
			return err
		}
		more, err := skipPadding(stream)
		if !more {
			return err
		}
	}
}

// endless makes an error of the end of its data. Without it, archive/tar takes a cut
// between two members for the archive's end marker.
type endless struct{ io.Reader }

func (e endless) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// readTarMembers reads up to an end marker or an error.
func (a *archive) readTarMembers(members *tar.Reader) error {
	content := func() (io.ReadCloser, error) { return io.NopCloser(members), nil }
	for !a.stopped {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		offset, _ := a.data.Seek(0, io.SeekCurrent) // It only returns a field.
		entry := Entry{Name: header.Name, Size: header.Size, Offset: offset, content: content}
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
			continue
		case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
		default:
			entry.err = errLink
		}
		a.member(entry)
	}
	return nil
}
