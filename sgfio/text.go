package sgfio

import (
	"bytes"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// textDecoder turns one game's values into text.
type textDecoder struct {
	charset *record.Charset
	// leads is the table that the game was parsed with.
	leads *[256]bool
}

// decode gives one line of valid UTF-8, at most MaxText bytes long.
func (d textDecoder) decode(prop property, raw []byte, w *record.Warnings) string {
	if len(raw) <= record.MaxText && isPlainText(raw, d.charset == record.UTF8) {
		return string(raw)
	}
	// Escapes aside, decoding at most halves the length, so this leaves more than MaxText.
	decoded := d.charset.Decode(unescape(raw[:min(len(raw), 8*record.MaxText)], d.leads))
	return record.Text(prop.String(), string(decoded), d.charset.Name, w)
}

// isPlainText reports whether raw needs no change.
func isPlainText(raw []byte, isUTF8 bool) bool {
	var seen byte
	for _, c := range raw {
		seen |= c
		if c < ' ' || c == 0x7F || c == '\\' {
			return false
		}
	}
	return seen < utf8.RuneSelf || isUTF8 && utf8.Valid(raw) && len(bytes.TrimSpace(raw)) == len(raw)
}

// unescape removes backslashes and escaped line breaks, and turns other line breaks and
// control characters into spaces.
func unescape(raw []byte, leads *[256]bool) []byte {
	out := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		escaped := raw[0] == '\\' && len(raw) > 1
		if escaped {
			raw = raw[1:]
		}
		size := 1
		switch c := raw[0]; {
		case c == '\n' || c == '\r':
			if bytes.HasPrefix(raw, []byte("\r\n")) || bytes.HasPrefix(raw, []byte("\n\r")) {
				size = 2
			}
			if !escaped {
				out = append(out, ' ')
			}
		case c < ' ' || c == 0x7F:
			out = append(out, ' ')
		case leads != nil && leads[c] && len(raw) > 1:
			out, size = append(out, c, raw[1]), 2
		default:
			out = append(out, c)
		}
		raw = raw[size:]
	}
	return out
}
