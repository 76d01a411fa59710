package sgfio_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

const sharedCorpus = "../../shared/corpus/"

// eachRecord reads the record files under a path, or skips the test if it is absent.
func eachRecord(t testing.TB, path string, visit func(name string, data []byte)) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s", path)
	}
	for source := range archive.Sources([]string{path}, "") {
		for entry := range source.Entries() {
			if entry.Skipped {
				continue
			}
			data, err := entry.Read()
			if err != nil {
				t.Fatalf("%s: %v", entry.Name, err)
			}
			visit(strings.TrimPrefix(entry.Name, path+"/"), data)
		}
	}
}

// replayRow gives a file as replay.tsv has it: status, width, moves and final stones.
func replayRow(data []byte) (row string) {
	for g, err := range sgfio.Games(data) {
		if err != nil {
			return err.Error()
		}
		black, white, err := sgfio.FinalStones(g)
		if bad, ok := errors.AsType[*game.MoveError](err); ok {
			row += fmt.Sprintf("occupied point at move %d\t%d\t%d\t\t", bad.Move, g.Size.Width, len(g.Moves))
		} else {
			row += fmt.Sprintf("ok\t%d\t%d\t%d\t%d", g.Size.Width, len(g.Moves), black, white)
		}
	}
	return row
}

func TestCorporaAgreeWithIndependentReplays(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 80,000 games")
	}
	var table string
	eachRecord(t, sharedCorpus+"replay.tsv.gz", func(_ string, data []byte) { table = string(data) })
	for _, c := range []struct{ folder, path string }{
		{"cwi/", sharedCorpus + "cwi.tar.gz"}, {"servers/", sharedCorpus + "servers.zip"},
		{"goban/", "/usr/share/goban"},
	} {
		t.Run(strings.TrimSuffix(c.folder, "/"), func(t *testing.T) {
			want := map[string]string{}
			for line := range strings.Lines(table) {
				if line, found := strings.CutPrefix(line, c.folder); found {
					name, row, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
					want[name] = row
				}
			}
			files := 0
			eachRecord(t, c.path, func(name string, data []byte) {
				files++
				if got, want := replayRow(data), want[strings.TrimPrefix(name, c.folder)]; got != want {
					t.Errorf("%s: got %q, want %q", name, got, want)
				}
			})
			if files != len(want) {
				t.Errorf("read %d files, want %d", files, len(want))
			}
			t.Logf("%d files", files)
		})
	}
}

// The manual quotes these counts. Two server records have garbled names that are valid
// UTF-8 once saved as GBK, and are read as such.
func TestCorporaInUndeclaredEncodings(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 80,000 games")
	}
	declaration := regexp.MustCompile(`CA(\[[^\]]*\])+`)
	for _, c := range []struct{ archive, encoding, want string }{
		{"servers.zip", "gbk", "5550 games, 4635 guessed right, 5548 right if named"},
		{"cwi.tar.gz", "shift_jis", "596 games, 433 guessed right, 596 right if named"},
	} {
		saved, err := htmlindex.Get(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		var games, guessed, named int
		eachRecord(t, sharedCorpus+c.archive, func(name string, data []byte) {
			if record.IsASCII(data) || !utf8.Valid(data) {
				return
			}
			data = declaration.ReplaceAll(data, nil)
			legacy, err := saved.NewEncoder().Bytes(data)
			if err != nil {
				return // The encoding lacks one of its characters.
			}
			games++
			want, got := sgfio.ReadAll(sgfio.Options{}, data), sgfio.ReadAll(sgfio.Options{}, legacy)
			if got[0] == nil || !slices.Equal(got[0].Moves, want[0].Moves) {
				t.Errorf("%s has other moves in %s", name, c.encoding)
			}
			if reflect.DeepEqual(got, want) {
				guessed++
			}
			if reflect.DeepEqual(sgfio.ReadAll(sgfio.Options{Encoding: c.encoding}, legacy), want) {
				named++
			}
		})
		if got := fmt.Sprintf("%d games, %d guessed right, %d right if named", games, guessed, named); got != c.want {
			t.Errorf("%s: got %s, want %s", c.archive, got, c.want)
		}
	}
}

func BenchmarkCorpora(b *testing.B) {
	for _, archive := range []string{"cwi.tar.gz", "servers.zip"} {
		b.Run(archive, func(b *testing.B) {
			var files [][]byte
			eachRecord(b, sharedCorpus+archive, func(_ string, data []byte) { files = append(files, data) })
			sgfio.BenchmarkFiles(b, files...)
		})
	}
}
