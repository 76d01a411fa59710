package record

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/gogs/chardet"
)

// Decoder chooses the encodings of one file's text, for every format. Its methods take as much of the file
// as is at hand, since the detector is asked only once and does better the more it sees.
type Decoder struct {
	// named is the user's choice, and guess the detector's. Either may be nil.
	named, guess *Charset
	asked        bool
	// hasMark says that the file starts with the byte order mark of UTF-8.
	hasMark bool
}

// NewDecoder takes the label of the encoding that the user named, which may be empty.
func NewDecoder(label string) Decoder {
	if label == "" {
		return Decoder{}
	}
	return Decoder{named: CharsetNamed(label)}
}

// Open gives the charset that all of the file must be decoded from before its syntax can be seen, or nil.
// declared finds the charset that the file names, and may be nil.
func (d *Decoder) Open(file []byte, declared func(file []byte) *Charset) (c *Charset, guessed bool) {
	d.hasMark = bytes.HasPrefix(file, []byte("\uFEFF"))
	if c = MarkedCharset(file); c != nil || !HasEncodingControls(file) {
		return c, false
	}
	if declared != nil {
		// Only in ISO-2022-JP can a true declaration be found before the file is decoded.
		if c = declared(file); c != nil && c.Name == "iso-2022-jp" {
			return c, false
		}
	}
	if c, guessed = d.undeclared(file, nil); c == nil || !c.HidesSyntax {
		return nil, false
	}
	return c, guessed
}

// Choose gives the charset of text, which is a part of file. declared is the one that the text names,
// and usual the one that its server writes. Either may be nil.
func (d *Decoder) Choose(text, file []byte, declared, usual *Charset) (c *Charset, guessed bool) {
	isUTF8 := utf8.Valid(text)
	if declared != nil && !declared.HidesSyntax {
		if isUTF8 && (d.hasMark || declared.isLeftBehind(text)) {
			return UTF8, false
		}
		return declared, false
	}
	if isUTF8 || d.hasMark {
		return UTF8, false
	}
	if c, guessed = d.undeclared(file, usual); c == nil || c.HidesSyntax {
		c = UTF8 // What is not UTF-8 then shows as damaged text.
	}
	return c, guessed
}

func (d *Decoder) undeclared(file []byte, usual *Charset) (c *Charset, guessed bool) {
	if c = cmp.Or(d.named, usual); c != nil {
		return c, false
	}
	if !d.asked {
		d.guess, d.asked = cmp.Or(unmarkedUTF16(file), guess(legacyText(file))), true
	}
	return d.guess, true
}

// HasEncodingControls reports a NUL or ESC. Records have no use for them, but UTF-16 and
// ISO-2022-JP do, and would otherwise pass for UTF-8.
func HasEncodingControls(text []byte) bool {
	return bytes.IndexByte(text, 0) >= 0 || bytes.IndexByte(text, 0x1B) >= 0
}

// unmarkedUTF16 goes by the first two characters, which are ASCII in nearly every record.
func unmarkedUTF16(file []byte) *Charset {
	switch {
	case len(file) < 4:
	case file[0] != 0 && file[1] == 0 && file[2] != 0 && file[3] == 0:
		return CharsetNamed("utf-16le")
	case file[0] == 0 && file[1] != 0 && file[2] == 0 && file[3] != 0:
		return CharsetNamed("utf-16be")
	}
	return nil
}

// legacyText keeps the first lines and values of a file that are not UTF-8. The rest is mostly
// moves, which a detector would take for words of a Western language.
func legacyText(file []byte) (kept []byte) {
	const enough = 4096
	for line := range bytes.Lines(file) {
		for value := range bytes.SplitAfterSeq(line, []byte("[")) {
			if !utf8.Valid(value) || HasEncodingControls(value) {
				kept = append(kept, value[:min(len(value), enough-len(kept))]...)
			}
		}
	}
	return kept
}

// guessable has the detector's names for the encodings that records are found in.
var guessable = []string{
	"ISO-2022-JP", "Shift_JIS", "GB18030", "EUC-KR", "Big5", "EUC-JP", "ISO-8859-1", "windows-1252",
}

// guess is nil if the detector has no answer. A record's text is often only two names. The detector does not weigh
// fewer than eleven characters, so it gets them repeated. Of its equal answers, the one that gives the shortest text wins.
func guess(text []byte) (best *Charset) {
	if hasOnlyAccents(text) {
		return CharsetNamed("latin1")
	}
	const leastBytes = 200
	answers, _ := chardet.NewTextDetector().DetectAll(bytes.Repeat(text, 1+leastBytes/len(text))) // It fails with none.
	confidence := 0
	for _, name := range guessable {
		i := slices.IndexFunc(answers, func(answer chardet.Result) bool { return answer.Charset == name })
		if i < 0 || answers[i].Confidence < confidence {
			continue
		}
		if c := CharsetNamed(name); answers[i].Confidence > confidence || len(c.Decode(text)) < len(best.Decode(text)) {
			best, confidence = c, answers[i].Confidence
		}
	}
	return best
}

// hasOnlyAccents reports text whose bytes beyond ASCII stand alone and are printable in Latin-1, as in a Western name.
func hasOnlyAccents(text []byte) bool {
	for i, c := range text {
		if c == 0x1B || c >= 0x80 && (c < 0xA0 || i > 0 && text[i-1] >= 0x80) {
			return false
		}
	}
	return true
}
