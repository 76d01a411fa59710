package record

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Charset is an encoding, with what a parser must know about it.
type Charset struct {
	Name     string
	Encoding encoding.Encoding
	// Leads marks the bytes that start a two-byte character whose second byte can look
	// like "\" or "]". It is nil for encodings that have none.
	Leads *[256]bool
	// HidesSyntax is set if a format's punctuation cannot be found before the file is decoded.
	HidesSyntax bool
}

var (
	UTF8        = &Charset{Name: "utf-8", Encoding: unicode.UTF8}
	markedUTF16 = &Charset{"utf-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil, true}
	markedUTF32 = &Charset{"utf-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM), nil, true}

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

// CharsetNamed is the charset that a label names, or nil if there is none to use.
func CharsetNamed(label string) *Charset {
	label = strings.ToLower(label)
	named, err := htmlindex.Get(cmp.Or(extraLabels[label], label))
	// The index takes ASCII for Windows-1252, but that label says nothing about other bytes.
	if err != nil || named == encoding.Replacement || strings.Contains(label, "ascii") {
		return nil
	}
	name, _ := htmlindex.Name(named) // It names every encoding that it gives.
	switch name {
	case "utf-8":
		return UTF8
	case "shift_jis":
		return &Charset{Name: name, Encoding: named, Leads: shiftJISLeads}
	case "big5":
		return &Charset{Name: name, Encoding: named, Leads: chineseLeads}
	case "gbk", "gb18030":
		return &Charset{Name: name, Encoding: simplifiedchinese.GB18030, Leads: chineseLeads}
	case "utf-16le", "utf-16be", "iso-2022-jp":
		return &Charset{Name: name, Encoding: named, HidesSyntax: true}
	}
	return &Charset{Name: name, Encoding: named}
}

// Decode gives valid UTF-8, with U+FFFD for what it cannot read.
func (c *Charset) Decode(raw []byte) []byte {
	decoded, _ := c.Encoding.NewDecoder().Bytes(raw) // These decoders replace, and do not fail.
	return decoded
}

// MarkedCharset is the charset that a byte order mark of UTF-16 or UTF-32 names, or nil.
func MarkedCharset(data []byte) *Charset {
	startsWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case startsWith("\xFF\xFE\x00\x00"), startsWith("\x00\x00\xFE\xFF"):
		return markedUTF32
	case startsWith("\xFF\xFE"), startsWith("\xFE\xFF"):
		return markedUTF16
	}
	return nil
}

// isLeftBehind reports whether text that is valid UTF-8 is so in truth, though c was expected.
// Legacy text is hardly ever valid UTF-8 by chance, except that a few characters
// of a two-byte encoding can all pass for two-byte characters of UTF-8.
func (c *Charset) isLeftBehind(text []byte) bool {
	isTwoByte := c.Leads != nil || strings.HasPrefix(c.Name, "euc-")
	startsLongCharacter := func(c byte) bool { return c >= 0xE0 }
	return !isTwoByte || slices.ContainsFunc(text, startsLongCharacter)
}

// IsASCII reports whether no byte has its top bit set.
func IsASCII[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// CheckEncoding refuses a label that is neither empty nor one that CharsetNamed knows.
func CheckEncoding(label string) error {
	if label != "" && CharsetNamed(label) == nil {
		const examples = "gbk, big5, shift_jis, euc-jp, euc-kr or latin1"
		return fmt.Errorf("encoding %q is unknown or cannot be used; name one such as %s", label, examples)
	}
	return nil
}
