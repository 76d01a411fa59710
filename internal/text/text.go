// Package text words numbers for people, and keeps users' text inert wherever it is shown.
package text

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Thousands writes a count with commas.
func Thousands[T int | int64](n T) string { return message.NewPrinter(language.English).Sprint(n) }

// Plural writes a count and a regular noun, as in "1,200 games".
func Plural[T int | int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// Printable replaces the control characters that a terminal would obey, or that XML forbids.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Cell keeps a spreadsheet from taking text for a formula.
func Cell(text string) string {
	if strings.IndexAny(text, "=+-@") == 0 {
		text = "'" + text
	}
	return Printable(text)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellWord quotes text so that a POSIX shell takes it for one word, and runs none of it.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// LargestFirst orders the keys of a map by the count of each value.
func LargestFirst[T any](values map[string]T, count func(T) int64) []string {
	return slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(count(values[b]), count(values[a])), cmp.Compare(a, b))
	})
}

// ByCount lists names with their counts, largest first, as in "19x19 1,200, 9x9 3".
func ByCount(counts map[string]int64) string {
	names := LargestFirst(counts, func(count int64) int64 { return count })
	for i, name := range names {
		names[i] = name + " " + Thousands(counts[name])
	}
	return strings.Join(names, ", ")
}
