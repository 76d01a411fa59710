package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begun is a run of one shard with one reject, which two copies of a chunk have both tried to commit.
func begun(t *testing.T) *Folder {
	f, err := Claim(t.Context(), filepath.Join(t.TempDir(), "out"), false)
	check(t, err)
	t.Cleanup(f.Close)
	m := Manifest{Command: "run", Config: configs.Default(), OwnershipVersion: ownership.Version, Shards: []Shard{{}}}
	check(t, f.Begin(m, func() error { return nil }))
	for _, message := range []string{"first", "second"} {
		chunk, err := f.BeginChunk(0)
		check(t, err)
		var rows Batch
		Rejects.Add(&rows, Reject{Message: message})
		check(t, chunk.Append(&rows))
		check(t, chunk.Seal(1, NewCounts()))
		check(t, chunk.Commit())
		chunk.Discard()
	}
	return f
}

func finished(t *testing.T) *Folder {
	f := begun(t)
	check(t, f.FinishShard(0, 1, Counts{}, ""))
	_, _, err := f.Chunks()
	check(t, err)
	check(t, f.Finish())
	f.Close()
	f, err = OpenComplete(f.Dir)
	check(t, err)
	return f
}

func TestOnlyTheFirstCopyOfAChunkIsCommitted(t *testing.T) {
	t.Parallel()
	rows, err := ReadAll(finished(t), Rejects)
	if err != nil || len(rows) != 1 || rows[0].Message != "first" {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestALiveFolderCannotBeClaimedOrMerged(t *testing.T) {
	t.Parallel()
	f := begun(t)
	if _, err := Claim(t.Context(), f.Dir, true); !strings.Contains(fmt.Sprint(err), "in use") {
		t.Errorf("a second claim gave %v", err)
	}
	if _, _, err := f.Chunks(); !strings.Contains(fmt.Sprint(err), "missing shards: 0") {
		t.Errorf("a merge gave %v", err)
	}
}

func TestAnyChangedByteOfAPartIsNoticed(t *testing.T) {
	t.Parallel()
	f := finished(t)
	path := f.Part(Rejects.Name, 0).Path
	data, err := os.ReadFile(path)
	check(t, err)
	for at := 0; at < len(data); at += 17 {
		changed := slices.Clone(data)
		changed[at] ^= 4
		check(t, os.WriteFile(path, changed, 0o644))
		if _, err := ReadAll(f, Rejects); !strings.Contains(fmt.Sprint(err), "checksum") {
			t.Fatalf("byte %d: %v", at, err)
		}
	}
}

func TestOverwritingKeepsAUsersCopyOfAFigure(t *testing.T) {
	t.Parallel()
	f := begun(t)
	check(t, f.WriteFile("figures/new_kind.svg", []byte("drawn")))
	check(t, os.WriteFile(f.path("figures", "mine.svg"), []byte("drawn"), 0o644))
	check(t, f.Begin(f.Manifest, func() error { return nil }))
	if exists(f.path("figures", "new_kind.svg")) || !exists(f.path("figures", "mine.svg")) {
		t.Error("only Seiryoku's own figure must go")
	}
}
