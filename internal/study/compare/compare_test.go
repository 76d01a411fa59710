package compare_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// compareOptions asks about a run that is stored in options.Paths[0].
func compareOptions(t *testing.T, games int) pipeline.Options {
	options := StudyOptions(t, games)
	options.Config.Exponents = []float64{1, 2.4}
	Set(&options.Config, "tune.range", "")
	options.Config.Models = []influence.Spec{influence.Spec{Family: "bouzy"}.With("dilations", 5).With("erosions", 21), influence.Spec{Family: "nearest"}.With("radius", 2)}
	options.Paths, options.Out = []string{RunTo(t, options)}, filepath.Join(t.TempDir(), "compared")
	return options
}

// precisionAt shares the last places evenly among points that tie for them.
func precisionAt(points []Point, share float64) float64 {
	size := func(p Point) float64 { return math.Abs(p.Value) }
	points = slices.SortedFunc(slices.Values(points), func(a, b Point) int { return cmp.Compare(size(b), size(a)) })
	places := share * float64(len(points))
	cut := size(points[int(math.Ceil(places))-1])
	above, tied := Where(points, func(p Point) bool { return size(p) > cut }), Where(points, func(p Point) bool { return size(p) == cut })
	credit := (places - float64(len(above))) * Mean(tied, Point.Credit)
	for _, p := range above {
		credit += p.Credit()
	}
	return credit / places
}

func TestAComparisonFollowsTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := compareOptions(t, 24)
	Set(&options.Config, "compare.baseline", "nearest")
	Must(pipeline.Compare(t.Context(), options))
	run, specs := options.Paths[0], Must(options.Config.Specs())
	// The games take turns in the two folds, in the order of the seeded sample.
	games := RowsOf(run, folder.Games)
	slices.SortFunc(games, func(a, b folder.Game) int {
		return cmp.Compare(sample.Rank(1, sample.ForFilter, FingerprintOf(&a)), sample.Rank(1, sample.ForFilter, FingerprintOf(&b)))
	})
	inFold := func(fold int) func(Point) bool {
		return func(p Point) bool {
			return slices.IndexFunc(games, func(g folder.Game) bool { return g.GameID == p.Game.GameID })%2 == fold
		}
	}
	rows := RowsOf(options.Out, compare.Standings)
	for _, row := range rows {
		model := slices.IndexFunc(specs, func(s influence.Spec) bool { return s.Name == row.Name })
		inPhase := func(p Point) bool { return row.Phase == "all" || row.Phase == p.Phase }
		all := JudgedPoints(run, specs[model])
		points := Where(all, inPhase)
		claimed := Where(points, func(p Point) bool { return p.Value != 0 })
		crossFitted := func(loss func(float64) float64) (sum float64) {
			for fold := range 2 {
				scored := Where(points, inFold(fold))
				sum += float64(len(scored)) * LossOn(Where(all, inFold(1-fold)), scored, loss)
			}
			return sum / float64(len(points))
		}
		positions := map[[2]int64]bool{}
		for _, p := range points {
			positions[[2]int64{p.Game.GameID, int64(p.Move)}] = true
		}
		for column, c := range map[string]struct{ got, want, within float64 }{
			"games":           {float64(row.Games), 24, 0},
			"positions":       {float64(row.Positions), float64(len(positions)), 0},
			"accuracy":        {row.Accuracy.Accuracy.Value, Mean(points, Point.Credit), 1e-12},
			"coverage":        {row.Coverage.Value, float64(len(claimed)) / float64(len(points)), 1e-12},
			"precision":       {row.Precision.Value, Mean(claimed, Point.Credit), 1e-12},
			"precision_at_25": {row.PrecisionAt25.Value, precisionAt(points, 0.25), 1e-3},
			"precision_at_50": {row.PrecisionAt50.Value, precisionAt(points, 0.5), 1e-3},
			"brier":           {row.Brier.Value, crossFitted(func(p float64) float64 { return (1 - p) * (1 - p) }), 1e-4},
			"logloss":         {row.LogLoss.Value, crossFitted(func(p float64) float64 { return -math.Log(p) }), 1e-4},
		} {
			if !Near(c.got, c.want, c.within) {
				t.Errorf("%s, %s: %s is %v, want %v", row.Name, row.Phase, column, c.got, c.want)
			}
		}
		if want := PairedGain(points, Where(JudgedPoints(run, specs[3]), inPhase)); !SameGain(row.Gain, want) {
			t.Errorf("got %+v, want %+v", row, want)
		}
		if !slices.ContainsFunc(RowsOf(run, scores.Summaries), func(s scores.Summary) bool {
			return int(s.ModelID) == model && s.Phase == row.Phase && s.Target == "area" && s.Accuracy == row.Accuracy
		}) {
			t.Errorf("the run's summary lacks %+v", row)
		}
	}
	if len(rows) != 4*4 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestAComparisonIsTheSameFromRecordsAndOnAnyWorkers(t *testing.T) {
	t.Parallel()
	options := compareOptions(t, 12)
	options.Config.Study.SampleEvery, options.Config.Study.MaxGames, options.Config.Study.Target = 3, 10, "territory"
	Must(pipeline.Compare(t.Context(), options))
	stored := options.Out
	options.Paths, options.Workers = []string{WriteFolder(t, map[string]string{"small.sgf": SmallGames(12)})}, 7
	options.Out = filepath.Join(t.TempDir(), "direct")
	Must(pipeline.Compare(t.Context(), options))
	direct := Rows(t, options.Out)
	for _, name := range []string{"comparison", "coverage", "profiles"} {
		if rows := Rows(t, stored)[name]; rows == nil || !reflect.DeepEqual(rows, direct[name]) {
			t.Errorf("%s: got %v, want %v", name, direct[name], rows)
		}
	}
	if got := ComparisonOf(stored); got.Games != 10 || got.Baseline != "power-2.4-r13" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyAComparisonTakesAnEngine(t *testing.T) {
	t.Parallel()
	options := OptionsFor(t, "never read")
	options.Config.Models = []influence.Spec{{Family: "gnugo"}}
	_, err := pipeline.Run(t.Context(), options)
	WantError(t, err, "seiryoku compare")
}

func TestAFailingEngineLeavesNoComparison(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	// These take every stone of a position, and fail when they are asked about it.
	const agreeable = `sh -c 'while read command rest; do case $command in initial_influence) %s;; *) printf "=\n\n";; esac; done'`
	base := compareOptions(t, 3)
	network := filepath.Join(base.Paths[0], "manifest.json")
	for _, c := range []struct{ family, command, want string }{
		{"gnugo", "no-such-engine", "install"},
		{"gnugo", fmt.Sprintf(agreeable, "echo out of cheese >&2; exit 3"), "out of cheese"},
		{"gnugo", fmt.Sprintf(agreeable, "sleep 600"), "no answer"},
		{"gnugo", fmt.Sprintf(agreeable, `printf "= 1 2\n\n"`), "gave 2 and 2 values for 49 points"},
		{"katago", "no-such-engine", "install"},
		{"katago", `sh -c 'echo no GPU here >&2; exit 1'`, "no GPU here"},
	} {
		options := base
		options.Out = filepath.Join(t.TempDir(), "out")
		Set(&options.Config, "compare.add", c.family)
		o := &options.Config.Ownership
		if o.EngineTimeout = 1; c.family == "gnugo" {
			o.GTPCommand = c.command
		} else {
			o.KataGoCommand, o.KataGoModel = c.command, network
		}
		_, err := pipeline.Compare(t.Context(), options)
		WantError(t, err, c.want)
		if _, err := os.Stat(filepath.Join(options.Out, "comparison")); err == nil {
			t.Errorf("%s left a comparison", c.command)
		}
	}
}

func TestRealEnginesKnowMoreThanTheNearestStone(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	network := os.Getenv("SEIRYOKU_KATAGO_MODEL")
	if _, err := exec.LookPath("gnugo"); err != nil || network == "" {
		t.Skip("set SEIRYOKU_KATAGO_MODEL, and put katago and gnugo on PATH")
	}
	var games strings.Builder
	for _, g := range DemoGames() {
		games.WriteString(gametest.SGF(g, "RE[B+1.5]KM[6.5]"))
	}
	options := OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": games.String()}))
	c := &options.Config
	c.Ownership.KataGoModel = network
	Set(c, "classes", false, "compare.add", "nearest,gnugo,katago", "compare.baseline", "nearest")
	c.Study.SampleEvery, c.Study.MaxGames, c.Study.Moves = 25, 3, "120:"
	var notices []string
	options.Notify = func(notice string) { notices = append(notices, notice) }
	Must(pipeline.Compare(t.Context(), options))
	engines := 0
	for _, row := range RowsOf(options.Out, compare.Standings) {
		if row.Phase == "all" && (row.Family == "gnugo" || row.Family == "katago") {
			if engines++; row.Gain.Gain.Value <= 0 || row.Positions != ComparisonOf(options.Out).Positions {
				t.Errorf("got %+v", row)
			}
		}
	}
	if engines != 2 || !strings.Contains(fmt.Sprint(notices), "take an estimated") {
		t.Errorf("%d engines, and the notices %q", engines, notices)
	}
}
