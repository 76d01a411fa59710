package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/formats"
)

func TestEveryCompressionIsReadWhereGzipIs(t *testing.T) {
	for _, suffix := range []string{".bz2", ".xz", ".zst"} {
		t.Run(suffix, func(t *testing.T) {
			record, both := fixture("a.sgf"+suffix), fixture("two.tar"+suffix)
			inFolder(t, member{"in/1.sgf" + suffix, record + record}, member{"in/2.tar" + suffix, both},
				member{"in/3.zip", zipped(member{"a.sgfs" + suffix, record}, member{"b.tar" + suffix, both})},
				member{"download", both}, member{"record", record})
			wantOutline(t, "in download record", strings.ReplaceAll("in/1.sgf@=AA in/2.tar@/a.sgf=A "+
				"in/2.tar@/b.sgfs=B in/3.zip/a.sgfs@=A in/3.zip/b.tar@/a.sgf=A in/3.zip/b.tar@/b.sgfs=B "+
				"download/a.sgf=A download/b.sgfs=B record=A", "@", suffix))
		})
	}
	if got := outline(fileSources("x.sgf.xz", fixture("greedy.sgf.xz"))); got != "x.sgf.xz!unsupported_archive" {
		t.Errorf("a huge dictionary gave %s", got)
	}
}

func TestASplitArchiveIsReadOnce(t *testing.T) {
	whole := fixture("lzma2.7z")
	inFolder(t, member{"in/x.7z.001", whole[:50]}, member{"in/x.7z.002", whole[50:100]},
		member{"in/x.7z.003", whole[100:]},
		member{"gap/x.7z.001", whole[:50]}, member{"gap/x.7z.003", whole[100:]}, member{"gap/y.7z.002", "?"})
	want := strings.ReplaceAll("@/empty.sgf= @/1.sgf=(;GN[one]) @/2.SGF=(;GN[two]) [@/notes.txt]", "@", "in/x.7z.001/d")
	for _, paths := range []string{"in", "in/x.7z.001", "in/x.7z.001 in/x.7z.002 in/x.7z.003"} {
		check(Check(strings.Fields(paths)))
		wantOutline(t, paths, want)
	}
	wantOutline(t, "gap", "gap/x.7z.001!damaged_archive [gap/y.7z.002]")
	if err := Check([]string{"in/x.7z.002"}); !strings.Contains(fmt.Sprint(err), "name the first, in/x.7z.001") {
		t.Errorf("a later volume alone gave %v", err)
	}
}

func TestAZipsUnicodeNameIsTakenUnlessStale(t *testing.T) {
	for plain, want := range map[string]string{"\x8C\xE9.sgf": "x.zip/碁.sgf=", "renamed.sgf": "x.zip/renamed.sgf="} {
		field := binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte("\x8C\xE9.sgf")))
		field = append(field, "碁.sgf"...)
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		extra := append([]byte{0x75, 0x70, byte(len(field)), 0}, field...)
		must(w.CreateHeader(&zip.FileHeader{Name: plain, Extra: extra}))
		check(w.Close())
		if got := outline(fileSources("x.zip", out.String())); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALargeRecordIsAStream(t *testing.T) {
	text := strings.Repeat("(;B[aa])\n", SmallRecord/4)
	packed := gzipped(text)
	for name, data := range map[string]string{
		"x.sgf": text, "x.sgf.gz": packed, "x.tar": tarred(member{"a.sgf", text}),
		"x.zip": zipped(member{"a.sgf.gz", packed}), "cut.sgf.gz": packed[:len(packed)-1],
	} {
		for source := range fileSources(name, data) {
			for entry := range source.Entries() {
				_, large, err := entry.Open()
				check(err)
				got, err := io.ReadAll(large)
				if entry.IsSmall() || string(got) != text || (err != nil) != (name == "cut.sgf.gz") {
					t.Errorf("%s gave %d bytes and %v", name, len(got), err)
				}
				large.Close()
			}
		}
	}
}

func TestSkippedFilesThatMayHoldGames(t *testing.T) {
	text := member{"all.TXT", ""}
	files := []member{{"1.zip", zipped(text)}, {"2.zip", zipped(text, member{"a.sgf", ""}, member{"x.7z.001", ""})}}
	for name := range strings.FieldsSeq("._a.gib a.UGZ b.rar b.z01 c.log.1 c.tsv.gz c.xz notes.txt README") {
		files = append(files, member{name, ""})
	}
	inFolder(t, files...)
	var got []string
	for source := range Sources([]string{"."}, "") {
		for entry := range source.Entries() {
			if entry.Skipped {
				got = append(got, Extension(entry.Name)+map[bool]string{true: "!"}[entry.MayHoldGames])
			}
		}
	}
	const want = "._* .txt! .txt .NNN! none .ugz! .rar! .z01! .NNN .tsv.gz .xz! .txt"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestGzipMayBeSpeltOut(t *testing.T) {
	files := []member{
		{"a.gzip", gzipped(tarred(member{"b.sgf", "B"}))}, {"c.gzip", gzipped("C")}, {"d.sgf.gzip", gzipped("D")},
		{"e.tsv.gzip", gzipped("E")},
	}
	inFolder(t, append(files, member{"x.zip", zipped(files...)})...)
	const want = "@a.gzip/b.sgf=B @c.gzip=C @d.sgf.gzip=D [@e.tsv.gzip]"
	wantOutline(t, ".", strings.ReplaceAll(want, "@", "")+" "+strings.ReplaceAll(want, "@", "x.zip/"))
}

func TestSoundArchivesAreNotCalledDamaged(t *testing.T) {
	whole := zipped(member{"a.sgf", "A"})
	lastVolume := whole[:len(whole)-18] + "\x01" + whole[len(whole)-17:]
	inFolder(t, member{"x.zip.001", whole[:40]}, member{"y.zip", lastVolume}, member{"x.7z", fixture("deflate64.7z")},
		member{"x.sgf.xz", fixture("arm64.sgf.xz")},
		member{"x.sgf.zst", "\x5E\x2A\x4D\x18\x01\x00\x00\x00?" + fixture("a.sgf.zst")})
	wantOutline(t, "x.zip.001 y.zip x.7z x.sgf.xz x.sgf.zst",
		strings.ReplaceAll("x.zip.001@ y.zip@ x.7z/a.sgf@ x.sgf.xz@ x.sgf.zst=A", "@", "!unsupported_archive"))
}

const ogsGame = `{"moves":[],"width":9,"komi":7}`

func TestJSONIsARecordOnlyIfItHoldsGames(t *testing.T) {
	long := ogsGame + strings.Repeat(" ", 3*formats.HeadSize)
	files := []member{
		{"a.json", ogsGame}, {"b.json", `{"notes":1}`}, {"c.JSONL.gz", gzipped(long)}, {"d.json", long},
		{"e.json.gz", gzipped(ogsGame)[:12]}, {"f.json", ""},
	}
	inFolder(t, append(files, member{"x.tgz", gzipped(tarred(files...))}, member{"y.zip", zipped(files...)})...)
	var got []string
	for source := range Sources([]string{".", "b.json"}, "") {
		for entry := range source.Entries() {
			data, _ := entry.Read()
			switch {
			case entry.MayHoldGames:
				got = append(got, "unread")
			case entry.Skipped:
				got = append(got, "skipped")
			case entry.Format == formats.SGF:
				got = append(got, "SGF")
			default:
				got = append(got, fmt.Sprint(string(data) == ogsGame || string(data) == long))
			}
		}
	}
	if want := strings.Repeat("true skipped true true unread skipped ", 3) + "SGF"; strings.Join(got, " ") != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestWhatEarlierReleasesSkipped(t *testing.T) {
	inFolder(t, member{"a.SGF.gz", ""}, member{"b.sgfs.xz", ""}, member{"c.7z.001", ""}, member{"d.gib", ""},
		member{"e.json", ogsGame}, member{"f.gzip", ""}, member{"g.json", "{}"})
	for version, want := range map[int]string{1: "bcdefg", 2: "defg", 3: "g"} {
		got := ""
		for source := range Sources([]string{".", "d.gib"}, "") {
			if source.SkippedByFormat(version) {
				got += source.Name[:1]
			}
		}
		if got != want {
			t.Errorf("format %d skipped %s, want %s", version, got, want)
		}
	}
}
