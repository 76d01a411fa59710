package sgfio

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/corpus"
)

const sharedCorpus = "../../shared/corpus/"

// eachRecord reads the record files under a path, or skips the test if it is absent.
func eachRecord(t testing.TB, path string, visit func(name string, data []byte)) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s", path)
	}
	for source := range corpus.Sources([]string{path}, "") {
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
	for g, err := range Games(data) {
		if err != nil {
			return err.Error()
		}
		black, white, err := finalStones(g)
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
