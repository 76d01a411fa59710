package input

import (
	"iter"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// A piece of a large file ends at whichever limit comes first. They decide piece numbers, so a stored
// plan depends on them.
const (
	pieceItems = 1000
	pieceBytes = 4 << 20
)

// Place is a file on disk to start from, so that those before it need not be opened.
type Place struct {
	// Source counts the records, archives and stored runs before it. The others count what those hold.
	Source, SourceFirstFile, SourceFirstPiece int64
}

// File is an entry of the inputs and its place among them. A large record file comes as several, each a
// piece with some of its games. Any other record file is one piece.
type File struct {
	archive.Entry
	Place
	// Input is the path, as it was given, that leads to it.
	Input string
	// Number counts the file numbers that the record files before it took, and Piece the pieces before it.
	Number, Piece int64
	// NoRecord marks a skipped File that stands for a whole archive or input in which there was no record.
	NoRecord bool
	// Continues is set for a piece that is not its file's first.
	Continues bool
	// Bytes is its share of the inputs on disk.
	Bytes int64

	options sgfio.Options
	// content is nil until the file is read.
	content *content
	// stored is set for a piece of a stored run.
	stored *Piece
}

// content is a small file's bytes, or the games of a piece. A file that ends early has both data and an error.
type content struct {
	data  []byte
	err   error
	items []Item
	// itemBytes is about what the items take in memory, and also as SGF.
	itemBytes int64
}

// Files yields every entry from a place on. It is for callers that read on one goroutine and parse on others.
// It leaves a small file unread, but parses a large one, whose number of games decides the numbers after it.
func (in Inputs) Files(from Place) iter.Seq[File] {
	return func(yield func(File) bool) {
		f := File{Number: from.SourceFirstFile, Piece: from.SourceFirstPiece, options: in.Options}
		for input, path := range in.Paths {
			f.Input = path
			if shelf := in.Shelves[input]; shelf != nil {
				if f.Source >= from.Source && !f.unshelve(shelf, yield) {
					return
				}
				f.Source++
			} else if !f.walkAll(in.Sources(input, path), from, yield) {
				return
			}
		}
	}
}

// walkAll walks the sources of one input from a place on, and reports whether to go on.
func (f *File) walkAll(sources iter.Seq[archive.Source], from Place, yield func(File) bool) bool {
	noRecordIn := func(name string) File {
		return File{Entry: archive.Entry{Name: name, Skipped: true}, Piece: f.Piece, NoRecord: true}
	}
	first := f.Source
	for source := range sources {
		if before := f.Piece; f.Source >= from.Source {
			if !f.walk(source, yield) || !source.IsSkipped() && f.Piece == before && !yield(noRecordIn(source.Name)) {
				return false
			}
		}
		if !source.IsSkipped() {
			f.Source++
		}
	}
	return f.Source > first || f.Source < from.Source || yield(noRecordIn(f.Input))
}

// walk makes f each entry of a source in turn, and reports whether to go on.
func (f *File) walk(source archive.Source, yield func(File) bool) bool {
	f.SourceFirstFile, f.SourceFirstPiece = f.Number, f.Piece
	var offset int64
	for entry := range source.Entries() {
		f.Entry = entry
		f.Bytes, f.Continues, f.content = max(f.Offset-offset, 0), false, nil
		offset += f.Bytes
		if !f.Skipped && !f.IsSmall() {
			data, large, err := f.Open()
			if large != nil {
				if !f.cut(large, yield) {
					return false
				}
				continue
			}
			f.content = &content{data: data, err: err}
		}
		if !yield(*f) {
			return false
		}
		if !f.Skipped {
			f.Number, f.Piece = f.Number+1, f.Piece+1
		}
	}
	return true
}

// cut makes f each piece of a large file in turn, and reports whether to go on.
func (f *File) cut(large *archive.Stream, yield func(File) bool) bool {
	defer large.Close()
	var index, bytesBefore int64
	bytes := f.Bytes
	f.content = &content{}
	for g, err := range f.Format.Stream(f.options, large) {
		if len(f.content.items) == pieceItems || f.content.itemBytes >= pieceBytes {
			f.Bytes = int64(large.Share()*float64(bytes)) - bytesBefore
			if !yield(*f) {
				return false
			}
			bytesBefore += f.Bytes
			f.Piece, f.Continues, f.content = f.Piece+1, true, &content{}
		}
		f.content.add(f.item(index, g, err))
		index++
	}
	f.Bytes = bytes - bytesBefore
	goOn := yield(*f)
	f.Number, f.Piece = f.Number+1+(index-1)>>IndexBits, f.Piece+1
	return goOn
}

func (f *File) item(index int64, g *game.Game, err error) Item {
	return Item{ID: f.Number<<IndexBits + index, index: index, Input: f.Input, Source: f.Name, Game: g, Err: err}
}

func (c *content) add(item Item) {
	const perItem, perMove, perPlacement = 400, 6, 16
	c.items = append(c.items, item)
	c.itemBytes += perItem
	if g := item.Game; g != nil {
		c.itemBytes += int64(perMove*len(g.Moves) + perPlacement*len(g.Setup))
	}
}

// Work gives about the bytes of SGF in a record file or piece, and how many small files it stands for.
func (f File) Work() (bytes, files int64) {
	switch {
	case f.stored != nil:
		return f.stored.Bytes, f.stored.Items
	case f.content == nil:
		return min(max(f.Size, 0), archive.SmallRecord), 1
	case f.content.items == nil:
		return int64(len(f.content.data)), 1
	}
	return f.content.itemBytes, int64(len(f.content.items))
}

// Record is a File, read.
type Record struct {
	File
	// Data is nil for a piece of a large file.
	Data []byte
}

// Read must be called before the iteration that gave f goes on.
func (f File) Read() Record {
	if f.content == nil {
		f.content = &content{}
		f.content.data, f.content.err = f.Entry.Read()
	}
	return Record{f, f.content.data}
}

// Memory is about the bytes that the record holds.
func (r Record) Memory() int64 { return int64(cap(r.Data)) + r.content.itemBytes }

// Items yields each game tree, and then the file's own error if it has one.
func (r Record) Items() iter.Seq[Item] {
	if r.stored != nil {
		return r.storedItems
	}
	if r.content.items != nil {
		return slices.Values(r.content.items)
	}
	return func(yield func(Item) bool) {
		var index int64
		failure := r.content.err
		if failure == nil || len(r.Data) > 0 {
			for g, err := range r.Format.Games(r.options, r.Data) {
				if failure != nil && (Reason(err) == record.ReasonTruncated || Reason(err) == record.ReasonNotSGF) {
					continue // The file's error is the true cause of a game cut short.
				}
				if !yield(r.item(index, g, err)) {
					return
				}
				index++
			}
		}
		if failure != nil {
			yield(r.item(index, nil, failure))
		}
	}
}
