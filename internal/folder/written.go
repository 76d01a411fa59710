package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path"
	"strings"
)

// A user may write or edit best.toml or a figure, so a name does not say whose a file is.
// For each that Seiryoku writes, it leaves an empty file in this folder of stateDir, named after its name and content.
const writtenDir = "written"

func contentSum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func (f *Folder) markPath(name string, content []byte) string {
	return f.path(stateDir, writtenDir, contentSum(append([]byte(name), content...)))
}

// WriteFile replaces a file of the folder, named with forward slashes. Except for the report, a file of
// that name which Seiryoku did not write is kept, with ".kept-SUM" before its extension.
func (f *Folder) WriteFile(name string, data []byte) error {
	if err := f.makeDirs(f.path(stateDir, writtenDir)); err != nil {
		return err
	}
	if name == ReportFile {
		return f.replace(f.path(name), bytesOf(data))
	}
	if err := f.change(func() error { return os.WriteFile(f.markPath(name, data), nil, 0o666) }); err != nil {
		return err
	}
	if old, err := os.ReadFile(f.path(name)); err == nil && !f.wrote(name, old) {
		kept := strings.TrimSuffix(name, path.Ext(name)) + ".kept-" + contentSum(old) + path.Ext(name)
		if err := f.rename(f.path(name), f.path(kept)); err != nil {
			return err
		}
	}
	return f.replace(f.path(name), bytesOf(data))
}

// wrote reports whether a file of the run, with this content, is Seiryoku's own.
func (f *Folder) wrote(name string, content []byte) bool {
	switch m := &f.Manifest; {
	case exists(f.markPath(name, content)):
		return true
	case !mayHaveWritten(name):
		return false
	case m.FormatVersion == 1 && format1Wrote(f.Dir, name, m.Answer("tuning") != nil):
		return true
	}
	return exists(f.markPath("", content)) // Format 2 named a mark after the content alone.
}
