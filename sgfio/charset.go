package sgfio

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// charset is an encoding, with what a parser must know about it.
type charset struct {
	name     string
	encoding encoding.Encoding
	// leads is as in scanner.
	leads *[256]bool
	// hidesSyntax is set if SGF's punctuation cannot be found before the file is decoded.
	hidesSyntax bool
}

var (
	utf8Charset = &charset{name: "utf-8", encoding: unicode.UTF8}
	markedUTF16 = &charset{"utf-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil, true}
	markedUTF32 = &charset{"utf-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM), nil, true}

	shiftJISLeads = byteSet(func(c int) bool { return c >= 0x81 && c <= 0x9F || c >= 0xE0 && c <= 0xFC })
	chineseLeads  = byteSet(func(c int) bool { return c >= 0x81 && c <= 0xFE })
)

func byteSet(has func(c int) bool) *[256]bool {
	var set [256]bool
	for c := range set {
		set[c] = has(c)
	}
	return &set
}

// extraLabels has the names that Windows and Python use and htmlindex lacks.
var extraLabels = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
	"euc_jp": "euc-jp", "euc_kr": "euc-kr", "latin-1": "latin1", "utf-8-sig": "utf-8",
}

// charsetNamed is the charset that a label names, or nil if there is none to use.
func charsetNamed(label string) *charset {
	label = strings.ToLower(label)
	named, err := htmlindex.Get(cmp.Or(extraLabels[label], label))
	// The index takes ASCII for Windows-1252, but that label says nothing about other bytes.
	if err != nil || named == encoding.Replacement || strings.Contains(label, "ascii") {
		return nil
	}
	name, _ := htmlindex.Name(named) // It names every encoding that it gives.
	switch name {
	case "utf-8":
		return utf8Charset
	case "shift_jis":
		return &charset{name: name, encoding: named, leads: shiftJISLeads}
	case "big5":
		return &charset{name: name, encoding: named, leads: chineseLeads}
	case "gbk", "gb18030":
		return &charset{name: name, encoding: simplifiedchinese.GB18030, leads: chineseLeads}
	case "utf-16le", "utf-16be", "iso-2022-jp":
		return &charset{name: name, encoding: named, hidesSyntax: true}
	}
	return &charset{name: name, encoding: named}
}

// decode gives valid UTF-8, with U+FFFD for what it cannot read.
func (c *charset) decode(raw []byte) []byte {
	decoded, _ := c.encoding.NewDecoder().Bytes(raw) // These decoders replace, and do not fail.
	return decoded
}

// undeclared is the charset of text that has no usable CA and is not UTF-8: the one that
// the caller named, or else the detector's guess, which is nil if it has none. The detector
// is asked once for the whole file, since the more text it sees the better it does.
func (r *reader) undeclared() *charset {
	if r.fallback == nil && !r.guessed {
		// The filter leaves Chinese, Japanese, Korean, Western European and Unicode encodings.
		// A detector is not reused, because its Reset keeps some state.
		detector := chardet.NewUniversalDetector(consts.CjkLangFilter)
		detector.MinimumThreshold = 0 // The text is known not to be UTF-8, so its weakest guess beats none.
		detector.Feed(legacyText(r.data))
		r.fallback, r.guessed = charsetNamed(detector.GetResult().Charset), true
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
func (r *reader) findFileCharset() *charset {
	var c *charset
	switch {
	case hasPrefix(r.data, "\xFF\xFE\x00\x00"), hasPrefix(r.data, "\x00\x00\xFE\xFF"):
		c = markedUTF32
	case hasPrefix(r.data, "\xFF\xFE"), hasPrefix(r.data, "\xFE\xFF"):
		c = markedUTF16
	case hasEncodingControls(r.data):
		// Only in ISO-2022-JP can a true CA be found before the file is decoded.
		c = charsetNamed(string(findCA(r.data)))
		if c == nil || c.name != "iso-2022-jp" {
			c = r.undeclared()
		}
	}
	if c != nil && c.hidesSyntax {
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
			r.tree.warnings.add("encoding_guessed", "read the text as %s", r.decodedFrom.name)
		}
		return textDecoder{charset: utf8Charset}
	}
	text, label := r.data[start:r.tree.end], r.tree.header[propCA].text
	if !r.tree.isClean() {
		// A second byte taken for "]" can end the tree early.
		text = r.data[start:r.findTree(r.tree.end)]
	}
	isUTF8 := utf8.Valid(text)
	if len(label) == 0 && !isUTF8 {
		// A second byte taken for "\" can hide the CA in the value before it.
		label = findCA(text)
	}
	if isUTF8 && (len(label) == 0 || string(label) == "UTF-8" || isASCII(text)) {
		return textDecoder{charset: utf8Charset}
	}
	declared := charsetNamed(string(label))
	chosen, guessed := r.gameCharset(text, declared, isUTF8)
	decoder := textDecoder{chosen, r.reparse(start, chosen.leads)}
	if guessed {
		r.tree.warnings.add("encoding_guessed", "read the text as %s", chosen.name)
	}
	if len(label) > 0 && chosen != declared {
		r.tree.warnings.add("encoding_overridden", "CA is %v, but read the text as %s", excerpt(label), chosen.name)
	}
	return decoder
}

// gameCharset is the charset of one game's text. declared is what its CA names, or nil.
func (r *reader) gameCharset(text []byte, declared *charset, isUTF8 bool) (c *charset, guessed bool) {
	if declared != nil && !declared.hidesSyntax {
		if isUTF8 && (r.hasMark || isLeftBehind(declared, text)) {
			return utf8Charset, false
		}
		return declared, false
	}
	if isUTF8 || r.hasMark {
		return utf8Charset, false
	}
	c = r.undeclared()
	if c == nil || c.hidesSyntax {
		c = utf8Charset // What is not UTF-8 then shows as damaged text.
	}
	return c, r.guessed
}

// isLeftBehind reports whether a game that is valid UTF-8 was saved again without a change
// to its CA. Legacy text is hardly ever valid UTF-8 by chance, except that a few characters
// of a two-byte encoding can all pass for two-byte characters of UTF-8.
func isLeftBehind(declared *charset, text []byte) bool {
	isTwoByte := declared.leads != nil || strings.HasPrefix(declared.name, "euc-")
	startsLongCharacter := func(c byte) bool { return c >= 0xE0 }
	return !isTwoByte || slices.ContainsFunc(text, startsLongCharacter)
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
