package archive

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// What Extension gives in place of one.
const (
	noExtension  = "none"
	resourceFork = "._*"
	numbered     = ".NNN"
)

var (
	extensionPattern = regexp.MustCompile(`^\.[a-z0-9]{1,8}$`)
	numberPattern    = regexp.MustCompile(`^\.[0-9]+$`)
	volumePattern    = regexp.MustCompile(`(?i)\.(7z|zip|rar|tar|tgz|gz|bz2|xz|zst|sgf)\.\d{2,}$|\.[zr]\d\d$`)
	// storedGames matches the table games of a run that was packed into an archive.
	storedGames = regexp.MustCompile(`/games/part-\d{10,}\.(parquet|arrow)$`)
)

// unreadExtensions are those of archives and compressions that are not read.
var unreadExtensions = []string{
	".ugz", ".rar", ".lzh", ".lha", ".cab", ".arj", ".zipx", ".z", ".lz", ".lz4", ".lzma", ".br",
}

// Extension names the kind of a skipped file, in lower case. A compressed file has two, as in ".tsv.gz".
func Extension(name string) string {
	last := strings.ToLower(path.Ext(name))
	switch {
	case isResourceFork(name):
		return resourceFork
	case !extensionPattern.MatchString(last):
		return noExtension
	case numberPattern.MatchString(last):
		return numbered
	case slices.Contains(compressionSuffixes, last):
		inner := strings.ToLower(path.Ext(name[:len(name)-len(last)]))
		if extensionPattern.MatchString(inner) && !numberPattern.MatchString(inner) {
			return inner + last
		}
	}
	return last
}

// mayHoldGames goes by the name of a file that is skipped.
func mayHoldGames(name string) bool {
	if isResourceFork(name) {
		return false
	}
	extension := Extension(name)
	first, _, _ := strings.Cut(strings.TrimPrefix(extension, "."), ".")
	return slices.Contains(unreadExtensions, "."+first) || slices.Contains(compressionSuffixes, extension) ||
		volumePattern.MatchString(name)
}

func isText(name string) bool { return strings.HasPrefix(Extension(name)+".", ".txt.") }
