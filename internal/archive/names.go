package archive

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

// kind is what a file's name says that it is.
type kind int

const (
	kindOther kind = iota
	kindRecord
	kindArchive
	// kindUnknown is an archive or else SGF, as its content decides: a file that the user named, or a bare .gzip.
	kindUnknown
	// kindVolume is a later volume of a split archive, which the first one stands for.
	kindVolume
)

var (
	compressionSuffixes = []string{".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd"}
	archiveSuffixes     = []string{".zip", ".7z", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"}
)

// earlierNames matches the files that were read when a run's folder had an earlier format version.
var earlierNames = map[int]*regexp.Regexp{
	1: regexp.MustCompile(`(?i)\.((sgf|mgt|tar)(\.gz)?|zip|tgz|7z)$`),
	2: regexp.MustCompile(`(?i)\.((sgfs?|mgt|tar)(\.(gz|bz2|xz|zstd?))?|zip|7z(\.001)?|tgz|tbz2?|txz|tzst)$`),
}

// withoutCompression is the name that a file has once it is unpacked.
func withoutCompression(name string) string {
	if hasAnySuffix(name, compressionSuffixes...) {
		return name[:strings.LastIndexByte(name, '.')]
	}
	return name
}

// formatOf is the format that a name says, or nil.
func formatOf(name string) *formats.Format { return formats.Of(withoutCompression(name)) }

func kindOf(name string) kind {
	switch {
	case isResourceFork(name):
		return kindOther
	case formatOf(name) != nil:
		return kindRecord
	case hasAnySuffix(withoutCompression(name), ".tar"), hasAnySuffix(name, archiveSuffixes...):
		return kindArchive
	case hasAnySuffix(name, ".gzip") && Extension(name) == ".gzip": // ELF OpenGo names its tar files so.
		return kindUnknown
	}
	return kindOther
}

// hasAnySuffix ignores letter case.
func hasAnySuffix(name string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(name) >= len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix) {
			return true
		}
	}
	return false
}

// isResourceFork reports a file in which macOS keeps the attributes of another.
func isResourceFork(name string) bool {
	return strings.HasPrefix(name[strings.LastIndexByte(name, '/')+1:], "._")
}

// validText writes each byte that is not UTF-8 as \xNN.
func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var valid strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&valid, `\x%02X`, text[0])
		} else {
			valid.WriteString(text[:size])
		}
		text = text[size:]
	}
	return valid.String()
}

// validName is validText that keeps different names different, even one that has "\x" in it.
func validName(name string) string {
	return validText(strings.ReplaceAll(name, `\x`, `\x5Cx`))
}

// memberName names a file of an archive. The path is never used on disk, so ".." may stay.
func memberName(archive, path string) string {
	for strings.HasPrefix(path, "./") || strings.HasPrefix(path, "/") {
		_, path, _ = strings.Cut(path, "/")
	}
	return archive + "/" + validName(path)
}

// IsArchive goes by a file's name.
func IsArchive(name string) bool { return kindOf(name) == kindArchive }

// NameOf is how the names of entries spell a path.
func NameOf(path string) string { return onDisk(path).Name }
