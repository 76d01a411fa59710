package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

const tarBlock = 512

type member struct{ name, data string }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func gzipped(data string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, data))
	check(w.Close())
	return out.String()
}

func tarred(members ...member) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, m := range members {
		header := &tar.Header{Name: m.name, Size: int64(len(m.data)), Format: tar.FormatGNU}
		if target, isLink := strings.CutPrefix(m.data, "->"); isLink {
			header.Typeflag, header.Linkname, header.Size, m.data = tar.TypeSymlink, target, 0, ""
		}
		check(w.WriteHeader(header))
		must(io.WriteString(w, m.data))
	}
	check(w.Close())
	return out.String()
}

func zippedWith(method uint16, members ...member) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: m.name, Method: method})), m.data))
	}
	check(w.Close())
	return out.String()
}

func zipped(members ...member) string { return zippedWith(zip.Deflate, members...) }

// bzip2A is the text "A", packed by bzip2.
const bzip2A = "\x42\x5A\x68\x39\x31\x41\x59\x26\x53\x59\x81\xB0\x2D\x8B\x00\x00\x00\x04\x00\x20" +
	"\x00\x20\x00\x21\x18\x46\x82\xEE\x48\xA7\x0A\x12\x10\x36\x05\xB1\x60"

// zippedRaw holds a.sgf, whose text "A" is already packed by a method.
func zippedRaw(method uint16, packed string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	header := &zip.FileHeader{
		Name: "a.sgf", Method: method, CRC32: crc32.ChecksumIEEE([]byte("A")),
		CompressedSize64: uint64(len(packed)), UncompressedSize64: 1,
	}
	must(io.WriteString(must(w.CreateRaw(header)), packed))
	check(w.Close())
	return out.String()
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func flipped(data string, at int) string {
	return data[:at] + string([]byte{data[at] ^ 0x55}) + data[at+1:]
}

func fileSources(name, data string) iter.Seq[Source] {
	return SourcesFS(fstest.MapFS{name: {Data: []byte(data)}}, "")
}

// outline gives each entry as name=content, name!reason, or its name in brackets if skipped.
func outline(sources iter.Seq[Source]) string {
	var parts []string
	for source := range sources {
		for entry := range source.Entries() {
			if entry.Skipped {
				parts = append(parts, "["+entry.Name+"]")
				continue
			}
			data, err := entry.Read()
			if refusal, ok := errors.AsType[*Error](err); ok {
				parts = append(parts, entry.Name+"!"+refusal.Reason)
			} else {
				parts = append(parts, fmt.Sprintf("%s=%.20s", entry.Name, data))
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestArchives(t *testing.T) {
	gametest.Slow(t)
	a, b := member{"a.sgf", "A"}, member{"b.sgf", "B"}
	mixed := []member{{"./d/", ""}, {"./d/b.MGT", "B"}, {"a.sgf.gz", gzipped("A")}, {"x.txt", "x"},
		{"d/._b.sgf", "x"}, {"\xFF.sgf", "C"}}
	const fromMixed = "@/d/b.MGT=B @/a.sgf.gz=A [@/x.txt] [@/d/._b.sgf] @/\\xFF.sgf=C"
	const fromSevenZip = "@/d/empty.sgf= @/d/1.sgf=(;GN[one]) @/d/2.SGF=(;GN[two]) [@/d/notes.txt]"
	both, stored := tarred(a, b), zippedWith(zip.Store, member{"a.sgf", "first"}, b)
	huge := member{"huge.sgf", strings.Repeat("x", MaxRecordSize+1)}
	holdsThird := gzipped(tarred(a, member{"3.zip", zipped(a)}))
	holdsZip := zippedWith(zip.Store, a, member{"in.zip", zipped(b)})
	for _, c := range []struct{ name, data, want string }{
		{"x.tar", tarred(mixed...), fromMixed},
		{"x.TAR.GZ", gzipped(tarred(mixed...)), fromMixed},
		{"x.Zip", zipped(mixed...), fromMixed},
		{"lzma.7z", fixture("lzma.7z"), fromSevenZip},
		{"lzma2.7z", fixture("lzma2.7z"), fromSevenZip},
		{"ppmd.7z", fixture("ppmd.7z"), fromSevenZip},
		{"unpacked.tgz", both, "@/a.sgf=A @/b.sgf=B"},
		{"joined.tgz", gzipped(tarred(a)) + gzipped(tarred(b)) + "\x00\x00", "@/a.sgf=A @/b.sgf=B"},
		{"joined.tar", tarred(a) + strings.Repeat("\x00", 3*tarBlock) + tarred(b), "@/a.sgf=A @/b.sgf=B"},
		{"padded.sgf.gz", gzipped("A") + gzipped("B") + strings.Repeat("\x00", tarBlock), "@=AB"},
		{"bzip2.zip", zippedRaw(zipBzip2, bzip2A), "@/a.sgf=A"},
		{"deflate64.zip", zippedRaw(9, "?"), "@/a.sgf!unsupported_archive"},
		{"windows.zip", zipped(member{`d\a.sgf`, "A"}), "@/d/a.sgf=A"},
		{"program.zip", "MZ..." + zipped(a), "@/a.sgf=A"},
		{"nothing.tar", tarred(), ""},
		{"links.tar", tarred(member{"l.sgf", "->a.sgf"}, member{"l", "->d"}, a),
			"@/l.sgf!archive_link [@/l] @/a.sgf=A"},
		{"nested.tar", tarred(member{"1.zip", zipped(member{"2.tgz", holdsThird})}, b),
			"@/1.zip/2.tgz/a.sgf=A @/1.zip/2.tgz/3.zip!nested_archive @/b.sgf=B"},

		{"huge.sgf.gz", gzipped(huge.data), "@!file_too_large"},
		{"huge.tar", tarred(huge, b), "@/huge.sgf!file_too_large @/b.sgf=B"},
		{"huge.zip", zippedWith(zip.Store, huge, b), "@/huge.sgf!file_too_large @/b.sgf=B"},
		{"oversized.7z", fixture("oversized.7z"), "@/a.sgf!file_too_large @/z.sgf!file_too_large"},

		{"page.zip", "<html>", "@!damaged_archive"},
		{"page.tgz", "<html>", "@!damaged_archive"},
		{"empty.tar", "", "@!damaged_archive"},
		{"rar.zip", "Rar!", "@!unsupported_archive"},
		{"locked.7z", fixture("locked.7z"),
			"@/d/empty.sgf= @/d/1.sgf!unsupported_archive @/d/2.SGF!unsupported_archive [@/d/notes.txt]"},
		{"sum.sgf.gz", flipped(gzipped("A"), len(gzipped("A"))-6), "@!damaged_archive"},
		{"sum.tgz", flipped(gzipped(both), len(gzipped(both))-6), "@/a.sgf=A @/b.sgf=B @!damaged_archive"},
		{"header.tar", flipped(both, 0), "@!damaged_archive"},
		{"later header.tar", flipped(both, 2*tarBlock), "@/a.sgf=A @!damaged_archive"},
		{"half marker.tar", both[:5*tarBlock], "@/a.sgf=A @/b.sgf=B @!damaged_archive"},
		{"junk.tar", both + "junk", "@/a.sgf=A @/b.sgf=B @!damaged_archive"},
		{"junk.tgz", gzipped(both) + "junk", "@/a.sgf=A @/b.sgf=B @!damaged_archive"},
		{"between.tgz", gzipped(both[:2*tarBlock]), "@/a.sgf=A @!damaged_archive"},
		{"zeros.zip", strings.Repeat("\x00", 4*tarBlock), "@!damaged_archive"},
		{"joined.zip", zipped(a) + zipped(a, b), "@!damaged_archive"},
		{"between.tar", both[:2*tarBlock], "@/a.sgf=A @!damaged_archive"},
		{"inside.tar", both[:3*tarBlock], "@/a.sgf=A @/b.sgf!damaged_archive @!damaged_archive"},
		{"member.zip", flipped(stored, strings.Index(stored, "first")), "@/a.sgf!damaged_archive @/b.sgf=B"},
		{"index.zip", stored[:len(stored)-30], "@!damaged_archive"},
		{"inner index.zip", holdsZip[:len(holdsZip)-30], "@!damaged_archive"},
	} {
		got, want := outline(fileSources(c.name, c.data)), strings.ReplaceAll(c.want, "@", c.name)
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestLargeGzipRecordIsWholeOrCut(t *testing.T) {
	text := strings.Repeat("(;B[aa])\n", 300_000)
	packed := gzipped(text)
	for _, size := range []int{len(packed), len(packed) * 3 / 4, 100} {
		for source := range fileSources("x.sgf.gz", packed[:size]) {
			data, err := source.looseEntry().Read()
			if isWhole := size == len(packed); (err == nil) != isWhole || (len(data) == len(text)) != isWhole ||
				len(data) == 0 || !strings.HasPrefix(text, string(data)) {
				t.Errorf("%d of %d packed bytes give %d bytes and %v", size, len(packed), len(data), err)
			}
		}
	}
}

func smallArchives() []member {
	random := rand.New(rand.NewPCG(1, 1))
	var members []member
	for i := range 3 {
		members = append(members, member{fmt.Sprint(i, ".sgf"), fmt.Sprint(random.Perm(20))})
	}
	return []member{
		{"x.tgz", gzipped(tarred(members...))}, {"x.zip", zipped(members...)},
		{"x.7z", fixture("lzma.7z")}, {"y.7z", fixture("lzma2.7z")}, {"z.7z", fixture("ppmd.7z")},
		{"x.tbz2", fixture("two.tar.bz2")}, {"x.txz", fixture("two.tar.xz")}, {"x.tzst", fixture("two.tar.zst")},
	}
}

func TestEveryCutIsReported(t *testing.T) {
	for _, whole := range smallArchives() {
		for cut := range len(whole.data) {
			got := outline(fileSources(whole.name, whole.data[:cut]))
			if !strings.HasSuffix(got, whole.name+"!damaged_archive") {
				t.Fatalf("%s cut at %d of %d: %s", whole.name, cut, len(whole.data), got)
			}
		}
	}
}

func TestEveryCutOfATarIsReported(t *testing.T) {
	whole := tarred(member{"a.sgf", "A"}, member{strings.Repeat("long", 40) + ".txt", "B"})
	for cut := range len(whole) {
		if got := outline(fileSources("x.tar", whole[:cut])); !strings.HasSuffix(got, "x.tar!damaged_archive") {
			t.Fatalf("cut at %d of %d: %s", cut, len(whole), got)
		}
	}
}

func TestDamageComesWithCauseAndAdvice(t *testing.T) {
	packed := gzipped(tarred())
	for cause, file := range map[string]member{
		"zip: not a valid zip file": {"x.zip", zipped(member{"a.sgf", "A"})[:40]},
		"gzip: invalid checksum":    {"x.tgz", flipped(packed, len(packed)-6)},
		"the data ends early":       {"x.tgz", packed[:len(packed)-1]},
	} {
		var got error
		for source := range fileSources(file.name, file.data) {
			for entry := range source.Entries() {
				_, got = entry.Read()
			}
		}
		if want := "the archive is cut short or damaged (" + cause + "); fetch it again"; fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

// Zip has no checksum for names, so only contents are compared.
func TestDamageIsReportedOrHarmless(t *testing.T) {
	gametest.Slow(t)
	for _, whole := range smallArchives() {
		want := walk(fileSources(whole.name, whole.data), true)
		for at := range len(whole.data) {
			sources := fileSources(whole.name, flipped(whole.data, at))
			got := walk(sources, true)
			changed := len(got.names) != len(want.names) || !got.skipped && !slices.Equal(got.contents, want.contents)
			if changed && !got.failed {
				t.Errorf("%s damaged at %d: %s", whole.name, at, outline(sources))
			}
			if unread := walk(sources, false); !slices.Equal(unread.names, got.names) {
				t.Errorf("%s damaged at %d has %v if read and %v if not", whole.name, at, got.names, unread.names)
			}
		}
	}
}

type listing struct {
	names, contents []string
	failed, skipped bool
}

func walk(sources iter.Seq[Source], read bool) (l listing) {
	for source := range sources {
		for entry := range source.Entries() {
			l.names, l.skipped = append(l.names, entry.Name), l.skipped || entry.Skipped
			if read && !entry.Skipped {
				data, err := entry.Read()
				l.contents, l.failed = append(l.contents, string(data)), l.failed || err != nil
			}
		}
	}
	return l
}

func TestEntriesStopWhenAsked(t *testing.T) {
	a := member{"a.sgf", "A"}
	for _, whole := range append(smallArchives(), member{"n.zip", zipped(member{"in.tar", tarred(a, a)[:1600]}, a)}) {
		for source := range fileSources(whole.name, whole.data) {
			for entry := range source.Entries() {
				if entry.Offset < 0 || entry.Offset > source.Size {
					t.Errorf("%s is at %d of %d", entry.Name, entry.Offset, source.Size)
				}
				break // The runtime panics if Entries goes on.
			}
		}
	}
}

func TestDictionaryIsBounded(t *testing.T) {
	if got := dictionarySize(4<<30, 2<<30); got != maxDictionary {
		t.Errorf("a large archive gets %d bytes", got)
	}
	if got := dictionarySize(4<<30, 10_000); got != 10_000 {
		t.Errorf("a small archive gets %d bytes", got)
	}
}

func BenchmarkArchives(b *testing.B) {
	for _, name := range []string{"cwi.tar.gz", "servers.zip"} {
		b.Run(name, func(b *testing.B) {
			path := "../../../shared/corpus/" + name
			if Check([]string{path}) != nil {
				b.Skipf("needs %s", path)
			}
			files := 0
			for b.Loop() {
				for source := range Sources([]string{path}, "") {
					for entry := range source.Entries() {
						if _, err := entry.Read(); err == nil {
							files++
						}
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(files), "µs/file")
		})
	}
}
