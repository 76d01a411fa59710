package input

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// listed is a line of a survey's list: a record or archive on disk. Notes and logs beside them may change freely.
type listed struct {
	// Input is the index of the path, and Name is below it, so that the path may be spelt in any way.
	Input int    `json:"input"`
	Name  string `json:"name"`
	Size  int64  `json:"size"`
	Stamp int64  `json:"stamp"`
	// Sum is the SHA-256 of the content, and empty if that cannot be read. Formats 2 and 3 have its first half.
	Sum string `json:"sum"`
}

// unnamed gives each file on disk under its name below the path given, with the index of that path.
func unnamed(in Inputs) iter.Seq2[int, archive.Source] {
	return func(yield func(int, archive.Source) bool) {
		for input := range in.Paths {
			for source := range in.Sources(input, "") {
				if !yield(input, source) {
					return
				}
			}
		}
	}
}

// TotalBytes is the size of all files on disk. It refuses a stored run among them.
func TotalBytes(ctx context.Context, in Inputs) (total int64, err error) {
	for _, shelf := range in.Shelves {
		for _, piece := range shelf.Pieces {
			total += piece.Bytes
		}
	}
	for input, source := range unnamed(in) {
		if err := cmp.Or(ctx.Err(), in.refuseInnerRun(input, source.Name)); err != nil {
			return 0, err
		}
		total += source.Size
	}
	return total, nil
}

// writeList reads every record and archive, and writes the list that compareList takes.
// The digest covers their names and contents. Both functions skip the files that a format version does.
func writeList(ctx context.Context, in Inputs, version int, list io.Writer) (digest string, err error) {
	out, hash, sums := bufio.NewWriterSize(list, 64<<10), sha256.New(), newSummer()
	lines := json.NewEncoder(out)
	for input, source := range unnamed(in) {
		if source.SkippedByFormat(version) {
			continue
		}
		sum, err := sums.of(ctx, source)
		if err != nil {
			return "", err
		}
		if err := lines.Encode(listed{input, source.Name, source.Size, source.Stamp, sum}); err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%d %s\x00%.32s\x00", input, source.Name, sum)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), out.Flush()
}

// Drift is how the inputs differ from those that a run noted.
type Drift struct {
	// Change names the first file that was added, removed or modified, or is empty.
	Change string
	// Touched says that some file has its old content, but another time of change.
	Touched bool
}

// compareList reads only the files whose time of change is not as listed.
func compareList(ctx context.Context, in Inputs, version int, list io.Reader) (c Drift, err error) {
	lines, sums := json.NewDecoder(list), newSummer()
	for input, source := range unnamed(in) {
		if source.SkippedByFormat(version) {
			continue
		}
		now := listed{Input: input, Name: source.Name}
		var was listed
		if err := lines.Decode(&was); err != nil && !errors.Is(err, io.EOF) {
			return c, err
		}
		if was.Input != now.Input || was.Name != now.Name {
			c.Change = addedOrRemoved(in, was, now)
			return c, nil
		}
		now.Sum = was.Sum
		if was.Size == source.Size && was.Stamp != source.Stamp {
			c.Touched = true
			now.Sum, err = sums.of(ctx, source)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return c, err
		}
		if was.Size != source.Size || fmt.Sprintf("%.32s", was.Sum) != fmt.Sprintf("%.32s", now.Sum) {
			c.Change = nameOf(in, was) + " was modified"
			return c, nil
		}
	}
	var was listed
	if err := lines.Decode(&was); err != nil && !errors.Is(err, io.EOF) {
		return c, err
	}
	if was.Name != "" {
		c.Change = nameOf(in, was) + " was removed"
	}
	return c, nil
}

// addedOrRemoved explains why the file now stands where the list has was, which is zero at its end.
func addedOrRemoved(in Inputs, was, now listed) string {
	for input, source := range unnamed(in) {
		if was.Name == "" || input == was.Input && source.Name == was.Name {
			return nameOf(in, now) + " was added"
		}
	}
	return nameOf(in, was) + " was removed"
}

func nameOf(in Inputs, file listed) string {
	if file.Input < 0 || file.Input >= len(in.Paths) {
		return file.Name
	}
	return path.Join(in.Paths[file.Input], file.Name)
}

// unreadGap is a stretch of a record file with no game in it that sgfio gives up well before the end of.
// A sum ends there too, so that a huge file of junk is refused quickly.
const unreadGap = 6 * record.MaxGameSize

// summer keeps one buffer for the sums of many small files.
type summer []byte

func newSummer() summer { return make(summer, 256<<10) }

// of fails only if ctx ends. A file that cannot be read has no sum, and becomes a row of rejects.
func (buffer summer) of(ctx context.Context, source archive.Source) (string, error) {
	data, files, err := source.Contents()
	if err != nil {
		return "", ctx.Err()
	}
	defer files.Close()
	hash := sha256.New()
	for sinceGame := 0; err == nil && ctx.Err() == nil; {
		var n int
		n, err = data.Read(buffer)
		hash.Write(buffer[:n])
		sinceGame += n
		if !source.IsSGF() || bytes.IndexByte(buffer[:n], '(') >= 0 {
			sinceGame = 0
		}
		if sinceGame > unreadGap {
			err = io.EOF
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", ctx.Err()
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
