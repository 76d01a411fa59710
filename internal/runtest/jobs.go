package runtest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func WriteFolder(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		Must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		Must(0, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

func WriteArchive(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	Must(0, archive.AddFS(os.DirFS(WriteFolder(t, files))))
	Must(0, archive.Close())
	Must(0, zipper.Close())
	return filepath.Join(WriteFolder(t, map[string]string{"games.tar.gz": packed.String()}), "games.tar.gz")
}

// The heap of a small job is so small that the collector would run all the time.
func init() { debug.SetGCPercent(1000) }

// OptionsFor describes a job with small chunks, into a new folder.
func OptionsFor(t testing.TB, paths ...string) pipeline.Options {
	config := configs.Default()
	config.ChunkFiles = 3
	return pipeline.Options{
		Paths: paths, Out: filepath.Join(t.TempDir(), "out"), Config: config, Runtime: pipeline.Runtime{Workers: 2},
	}
}

// WithAllMeasures is OptionsFor with every measure turned on.
func WithAllMeasures(t testing.TB, paths ...string) pipeline.Options {
	options := OptionsFor(t, paths...)
	Set(&options.Config, "classes", true, "outlook", true)
	return options
}

func RunTo(t testing.TB, options pipeline.Options) string {
	t.Helper()
	if _, err := pipeline.Run(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	return options.Out
}

func RowsOf[Row any](dir string, t folder.Table[Row]) []Row {
	return Must(folder.ReadAll(Must(folder.Open(dir)), t))
}

func MapsOf(dir, size string) []folder.Map {
	return RowsOf(dir, folder.Table[folder.Map]{Info: folder.Maps.For(Must(configs.Board(size).Size()))})
}

func CountsOf(dir string) folder.Counts { return Must(folder.Open(dir)).Manifest.Counts }

func SameRun(t *testing.T, got, want string) {
	t.Helper()
	SameRows(t, got, want)
	a, b := CountsOf(got), CountsOf(want)
	if a.OwnershipReused, b.OwnershipReused = 0, 0; !reflect.DeepEqual(a, b) {
		t.Errorf("counts %+v, want %+v", a, b)
	}
}

func WantError(t *testing.T, err error, text string) {
	t.Helper()
	if !bytes.Contains([]byte(fmt.Sprint(err)), []byte(text)) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func WriteReport(dir string) error {
	results, err := pipeline.Document(dir)
	if err != nil {
		return err
	}
	return results.Write(context.Background())
}

func One(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func ErrorOf[T any](_ T, err error) error { return err }

func CopyOf(t *testing.T, dir string) string {
	copied := filepath.Join(t.TempDir(), "copy")
	Must(0, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// QuickTuning tunes on the given paths.
func QuickTuning(t *testing.T, paths ...string) pipeline.Options {
	options := OptionsFor(t, paths...)
	Set(&options.Config, "tune.sensitivity_games", 0, "tune.range", "2:3")
	return options
}

// Harms damage one part.
var Harms = map[string]func(path string) error{
	"deleted": os.Remove,
	"cut":     func(path string) error { return os.Truncate(path, 100) },
}

func WantMine(t *testing.T, dir string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		found := Must(filepath.Glob(filepath.Join(dir, pattern)))
		if len(found) != 1 || string(Must(os.ReadFile(found[0]))) != "mine" {
			t.Errorf("%s was not kept", pattern)
		}
	}
}

// TuningOf gives the answer in a tuning's manifest.
func TuningOf(dir string) (answer *tune.Answer) {
	Must(0, json.Unmarshal(Must(folder.Open(dir)).Manifest.Answer(tune.Kind.AnswerKey), &answer))
	return answer
}

// ComparisonOf gives the answer in a comparison's manifest.
func ComparisonOf(dir string) (answer *compare.Answer) {
	Must(0, json.Unmarshal(Must(folder.Open(dir)).Manifest.Answer(compare.Kind.AnswerKey), &answer))
	return answer
}

// Set gives a config some keys, each followed by its value.
func Set(c *configs.Config, keysAndValues ...any) {
	for pair := range slices.Chunk(keysAndValues, 2) {
		Must(0, c.Set(pair[0].(string), pair[1]))
	}
}

// BestOf does a tuning, and gives the best value of its main parameter.
func BestOf(t *testing.T, options pipeline.Options) float64 {
	Must(pipeline.Tune(t.Context(), options))
	answer := TuningOf(options.Out)
	return answer.Best[answer.Main()]
}
