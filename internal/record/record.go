// Package record holds what the readers of all formats share: the way from bytes to text, the reading of
// results, komi, dates, handicaps and ranks, and the limits. It also writes a game as SGF.
// docs/reading.md lists its rules.
package record

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Text trims a decoded value and cuts it to MaxText. A warning names the field and the encoding that it was read in.
func Text(field, decoded, encoding string, w *Warnings) string {
	text := strings.TrimSpace(decoded)
	if len(text) > MaxText {
		text = strings.ToValidUTF8(text[:MaxText], "")
		w.Add(WarnTextCut, "cut %s to %d bytes", field, MaxText)
	}
	if strings.ContainsRune(text, utf8.RuneError) {
		w.Add(WarnTextDamaged, "%s has bytes that are not %s: wrote U+FFFD for them", field, encoding)
	}
	return text
}

// Warnings keeps the first warning of each code, which bounds their number.
type Warnings []string

// Add adds "code: explanation".
func (w *Warnings) Add(code, format string, args ...any) {
	hasCode := func(warning string) bool {
		return strings.HasPrefix(warning, code) && warning[len(code)] == ':'
	}
	if !slices.ContainsFunc(*w, hasCode) {
		*w = append(*w, code+": "+fmt.Sprintf(format, args...))
	}
}

// Excerpt is a piece of a file that is fit for a message: short, quoted and valid UTF-8.
type Excerpt []byte

func (e Excerpt) String() string {
	const longest = 40
	if len(e) > longest {
		return fmt.Sprintf("%q...", string(e[:longest]))
	}
	return fmt.Sprintf("%q", string(e))
}
