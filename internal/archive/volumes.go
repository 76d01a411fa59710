package archive

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
)

// A split 7z archive is one file cut into the volumes NAME.7z.001, NAME.7z.002 and so on.
const firstVolume = ".7z.001"

var volumeSuffix = regexp.MustCompile(`(?i)\.7z\.\d{3}$`)

// volumePath gives the nth volume, from 1, of the archive that path is a volume of.
func volumePath(path string, n int) string {
	return fmt.Sprintf("%s%03d", path[:len(path)-len("001")], n)
}

// isLaterVolume reports a volume that is read along with a first one beside it.
func isLaterVolume(fsys fs.FS, path string) bool {
	if !volumeSuffix.MatchString(path[max(len(path)-len(firstVolume), 0):]) || hasAnySuffix(path, firstVolume) {
		return false
	}
	_, err := fs.Stat(fsys, volumePath(path, 1))
	return err == nil
}

// joinVolumes makes a first volume stand for all, up to any gap. Reading then reports the archive as cut.
func (s *Source) joinVolumes() {
	for {
		info, err := fs.Stat(s.fsys, volumePath(s.path, s.laterVolumes+2))
		if err != nil || !info.Mode().IsRegular() {
			return
		}
		s.laterVolumes++
		s.Size += info.Size()
		s.Stamp += info.ModTime().UnixNano()
	}
}

// Contents opens the bytes of a source on disk, with those of its later volumes.
func (s Source) Contents() (*io.SectionReader, io.Closer, error) {
	if s.err != nil {
		return nil, nil, s.err
	}
	var opened closers
	var volumes joined
	var size int64
	for i := range 1 + s.laterVolumes {
		path := s.path
		if i > 0 {
			path = volumePath(path, i+1)
		}
		volume, err := openSection(s.fsys, path, &opened)
		if err != nil {
			opened.Close()
			return nil, nil, err
		}
		volumes, size = append(volumes, volume), size+volume.Size()
	}
	return io.NewSectionReader(volumes, 0, size), opened, nil
}

// joined reads volumes as one file.
type joined []*io.SectionReader

func (j joined) ReadAt(p []byte, offset int64) (n int, err error) {
	for _, volume := range j {
		if left := volume.Size() - offset; left > 0 {
			read, err := volume.ReadAt(p[n:n+int(min(left, int64(len(p)-n)))], offset)
			if n += read; err != nil || n == len(p) {
				return n, err
			}
		}
		offset = max(offset-volume.Size(), 0)
	}
	return n, io.EOF
}

// openSection leaves the file for opened to close.
func openSection(fsys fs.FS, path string, opened *closers) (*io.SectionReader, error) {
	file, err := fsys.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	*opened = append(*opened, file)
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(err)
	}
	data, ok := file.(io.ReaderAt)
	if !ok {
		return nil, errorf(ReasonUnreadable, "its file system cannot seek in an archive")
	}
	return io.NewSectionReader(data, 0, info.Size()), nil
}
