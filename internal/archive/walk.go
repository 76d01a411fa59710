package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Check reports a path that does not exist or cannot be read, before a run starts.
func Check(paths []string) error {
	for _, name := range paths {
		if err := checkPath(name); err != nil {
			return fmt.Errorf("cannot read %s: %w", validText(name), withoutPath(err))
		}
		if isLaterVolume(disk{}, name) && !slices.Contains(paths, volumePath(name, 1)) {
			return fmt.Errorf("%s is a later volume of a split archive: name the first, %s",
				validText(name), validText(volumePath(name, 1)))
		}
	}
	return nil
}

var errIrregular = errors.New("it is a pipe or a device, not a file; save it to a file first")

func checkPath(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return errIrregular
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if info.IsDir() {
		if _, err := file.ReadDir(1); !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// Sources walks the paths in the order given, and each folder in byte order of names.
// It follows symbolic links, but enters no folder twice under one path, nor a folder above
// the link, nor the folder exclude, which may be "" or not exist yet. It opens only
// the files whose names leave open whether they are records.
func Sources(paths []string, exclude string) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		for _, name := range paths {
			w := walker{exclude: exclude, roots: map[string]bool{}, yield: yield}
			if !w.given(name) {
				return
			}
		}
	}
}

// SourcesAs walks location, and names what it finds as if the path given had been name.
// So a shard that runs in another working folder gives the same names.
func SourcesAs(location, name, exclude string) iter.Seq[Source] {
	from, to := onDisk(location).Name, onDisk(name).Name
	return func(yield func(Source) bool) {
		for source := range Sources([]string{location}, exclude) {
			source.Name = path.Join(to, strings.TrimPrefix(source.Name, from))
			if !yield(source) {
				return
			}
		}
	}
}

// SourcesFS walks all of fsys as a folder called name. It follows no link to a folder.
func SourcesFS(fsys fs.FS, name string) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		// Every error is handed on as a Source, so none comes back.
		_ = fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
			source := Source{Name: validName(path.Join(name, file)), kind: kindOf(file), fsys: fsys, path: file}
			switch {
			case err != nil:
				source.err = unreadable(err)
			case entry.IsDir():
				return nil
			default:
				source.describe(fs.Stat(fsys, file))
			}
			if !yield(source) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

// describe fills in what a stat found. A file that would be skipped anyway is no failure.
func (s *Source) describe(info fs.FileInfo, err error) {
	if err == nil && !info.Mode().IsRegular() {
		err = errIrregular
	}
	isSplit := hasAnySuffix(s.Name, firstVolume) && !isResourceFork(s.Name)
	if isSplit {
		s.kind = kindArchive
	}
	switch {
	case isLaterVolume(s.fsys, s.path):
		s.kind = kindVolume
	case err == nil:
		s.Size, s.Stamp = info.Size(), info.ModTime().UnixNano()
		if isSplit {
			s.joinVolumes()
		}
		if s.kind == kindRecord && needsPeek(s.Name) {
			s.peek()
		}
	case needsPeek(s.Name) && !s.named:
		s.kind = kindOther
	case s.kind != kindOther:
		s.err = unreadable(err)
	}
}

// disk opens the operating system's own paths, which os.DirFS would refuse unless they are UTF-8.
type disk struct{}

// Open does not block, even if the file has turned into a pipe. That also saves system calls.
func (disk) Open(name string) (fs.File, error) {
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func onDisk(file string) Source {
	name := validName(path.Clean(filepath.ToSlash(file)))
	return Source{Name: name, kind: kindOf(name), fsys: disk{}, path: file}
}

// walker walks one given path. Its methods return false once yield has.
type walker struct {
	exclude string
	// roots holds the real paths of the given folder and of each link followed. Together
	// they cover every folder walked, so memory grows with the links only.
	roots map[string]bool
	yield func(Source) bool
}

// given walks a path that the user named. Such a file is read whatever its extension.
func (w *walker) given(file string) bool {
	info, err := os.Stat(file)
	if err == nil && info.IsDir() {
		return w.root(file, "")
	}
	source := onDisk(file)
	source.named = true
	if source.kind == kindOther && !isResourceFork(source.Name) {
		source.kind = kindUnknown
	}
	source.describe(info, err)
	return w.yield(source)
}

// root walks a given folder, or one that a link in the real folder from leads to.
func (w *walker) root(dir, from string) bool {
	resolved, err := realPath(dir)
	if err != nil {
		return w.fail(dir, err)
	}
	isTarget := func(above string) bool { return above == resolved }
	isWalked := func(above string) bool { return w.roots[above] }
	if from != "" && (anyAbove(from, isTarget) || anyAbove(resolved, isWalked) || anyAbove(resolved, w.isExcluded)) {
		return w.yield(Source{Name: onDisk(dir).Name})
	}
	w.roots[resolved] = true
	return w.folder(dir, resolved)
}

// realPath is the absolute path of a folder, with no links in it.
func realPath(dir string) (string, error) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// The working folder may itself be named through a link.
	resolved, err = filepath.Abs(resolved)
	if err != nil {
		return "", err
	}
	if direct, err := filepath.EvalSymlinks(resolved); err == nil {
		return direct, nil
	}
	return resolved, nil
}

// child joins without cleaning, since "link/.." is not where it seems to be.
func child(dir, name string) string { return dir + string(filepath.Separator) + name }

// anyAbove reports whether a folder or any folder above it matches.
func anyAbove(dir string, matches func(string) bool) bool {
	for !matches(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return false
		}
		dir = parent
	}
	return true
}

// isExcluded looks each time, since the run may create the folder during the walk.
func (w *walker) isExcluded(dir string) bool {
	excluded, err := os.Stat(w.exclude)
	if err != nil {
		return false
	}
	info, err := os.Stat(dir)
	return err == nil && os.SameFile(info, excluded)
}

// folder walks dir, whose real path is resolved.
func (w *walker) folder(dir, resolved string) bool {
	if w.isExcluded(dir) {
		return true
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !w.entry(entry, dir, resolved) {
			return false
		}
	}
	if err != nil {
		return w.fail(dir, err)
	}
	return true
}

func (w *walker) entry(entry fs.DirEntry, dir, resolved string) bool {
	file := child(dir, entry.Name())
	if entry.IsDir() {
		below := filepath.Join(resolved, entry.Name())
		if w.roots[below] {
			return true // A link has led there already.
		}
		return w.folder(file, below)
	}
	info, err := os.Stat(file)
	if err == nil && info.IsDir() {
		return w.root(file, resolved)
	}
	source := onDisk(file)
	source.describe(info, err)
	return w.yield(source)
}

func (w *walker) fail(dir string, err error) bool {
	return w.yield(Source{Name: onDisk(dir).Name, err: unreadable(err)})
}
