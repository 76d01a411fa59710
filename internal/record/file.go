package record

import (
	"bytes"
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/game"
)

// File is the text of a file in a format that goes by lines, or one game's part of it.
type File struct {
	// text is valid UTF-8, and its lines end in "\n".
	text        string
	linesBefore int
	encoding    string
	guessed     bool
}

// Decode takes the label of the encoding that the user named, and the charsets of [Decoder.Choose].
func Decode(data []byte, label string, declared, usual *Charset) File {
	decoder := NewDecoder(label)
	c, guessed := decoder.Open(data, nil)
	if c != nil {
		data = c.Decode(data)
	}
	text := lineEnds.Replace(strings.TrimPrefix(string(data), "\uFEFF"))
	if utf8.ValidString(text) {
		return File{text: text, encoding: cmp.Or(c, UTF8).Name, guessed: guessed}
	}
	c, guessed = decoder.Choose(data, data, declared, usual)
	// Some programs write a header in UTF-8 and comments in the legacy encoding, so each line is taken alone.
	var decoded []byte
	for line := range bytes.Lines([]byte(text)) {
		own, _ := decoder.Choose(line, data, c, nil)
		decoded = append(decoded, own.Decode(line)...)
	}
	return File{text: string(decoded), encoding: c.Name, guessed: guessed}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Draft starts the game of f. The lines come without blanks at their ends, and each sets the draft's Line.
func (f File) Draft() (*Draft, iter.Seq[string]) {
	d := &Draft{Line: f.linesBefore + 1, Encoding: f.encoding}
	if f.guessed {
		d.Warnings.Add(WarnEncodingGuessed, "read the text as %s", f.encoding)
	}
	return d, func(yield func(string) bool) {
		number := f.linesBefore
		for line := range strings.Lines(f.text) {
			number++
			d.Line = number
			if !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// Games cuts the file wherever the first line of a game stands, and reads each part. Text before the first
// is ignored. A file with no game yields an error that names what it lacks.
func (f File) Games(firstLine string, read func(File) (*game.Game, error)) iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		before, rest, found := strings.Cut(f.text, firstLine)
		if !found {
			yield(nil, f.NoGame(firstLine))
		}
		for part := f; found; {
			part.linesBefore += strings.Count(before, "\n")
			before, rest, found = strings.Cut(rest, firstLine)
			part.text = before
			if !yield(read(part)) {
				return
			}
		}
	}
}

// NoGame refuses a file that is not in the format that its name says, and names what it lacks.
func (f File) NoGame(lacking string) error {
	d := Draft{Line: 1}
	if text := strings.TrimSpace(f.text); text != "" {
		return d.Errorf(ReasonNotSGF, "no game: found no %s in a file that starts with %v",
			lacking, Excerpt(text))
	}
	return d.Errorf(ReasonNotSGF, "the file is empty")
}
