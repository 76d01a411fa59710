package pipeline

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/kind"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var demoGames = sync.OnceValue(func() (games []*game.Game) {
	for _, name := range must(fs.Glob(demo.Games(), "*.sgf")) {
		for g, err := range sgfio.Games(must(fs.ReadFile(demo.Games(), name))) {
			if must(g, err).Result.Ending == game.EndingScore {
				games = append(games, g)
			}
		}
	}
	return games
})

// untidyFiles has counted, resigned and marked games on three boards, copies of
// them turned and not, a collection, setup in mid-game, and files to refuse and to skip.
func untidyFiles() map[string]string {
	counted := demoGames()
	small := gametest.Random(1, board.Size{Width: 7, Height: 5}, 60)
	small.BlackMarks, small.WhiteMarks = []board.Point{0, 1, 2}, []board.Point{30, 31}
	return map[string]string{
		"a/0-resigned-copy.sgf": gametest.SGF(counted[0].Transform(3), "RE[W+R]DT[1850]"),
		"a/1.sgf":               gametest.SGF(counted[0], "RE[B+1.5]KM[6.5]DT[1990-01-02]"),
		"a/2.sgf":               gametest.SGF(counted[1], "RE[W+2.5]KM[7.5]DT[2021]"),
		"a/notes.txt":           "not a record",
		"b/bad.sgf":             "<html>",
		"b/many.sgf":            gametest.SGF(counted[2], "RE[B+3]") + "(;SZ[9];B[aa];W[aa])" + gametest.SGF(small, "HA[2]"),
		"b/no-moves.sgf":        "(;SZ[9]AB[cc]RE[B+R])",
		"b/setup.sgf":           "(;SZ[9]AB[cc]AW[gg];B[dd];W[];AE[dd]AW[ee];B[dd];W[ff];AB[aa];TB[aa:di]TW[ea:ii])",
		"c/other-komi.sgf":      gametest.SGF(counted[1], "RE[W+3]KM[8]"),
		"c/turned.sgf":          gametest.SGF(counted[1].Transform(5), "RE[W+2.5]KM[7.5]"),
		"z.txt":                 "nor this",
	}
}

func writeFolder(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		must(0, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

func writeArchive(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	must(0, archive.AddFS(os.DirFS(writeFolder(t, files))))
	must(0, archive.Close())
	must(0, zipper.Close())
	return filepath.Join(writeFolder(t, map[string]string{"games.tar.gz": packed.String()}), "games.tar.gz")
}

func optionsFor(t testing.TB, paths ...string) Options {
	config := configs.Default()
	config.ChunkFiles, config.Classes, config.Outlook = 3, true, true
	return Options{Paths: paths, Out: filepath.Join(t.TempDir(), "out"), Config: config, Runtime: Runtime{Workers: 2}}
}

func runTo(t testing.TB, options Options) string {
	t.Helper()
	if _, err := Run(ctx, options); err != nil {
		t.Fatal(err)
	}
	return options.Out
}

func rowsOf[Row any](dir string, t folder.Table[Row]) []Row {
	return must(folder.ReadAll(must(folder.Open(dir)), t))
}

func mapsOf(dir, size string) []folder.Map {
	return rowsOf(dir, folder.Table[folder.Map]{Info: folder.Maps.For(must(configs.Board(size).Size()))})
}

func countsOf(dir string) folder.Counts { return must(folder.Open(dir)).Manifest.Counts }

func sameRun(t *testing.T, got, want string) {
	t.Helper()
	runtest.SameRows(t, got, want)
	a, b := countsOf(got), countsOf(want)
	if a.OwnershipReused, b.OwnershipReused = 0, 0; !reflect.DeepEqual(a, b) {
		t.Errorf("counts %+v, want %+v", a, b)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if !bytes.Contains([]byte(fmt.Sprint(err)), []byte(text)) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func writeReport(dir string) error {
	results, err := kind.Results(dir)
	if err != nil {
		return err
	}
	return results.Write(ctx)
}

// noticesOf gathers what a job says.
func noticesOf(options *Options) func() string {
	var mutex sync.Mutex
	var said string
	options.Notify = func(notice string) {
		mutex.Lock()
		defer mutex.Unlock()
		said += notice + "\n"
	}
	return func() string { return said }
}
