package input

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// digestOfFormat1 covers the name, size and time of change of each file that the first release read.
func digestOfFormat1(ctx context.Context, in Inputs) (string, error) {
	hash := sha256.New()
	var line []byte
	for _, source := range unnamed(in) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if !source.SkippedByFormat(1) {
			line = binary.AppendVarint(append(append(line[:0], source.Name...), 0), source.Size)
			hash.Write(binary.AppendVarint(line, source.Stamp))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}

// NewlyReadable names a file on disk that the release of a format version skipped and this one reads, or is empty.
func NewlyReadable(in Inputs, version int) string {
	if version == folder.Version {
		return ""
	}
	for input, source := range unnamed(in) {
		if source.SkippedByFormat(version) && !source.IsSkipped() {
			return nameOf(in, listed{Input: input, Name: source.Name})
		}
	}
	return ""
}
