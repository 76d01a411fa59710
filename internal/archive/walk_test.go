package archive

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// inFolder makes files, and links for data that starts with "->", in a new working folder.
func inFolder(t *testing.T, files ...member) {
	t.Chdir(t.TempDir())
	for _, file := range files {
		check(os.MkdirAll(filepath.Dir(file.name), 0o777))
		var err error
		if target, isLink := strings.CutPrefix(file.data, "->"); isLink {
			err = os.Symlink(target, file.name)
		} else {
			err = os.WriteFile(file.name, []byte(file.data), 0o666)
		}
		if err != nil {
			t.Skipf("this file system cannot hold %q: %v", file.name, err)
		}
	}
}

func wantOutline(t *testing.T, paths, want string) {
	t.Helper()
	if got := outline(Sources(strings.Fields(paths), "")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOrder(t *testing.T) {
	inFolder(t, member{"in/b.sgf", "b"}, member{"in/Z.SGF", "Z"}, member{"in/a/c.zip", zipped(member{"d.sgf", "d"})},
		member{"in/a.txt", ""}, member{"in/e.sgf/f.sgf", "f"}, member{"first.sgf", "1"})
	wantOutline(t, "./in/ first.sgf",
		"in/Z.SGF=Z in/a/c.zip/d.sgf=d [in/a.txt] in/b.sgf=b in/e.sgf/f.sgf=f first.sgf=1")
}

func TestNamedFilesGoByContent(t *testing.T) {
	inFolder(t, member{"game", "A"}, member{"game.gz", gzipped("B")},
		member{"download", gzipped(tarred(member{"c.sgf", "C"}))})
	wantOutline(t, "game game.gz download gone", "game=A game.gz=B download/c.sgf=C gone!unreadable_file")
	wantOutline(t, ".", "[download] [game] [game.gz]")
}

func TestLinksAreFollowedOnce(t *testing.T) {
	inFolder(t, member{"in/a/1.sgf", "1"}, member{"far/deep/2.sgf", "2"}, member{"far/3.sgf", "3"},
		member{"beside.sgf", "no"}, member{"in/a/loop", "->."}, member{"in/a/up", "->../.."}, member{"in/b", "->a"},
		member{"in/c", "->../far/deep"}, member{"in/d", "->../far"}, member{"far/back", "->../in"},
		member{"in/e.sgf", "->a/1.sgf"}, member{"in/f.sgf", "->f.sgf"},
		member{"in/g.sgf", "->gone"}, member{"in/h", "->gone"})
	wantOutline(t, "in", "in/a/1.sgf=1 [in/a/loop] [in/a/up] [in/b] in/c/2.sgf=2 in/d/3.sgf=3 [in/d/back] "+
		"in/e.sgf=1 in/f.sgf!unreadable_file in/g.sgf!unreadable_file [in/h]")
}

func TestOutputFolderIsLeftOutEvenIfMadeLater(t *testing.T) {
	inFolder(t, member{"in/a.sgf", "a"}, member{"in/z/b.sgf", "b"})
	var names []string
	for source := range Sources([]string{"in"}, must(filepath.Abs("in/z/out"))) {
		check(os.MkdirAll("in/z/out", 0o777))
		check(os.WriteFile("in/z/out/c.sgf", nil, 0o666))
		names = append(names, source.Name)
	}
	if !slices.Equal(names, []string{"in/a.sgf", "in/z/b.sgf"}) {
		t.Errorf("got %v", names)
	}
}

func TestNamesStayValidAndDistinct(t *testing.T) {
	inFolder(t, member{`\xFE.sgf`, "1"}, member{"\xFE.sgf", "2"}, member{"\xFF/碁.sgf", "3"})
	wantOutline(t, ".", `\x5CxFE.sgf=1 \xFE.sgf=2 \xFF/碁.sgf=3`)
}

func TestLooseFilesAreOpenedOnlyByRead(t *testing.T) {
	inFolder(t, member{"a.sgf", "old"})
	for source := range Sources([]string{"."}, "") {
		for entry := range source.Entries() {
			check(os.Remove("a.sgf"))
			check(os.WriteFile("a.sgf", []byte("longer"), 0o666))
			if data, err := entry.Read(); string(data) != "longer" || entry.Size != 3 {
				t.Errorf("got %q, %v, size %d", data, err, entry.Size)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	inFolder(t, member{"in/a.sgf", ""})
	if err := Check([]string{"in", "in/a.sgf", t.TempDir()}); err != nil {
		t.Error(err)
	}
	if err := Check([]string{"in", "gone"}); err == nil || !strings.HasPrefix(err.Error(), "cannot read gone: ") {
		t.Errorf("got %v", err)
	}
}

func TestSourcesAsRenames(t *testing.T) {
	inFolder(t, member{"in/a.zip", zipped(member{"b.sgf", "b"})}, member{"in/notes", ""})
	sources := SourcesAs(must(filepath.Abs("in")), "../games/", "")
	if got, want := outline(sources), "../games/a.zip/b.sgf=b [../games/notes]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for source := range sources {
		if source.IsSkipped() != strings.HasSuffix(source.Name, "notes") {
			t.Errorf("%s has IsSkipped %v", source.Name, source.IsSkipped())
		}
	}
}
