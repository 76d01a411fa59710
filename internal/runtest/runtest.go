// Package runtest makes games, does jobs and compares their folders, for tests.
package runtest

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Rows reads every table that a complete run has.
func Rows(t testing.TB, dir string) map[string]any {
	t.Helper()
	stored, err := folder.OpenComplete(dir)
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]any{}
	for _, path := range slices.Sorted(maps.Keys(Parts(t, dir))) {
		name := filepath.ToSlash(filepath.Dir(path))
		kind, _, _ := strings.Cut(name, "/")
		info := folder.All[slices.IndexFunc(folder.All, func(info *folder.Info) bool { return info.Name == kind })]
		if rows[name] == nil {
			rows[name] = reflect.Zero(reflect.SliceOf(info.Row)).Interface()
		}
		part := table.File{Path: filepath.Join(dir, path), Format: stored.Format(), Version: stored.Manifest.FormatVersion}
		if err := info.ReadAny(part, func(more any) error {
			rows[name] = reflect.AppendSlice(reflect.ValueOf(rows[name]), reflect.ValueOf(more)).Interface()
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	return rows
}

// Checksums has the hash of each part of a complete run. Equal hashes mean equal rows, which need not then be read.
func Checksums(t testing.TB, dir string) map[string][sha256.Size]byte {
	t.Helper()
	if _, err := folder.OpenComplete(dir); err != nil {
		t.Fatal(err)
	}
	sums := map[string][sha256.Size]byte{}
	for path := range Parts(t, dir) {
		sums[path] = sha256.Sum256(Must(os.ReadFile(filepath.Join(dir, path))))
	}
	return sums
}

// SameRows requires two runs to have the same tables, with the same rows in the same order.
func SameRows(t testing.TB, gotDir, wantDir string) {
	t.Helper()
	if maps.Equal(Checksums(t, gotDir), Checksums(t, wantDir)) {
		return
	}
	got, want := Rows(t, gotDir), Rows(t, wantDir)
	if len(got) != len(want) {
		t.Errorf("%d tables, want %d", len(got), len(want))
	}
	for name := range want {
		if !reflect.DeepEqual(got[name], want[name]) {
			t.Errorf("the rows of %s differ", name)
		}
	}
}

// Parts gives the time of change of every file that a reader of the tables could take for a part.
func Parts(t testing.TB, dir string) map[string]time.Time {
	t.Helper()
	parts := map[string]time.Time{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err == nil && (ext == ".parquet" || ext == ".arrow") {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				parts[path] = info.ModTime()
			}
		}
		return err
	})
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	return parts
}

// Untouched requires every part from an earlier call of Parts to be as it was.
func Untouched(t testing.TB, dir string, before map[string]time.Time) {
	t.Helper()
	now := Parts(t, dir)
	for part, changed := range before {
		if !now[part].Equal(changed) {
			t.Errorf("the committed part %s was changed or removed", part)
		}
	}
}
