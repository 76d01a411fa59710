package archive

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

var (
	errLink = errorf(ReasonLink,
		"it is a link or another special file, and those are not followed inside an archive")
	errSplit = errorf(ReasonUnsupported,
		"it is one volume of a split archive, and only those of 7z are read; unpack the archive first")
	errTooDeep = errorf(ReasonNested,
		"archives are nested more than %d deep; unpack the outer ones first", MaxArchiveDepth)
	errInnerTooLarge = errorf(ReasonNested,
		"an archive inside an archive may have %d MiB; unpack the outer one first", MaxRecordSize>>20)
)

// archive yields the entries of one archive, of any format.
type archive struct {
	name string
	data *io.SectionReader
	// depth is 1 for an archive that is inside no other.
	depth int
	yield func(Entry) bool
	// stopped is set once yield has returned false.
	stopped bool
	// texts waits for the first record. Without any, the texts may be the games, as some collections have them.
	texts      []Entry
	hasRecords bool
}

// mostTexts is how many texts may wait for a record.
const mostTexts = 10_000

// format reads an archive's members, and returns any damage to the archive as a whole.
type format func(*archive) error

// head is the first bytes of the file, or fewer. A failure shows again when the file is read.
func (a *archive) head(size int) []byte {
	head := make([]byte, size)
	n, _ := a.data.ReadAt(head, 0)
	return head[:n]
}

// sniff goes by content, since a browser may unpack a .tar.gz and keep its name.
// It returns nil for what is no archive.
func (a *archive) sniff() format {
	head := a.head(8)
	startsWith := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	fromStart := func() io.Reader { return io.NewSectionReader(a.data, 0, a.data.Size()) }
	switch {
	case startsTar(fromStart()):
		return (*archive).readTar
	case startsWith("PK"):
		return (*archive).readZip
	case startsWith("7z\xBC\xAF\x27\x1C"):
		return (*archive).readSevenZip
	case startsWith("Rar!"):
		return func(*archive) error { return errorf(ReasonUnsupported, "rar is not read; unpack it first") }
	}
	unpack := unpackerFor(head)
	if unpack != nil && (kindOf(a.name) == kindArchive || startsPackedTar(fromStart(), unpack)) {
		return func(a *archive) error { return a.readPackedTar(unpack) }
	}
	return nil
}

// readUnmarked goes by the name of a file that does not start like an archive: a zip may
// start with a program that unpacks it, and a tar may have no members.
func (a *archive) readUnmarked() error {
	switch {
	case hasAnySuffix(a.name, ".zip"):
		return a.readZip()
	case hasAnySuffix(a.name, ".tar"):
		return a.readTar()
	}
	return errors.New("the file is not the archive that its name says")
}

// read yields the members, and then any damage. members is what sniff returned.
func (a *archive) read(members format) {
	if members == nil {
		members = (*archive).readUnmarked
	}
	err := members(a)
	a.emitTexts()
	if err != nil && volumePattern.MatchString(a.name) && !hasAnySuffix(a.name, firstVolume) {
		err = errSplit
	}
	if err != nil {
		a.emit(failure(a.name, a.data.Size(), damaged(err)))
	}
}

// emit yields an entry unless the caller has stopped, and reports whether to go on.
func (a *archive) emit(e Entry) bool {
	if !a.stopped {
		a.stopped = !a.yield(e)
	}
	return !a.stopped
}

// member yields a file of the archive, whose Name is still its path there, and reports
// whether to go on.
func (a *archive) member(e Entry) bool {
	e.Name, e.Offset = memberName(a.name, e.Name), min(e.Offset, a.data.Size())
	switch kind := kindOf(e.Name); {
	case kind == kindOther:
		return a.skip(e, mayHoldGames(e.Name) || storedGames.MatchString(e.Name))
	case kind != kindRecord:
		return a.nested(e)
	case needsPeek(e.Name):
		return a.peeked(e)
	}
	return a.record(e)
}

func (a *archive) record(e Entry) bool {
	a.foundRecords()
	e.Format = cmp.Or(formatOf(e.Name), formats.SGF)
	return a.emit(e)
}

func (a *archive) foundRecords() {
	a.hasRecords = true
	a.emitTexts()
}

func (a *archive) skip(e Entry, mayHoldGames bool) bool {
	e.Skipped, e.MayHoldGames = true, mayHoldGames
	if a.hasRecords || !isText(e.Name) {
		return a.emit(e)
	}
	a.texts = append(a.texts, e)
	if len(a.texts) == mostTexts {
		a.emitTexts()
	}
	return !a.stopped
}

func (a *archive) emitTexts() {
	for _, text := range a.texts {
		text.MayHoldGames = !a.hasRecords
		a.emit(text)
	}
	a.texts = nil
}

// nested reads an archive inside a, from memory.
func (a *archive) nested(e Entry) bool {
	a.foundRecords()
	switch {
	case e.err != nil:
	case a.depth == MaxArchiveDepth:
		e.err = errTooDeep
	case e.Size > MaxRecordSize:
		e.err = errInnerTooLarge
	}
	data, rest, err := e.readStored(MaxRecordSize)
	if rest != nil {
		rest.Close()
		err = errInnerTooLarge
	}
	if err != nil {
		return a.emit(failure(e.Name, e.Offset, err))
	}
	section := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	inner := archive{name: e.Name, data: section, depth: a.depth + 1}
	inner.yield = func(found Entry) bool {
		found.Offset = e.Offset
		return a.emit(found)
	}
	members := inner.sniff()
	if members == nil && kindOf(e.Name) == kindUnknown {
		e.content = func() (io.ReadCloser, error) { return io.NopCloser(section), nil }
		return a.record(e)
	}
	inner.read(members)
	return !a.stopped
}
