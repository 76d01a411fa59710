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

// Decode goes by a byte order mark, or else takes UTF-8 if the text is valid. Other text is in the
// encoding of that label or, if the label is empty, in the one that the detector guesses.
func Decode(data []byte, label string) File {
	f := File{encoding: UTF8.Name}
	if marked := MarkedCharset(data); marked != nil {
		data, f.encoding = marked.Decode(data), marked.Name
	} else if named := CharsetNamed(label); named != nil && named.HidesSyntax && bytes.ContainsAny(data, "\x00\x1B") {
		data, f.encoding = named.Decode(data), named.Name
	} else if rest, hasMark := bytes.CutPrefix(data, []byte("\uFEFF")); hasMark {
		data = UTF8.Decode(rest)
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if utf8.Valid(data) {
		f.text = string(data)
		return f
	}
	legacy := CharsetNamed(label)
	if legacy == nil || legacy.HidesSyntax {
		legacy, f.guessed = cmp.Or(GuessCharset(legacyLines(data)), UTF8), true
	}
	// Some programs write a header in UTF-8 and comments in the legacy encoding, so each line is taken alone.
	var text strings.Builder
	for line := range bytes.Lines(data) {
		if !IsASCII(line) && (!utf8.Valid(line) || !legacy.IsLeftBehind(line)) {
			line = legacy.Decode(line)
		}
		text.Write(line)
	}
	f.text, f.encoding = text.String(), legacy.Name
	return f
}

// legacyLines keeps the first lines that are not UTF-8. A detector would take the moves for Western words.
func legacyLines(data []byte) (kept []byte) {
	const enough = 4096
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			kept = append(kept, line[:min(len(line), enough-len(kept))]...)
		}
	}
	return kept
}

// Draft starts the game of f. The lines come without blanks at their ends, and each sets the draft's Line.
func (f File) Draft() (*Draft, iter.Seq[string]) {
	d := &Draft{Line: f.linesBefore + 1, Encoding: f.encoding}
	if f.guessed {
		d.Warnings.Add("encoding_guessed", "read the text as %s", f.encoding)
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
