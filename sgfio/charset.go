package sgfio

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// undeclared is the charset of text that has no usable CA and is not UTF-8: the one that
// the caller named, or else the detector's guess, which is nil if it has none. The detector
// is asked once for the whole file, since the more text it sees the better it does.
func (r *reader) undeclared() *record.Charset {
	if r.fallback == nil && !r.guessed {
		r.fallback, r.guessed = record.GuessCharset(legacyText(r.data)), true
	}
	return r.fallback
}

// legacyText keeps the first values of a file that are not UTF-8. The rest is mostly
// moves, which a detector would take for words of a Western language.
func legacyText(file []byte) (kept []byte) {
	const enough = 4096
	for value := range bytes.SplitAfterSeq(file, []byte("[")) {
		if !utf8.Valid(value) || hasEncodingControls(value) {
			kept = append(kept, value[:min(len(value), enough-len(kept))]...)
		}
	}
	return kept
}

// hasEncodingControls reports a NUL or ESC. SGF has no use for them, but UTF-16 and
// ISO-2022-JP do, and would otherwise pass for UTF-8.
func hasEncodingControls(text []byte) bool {
	return bytes.IndexByte(text, 0) >= 0 || bytes.IndexByte(text, 0x1B) >= 0
}

var caPattern = regexp.MustCompile(`CA\s*\[\s*([\w.:-]+)\s*\]`)

// findCA finds the value of CA in text that cannot be parsed until its encoding is known.
func findCA(text []byte) []byte {
	if match := caPattern.FindSubmatch(text); match != nil {
		return match[1]
	}
	return nil
}

// findFileCharset is the encoding that the whole file must be decoded from, since it hides the syntax, or nil.
func (r *reader) findFileCharset() *record.Charset {
	c := record.MarkedCharset(r.data)
	if c == nil && hasEncodingControls(r.data) {
		// Only in ISO-2022-JP can a true CA be found before the file is decoded.
		c = record.CharsetNamed(string(findCA(r.data)))
		if c == nil || c.Name != "iso-2022-jp" {
			c = r.undeclared()
		}
	}
	if c != nil && c.HidesSyntax {
		r.decodedFrom = c
	}
	return r.decodedFrom
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// parseInCharset parses the tree at start in the encoding that it turns out to have.
// Nearly all trees are ASCII or UTF-8, and are parsed once.
func (r *reader) parseInCharset(start int) textDecoder {
	r.parse(start, nil)
	if r.decodedFrom != nil {
		if r.guessed {
			r.tree.warnings.Add("encoding_guessed", "read the text as %s", r.decodedFrom.Name)
		}
		return textDecoder{charset: record.UTF8}
	}
	text, label := r.data[start:r.tree.end], r.tree.header[propCA].text
	if !r.tree.isClean() {
		// A second byte taken for "]" can end the tree early.
		text = r.data[start:r.findGame(r.tree.end)]
	}
	isUTF8 := utf8.Valid(text)
	if len(label) == 0 && !isUTF8 {
		// A second byte taken for "\" can hide the CA in the value before it.
		label = findCA(text)
	}
	if isUTF8 && (len(label) == 0 || string(label) == "UTF-8" || record.IsASCII(text)) {
		return textDecoder{charset: record.UTF8}
	}
	declared := record.CharsetNamed(string(label))
	chosen, guessed := r.gameCharset(text, declared, isUTF8)
	decoder := textDecoder{chosen, r.reparse(start, chosen.Leads)}
	if guessed {
		r.tree.warnings.Add("encoding_guessed", "read the text as %s", chosen.Name)
	}
	if len(label) > 0 && chosen != declared {
		r.tree.warnings.Add("encoding_overridden", "CA is %v, but read the text as %s",
			record.Excerpt(label), chosen.Name)
	}
	return decoder
}

// gameCharset is the charset of one game's text. declared is what its CA names, or nil.
func (r *reader) gameCharset(text []byte, declared *record.Charset, isUTF8 bool) (c *record.Charset, guessed bool) {
	if declared != nil && !declared.HidesSyntax {
		if isUTF8 && (r.hasMark || declared.IsLeftBehind(text)) {
			return record.UTF8, false
		}
		return declared, false
	}
	// Fox writes UTF-8, of which its public archive has lost a few bytes. The caller's choice still comes first.
	isNamed := r.fallback != nil && !r.guessed
	if isUTF8 || r.hasMark || r.tree.writers.mayBeFox() && !isNamed {
		return record.UTF8, false
	}
	c = r.undeclared()
	if c == nil || c.HidesSyntax {
		c = record.UTF8 // What is not UTF-8 then shows as damaged text.
	}
	return c, r.guessed
}

// reparse parses the tree again by two-byte characters, and returns leads. It goes back to
// single bytes, and returns nil, if those gave sound syntax and characters break it or
// swallow a property: some programs escape a second byte, some cut a name after a first
// one, and the encoding may be the wrong one.
func (r *reader) reparse(start int, leads *[256]bool) *[256]bool {
	if leads == nil {
		return nil
	}
	byBytes := r.tree // Only its counts are read, since the next parse overwrites its lists.
	r.reread += r.tree.end - start
	r.parse(start, leads)
	hidNextGame := r.tree.end < byBytes.end && r.at(r.tree.end) == '('
	swallowed := byBytes.seen&^r.tree.seen != 0 || len(r.tree.moves) < len(byBytes.moves) ||
		r.tree.setupPoints < byBytes.setupPoints
	if !byBytes.isClean() || hidNextGame || r.tree.isClean() && !swallowed {
		return leads
	}
	r.reread += r.tree.end - start
	r.parse(start, nil)
	return nil
}
