package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

// A name such as x.json does not tell games from notes, so the start of the file decides.

// finding is what the start of such a file shows.
type finding int

const (
	foundGames finding = iota
	foundNoGames
	// foundNothing is for a file that could not be read far enough to tell.
	foundNothing
)

// mostPeeked limits the packed bytes that are read for a file's start. A block of bzip2 needs up to 1 MiB.
const mostPeeked = 4 << 20

// needsPeek reports a record whose name leaves open whether it holds games.
func needsPeek(name string) bool {
	format := formatOf(name)
	return format != nil && format.Recognizes != nil
}

// peek reads the start of a file for which needsPeek is true. It returns the bytes that it took from content.
func peek(name string, content io.Reader) (found finding, taken []byte) {
	var copied bytes.Buffer
	stored := bufio.NewReader(io.TeeReader(io.LimitReader(content, mostPeeked), &copied))
	head, err := readHead(stored)
	switch {
	case formatOf(name).Recognizes(head):
		found = foundGames
	case err == nil:
		found = foundNoGames
	default:
		found = foundNothing
	}
	return found, copied.Bytes()
}

func readHead(stored *bufio.Reader) ([]byte, error) {
	const longestMagic = 6
	magic, err := stored.Peek(longestMagic)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var plain io.Reader = stored
	if unpack := unpackerFor(magic); unpack != nil {
		unpacked, err := unpack(stored)
		if err != nil {
			return nil, err
		}
		defer unpacked.Close()
		plain = unpacked
	}
	return io.ReadAll(io.LimitReader(plain, formats.HeadSize))
}

// peek decides about a file on disk. One that the user named is never skipped.
func (s *Source) peek() {
	found := foundNothing
	if file, err := s.fsys.Open(s.path); err == nil {
		found, _ = peek(s.Name, file)
		file.Close()
	}
	switch {
	case found == foundGames:
	case s.named:
		s.kind = kindUnknown
	default:
		s.kind, s.doubtful = kindOther, found == foundNothing
	}
}

// peeked is member for a file that needs a peek. A tar can be read only once, so the entry gets the bytes back.
func (a *archive) peeked(e Entry) bool {
	if e.err != nil {
		return a.skip(e, e.err != errLink)
	}
	content, err := e.content()
	if err != nil {
		return a.skip(e, true)
	}
	defer content.Close()
	found, taken := peek(e.Name, content)
	if found != foundGames {
		return a.skip(e, found == foundNothing)
	}
	whole := io.NopCloser(io.MultiReader(bytes.NewReader(taken), content))
	e.content = func() (io.ReadCloser, error) { return whole, nil }
	return a.record(e)
}
