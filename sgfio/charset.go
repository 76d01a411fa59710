package sgfio

import (
	"regexp"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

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
	declared := func(file []byte) *record.Charset { return record.CharsetNamed(string(findCA(file))) }
	r.decodedFrom, r.guessed = r.decoder.Open(r.data, declared)
	return r.decodedFrom
}

// parseInCharset parses the tree at start in the encoding that it turns out to have.
// Nearly all trees are ASCII or UTF-8, and are parsed once.
func (r *reader) parseInCharset(start int) textDecoder {
	r.parse(start, nil)
	if r.decodedFrom != nil {
		if r.guessed {
			r.tree.warnings.Add(record.WarnEncodingGuessed, "read the text as %s", r.decodedFrom.Name)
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
	chosen, guessed := r.decoder.Choose(text, r.data, declared, r.tree.usualCharset())
	decoder := textDecoder{chosen, r.reparse(start, chosen.Leads)}
	if guessed {
		r.tree.warnings.Add(record.WarnEncodingGuessed, "read the text as %s", chosen.Name)
	}
	if len(label) > 0 && chosen != declared {
		r.tree.warnings.Add(record.WarnEncodingOverridden, "CA is %v, but read the text as %s",
			record.Excerpt(label), chosen.Name)
	}
	return decoder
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
