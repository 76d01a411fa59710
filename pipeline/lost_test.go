package pipeline_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func numberedGames(first, end int) map[string]string {
	files := map[string]string{}
	for number := first; number < end; number++ {
		files[fmt.Sprintf("%02d.sgf", number)] = SmallGame(number, "RE[B+1]", 0)
	}
	return files
}

func TestADamagedArchiveFailsTheJobUnlessAllowed(t *testing.T) {
	t.Parallel()
	for name, harm := range map[string]func([]byte) []byte{
		"cut":     func(data []byte) []byte { return data[:len(data)*3/4] },
		"bad CRC": func(data []byte) []byte { data[len(data)-6]++; return data },
	} {
		archive := WriteArchive(t, numberedGames(0, 27))
		Must(0, os.WriteFile(archive, harm(Must(os.ReadFile(archive))), 0o644))
		options := OptionsFor(t, archive)
		WantError(t, ErrorOf(pipeline.Run(t.Context(), options)), archive)
		WantError(t, ErrorOf(folder.OpenComplete(options.Out)), "not complete")
		finished := Parts(t, options.Out)
		options.AllowDamaged = true
		finding := Must(pipeline.Document(RunTo(t, options))).Finding
		if Untouched(t, options.Out, finished); !strings.Contains(finding, "DAMAGED") {
			t.Errorf("%s: %s", name, finding)
		}
	}
}

func TestAStoredRunInsideAnInputIsRefused(t *testing.T) {
	t.Parallel()
	in := WriteFolder(t, numberedGames(0, 2))
	inner := OptionsFor(t, WriteFolder(t, numberedGames(2, 4)))
	inner.Out = filepath.Join(in, "inner")
	RunTo(t, inner)
	WantError(t, ErrorOf(pipeline.Run(t.Context(), OptionsFor(t, in))), inner.Out)
}

func TestInputsOfOneNameStayTwoGroups(t *testing.T) {
	var runs []string
	for first := range 2 {
		t.Chdir(t.TempDir())
		Must(0, os.CopyFS("games", os.DirFS(WriteFolder(t, numberedGames(3*first, 3*first+3)))))
		runs = append(runs, RunTo(t, OptionsFor(t, "games")))
	}
	options := OptionsFor(t, runs...)
	options.Config.Study.By, options.Config.Exponents = "input", []float64{2}
	Must(pipeline.Compare(t.Context(), options))
	if rows := RowsOf(options.Out, compare.ComparisonGroups); len(rows) != 2 || rows[0].Games != 3 {
		t.Errorf("groups: %+v", rows)
	}
}

func TestAChangedAnswerIsRefused(t *testing.T) {
	t.Parallel()
	options := QuickTuning(t, WriteFolder(t, numberedGames(0, 9)))
	Must(pipeline.Tune(t.Context(), options))
	path := filepath.Join(options.Out, folder.ManifestFile)
	changed := regexp.MustCompile(`("value": 0\.)\d`).ReplaceAll(Must(os.ReadFile(path)), []byte("${1}0"))
	Must(0, os.WriteFile(path, changed, 0o644))
	WantError(t, WriteReport(options.Out), "checksum")
}

func TestAnEarlierWinnerNeedsItsManifest(t *testing.T) {
	enterVersion2(t)
	options := pipeline.Options{Paths: []string{"finished"}, Out: "out", Config: Must(configs.Load("tuning/best.toml"))}
	if trained := options.Config.Models[0].TrainedOn; trained.Board != "9x9" || trained.Tuning != "tuning" {
		t.Errorf("trained on %+v", trained)
	}
	WantError(t, ErrorOf(pipeline.Compare(t.Context(), options)), "no game is left")
	Must(0, os.Rename("tuning/best.toml", "best.toml"))
	options.Config, options.Out = Must(configs.Load("best.toml")), "again"
	WantError(t, ErrorOf(pipeline.Compare(t.Context(), options)), "held-out games are not known")
}

func TestARecipeStartsFromTheRecordsAndNamesNoOtherPath(t *testing.T) {
	archive := WriteArchive(t, numberedGames(0, 4))
	t.Chdir(filepath.Dir(archive))
	stored := RunTo(t, OptionsFor(t, "games.tar.gz"))
	options := OptionsFor(t, stored)
	options.Config.Study.Moves = "2:9"
	Must(pipeline.Compare(t.Context(), options))
	page := string(Must(os.ReadFile(filepath.Join(options.Out, folder.ReportFile))))
	digest := fmt.Sprintf("%x", sha256.Sum256(Must(os.ReadFile(archive))))
	for _, want := range []string{digest, "seiryoku run games.tar.gz", "--moves=2:9"} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %s", want)
		}
	}
	if strings.Contains(page, filepath.Dir(stored)) || strings.Contains(page, "--radius") {
		t.Error("the report has a folder of this machine, or a default setting")
	}
}
