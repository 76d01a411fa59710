package tune_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/job"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// winnerOf reads a tuning's best.toml.
func winnerOf(t *testing.T, dir string) influence.Spec {
	t.Helper()
	specs := Must(Must(configs.Load(filepath.Join(dir, folder.WinnerFile))).Specs())
	if len(specs) != 1 || !specs[0].Equal(TuningOf(dir).Winner) {
		t.Fatalf("best.toml gives %+v, and the answer %+v", specs, TuningOf(dir).Winner)
	}
	return specs[0]
}

func TestAJointSearchRecoversBothParameters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, planted := range []struct{ exponent, radius float64 }{{1.3, 5}, {2.15, 7.5}, {0.8, 9}} {
		options := plantedOptions(t, plantedGames(5, 150, within(planted.radius, power(planted.exponent)), bySign))
		Set(&options.Config, "tune.parameter", "exponent,radius")
		Must(pipeline.Tune(t.Context(), options))
		got, winner := TuningOf(options.Out), winnerOf(t, options.Out)
		radii := got.Intervals["radius"]
		if !Near(winner.Value("exponent"), planted.exponent, 0.03) || winner.Value("radius") != planted.radius ||
			radii[0] > planted.radius || radii[1] < planted.radius || got.Best["exponent"] != *got.BestExponent {
			t.Errorf("planted %v, found %+v", planted, got)
		}
	}
}

func TestARangeFinerThanTheUsualGridIsSearched(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(6, 5, power(3), bySign))
	Set(&options.Config, "tune.range", "2.001:2.004")
	Must(pipeline.Tune(t.Context(), options))
	if best := winnerOf(t, options.Out).Value("exponent"); best < 2.001 || best > 2.004 {
		t.Errorf("the best exponent is %v", best)
	}
}

func TestAConfigOfBouzyAloneTunesBouzy(t *testing.T) {
	t.Parallel()
	options := StudyOptions(t, 12)
	c := &options.Config
	c.Exponents, c.Models = nil, []influence.Spec{{Family: "bouzy"}}
	Set(c, "tune.range", "dilations=1:3,erosions=0:2")
	Set(c, "tune.sensitivity_games", 2)
	Must(pipeline.Tune(t.Context(), options))
	got, best := TuningOf(options.Out), 0.0
	accuracy := func(spec influence.Spec) float64 {
		return Mean(Where(JudgedPoints(options.Out, spec), func(p Point) bool { return !p.HeldOut }), Point.Credit)
	}
	for i := range 9 {
		best = max(best, accuracy(influence.Spec{Family: "bouzy"}.With("dilations", float64(1+i/3)).With("erosions", float64(i%3))))
	}
	if got.Family != "bouzy" || got.BestExponent != nil || len(got.Gains) != 3 || accuracy(winnerOf(t, options.Out)) != best {
		t.Errorf("got %+v, and the best accuracy is %v", got, best)
	}
}

func TestASettingThatTheSearchWouldIgnoreIsRefused(t *testing.T) {
	t.Parallel()
	for want, change := range map[string]func(*configs.Config){
		"radii: a tuning searches at one radius": func(c *configs.Config) { c.Radii = []float64{3, 4.5, 13} },
		"cannot tune exponent of bouzy": func(c *configs.Config) {
			c.Exponents, c.Models = nil, []influence.Spec{{Family: "bouzy"}}
			Set(c, "tune.parameter", "exponent")
		},
		"could both be tuned": func(c *configs.Config) {
			c.Exponents, c.Models = nil, []influence.Spec{{Family: "bouzy"}, {Family: "nearest"}}
		},
		"tune.model":                func(c *configs.Config) { Set(c, "tune.model", "nobody") },
		"say which of":              func(c *configs.Config) { Set(c, "tune.parameter", "exponent,radius", "tune.range", "1:3") },
		"radius is not tuned":       func(c *configs.Config) { Set(c, "tune.parameter", "exponent", "tune.range", "radius=1:3") },
		"name each parameter once":  func(c *configs.Config) { Set(c, "tune.parameter", "exponent,Exponent") },
		"so it takes no range":      func(c *configs.Config) { Set(c, "tune.parameter", "shape", "tune.range", "1:3") },
		"a shape is fitted alone":   func(c *configs.Config) { Set(c, "tune.parameter", "shape,radius") },
		"cannot be fitted with wal": func(c *configs.Config) { c.Walls = "block"; Set(c, "tune.parameter", "shape") },
	} {
		options := OptionsFor(t, "never read")
		change(&options.Config)
		_, err := pipeline.Tune(t.Context(), options)
		WantError(t, err, want)
	}
}

// bumpy falls, rises again at distance 2, and is negative at 3.
func bumpy(distance float64) float64 {
	return map[int]float64{1: 1, 2: 0.2, 4: 0.7, 5: 0.3, 9: -0.25}[int(math.Round(distance*distance))]
}

func TestAShapeFollowsAPlantedKernel(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for name, owner := range map[string]func(float64) float64{"by chance": byChance, "by sign": bySignOrToss} {
		options := plantedOptions(t, plantedGames(7, 400, bumpy, owner))
		options.Config.Radius = 5
		Set(&options.Config, "tune.parameter", "shape")
		Must(pipeline.Tune(t.Context(), options))
		rows, covered := RowsOf(options.Out, tune.Kernels), 0
		for _, row := range rows {
			want := bumpy(row.Distance)
			covered += int(One(row.Low.Value <= want && want <= row.High.Value))
			if !Near(row.Weight, want, 0.04) || row.High.Value-row.Low.Value > 0.1 {
				t.Errorf("%s: got %+v, want %v", name, row, want)
			}
		}
		got := TuningOf(options.Out)
		if len(rows) != 14 || name == "by chance" && covered < 11 || rows[0].Weight != 1 || winnerOf(t, options.Out).Weights()[2].Weight != rows[2].Weight {
			t.Errorf("%s: %d of %d intervals hold the planted weight", name, covered, len(rows))
		}
		if len(got.Rivals) != 2 || got.Rivals[0].Gain.Interval[0] <= 0 || got.Rivals[1].Gain.Interval[0] <= 0 {
			t.Errorf("%s: the shape does not beat %+v", name, got.Rivals)
		}
	}
}

func bySignOrToss(influence float64) float64 { return 1 / (1 + math.Exp(-1e6*influence)) }

// The fit adds stones up in its own way. Here the marks come from the model that it must match.
func TestAShapeIsFittedUnderTheOptionsOfItsModel(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	planted := []influence.Weight{{DX: 1, DY: 0, Weight: 1}, {DX: 1, DY: 1, Weight: 0.2}, {DX: 2, DY: 0, Weight: 0.7}}
	for _, spec := range []influence.Spec{influence.Spec{}.With("edge", "mirror"), influence.Spec{}.With("edge", "normalize"), influence.Spec{}.With("strength", "fitted")} {
		spec.Family = "kernel"
		options := plantedOptions(t, gamesMarkedBy(8, 300, Must(influence.New(spec.With("weights", planted))), byChance))
		c := &options.Config
		c.Radius, c.Edge, c.Strength = 2, spec.Text("edge"), spec.Text("strength")
		Set(c, "tune.parameter", "shape")
		Must(pipeline.Tune(t.Context(), options))
		winner := winnerOf(t, options.Out)
		for i, got := range winner.Weights() {
			if !Near(got.Weight, planted[i].Weight, 0.05) || winner.Text("edge") != c.Edge || winner.Text("strength") != c.Strength {
				t.Errorf("%s: got %+v, want %+v", winner.Name, got, planted[i])
			}
		}
	}
}

func TestSearchesDoNotDependOnTheWorkers(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, parameter := range []string{"shape", "base,radius"} {
		options := StudyOptions(t, 12)
		c := &options.Config
		c.Study.Target = "territory"
		Set(c, "tune.parameter", parameter, "tune.range", "", "tune.sensitivity_games", 0)
		Must(pipeline.Tune(t.Context(), options))
		first := options.Out
		options.Out, options.Workers = filepath.Join(t.TempDir(), "again"), 5
		Must(pipeline.Tune(t.Context(), options))
		SameRows(t, options.Out, first)
		if got := TuningOf(first); !reflect.DeepEqual(got, TuningOf(options.Out)) || strings.Contains(fmt.Sprint(got.Warnings), "converged") {
			t.Errorf("got %+v and %+v", got, TuningOf(options.Out))
		}
	}
}

// The plain twin of a search with a pilot scores the whole first grid on all games.
func TestAPilotChangesNoOptimum(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := plantedOptions(t, plantedGames(1, 1300, power(3.3), byChance))
	options.Config.Study.Holdout = 0
	Set(&options.Config, "tune.sensitivity_games", 0, "outlook", false)
	best := BestOf(t, options)
	j := Must(job.Resolve(options.Config))
	pool := Must(study.Load(t.Context(), Must(folder.Open(options.Out)), j, 2))
	var specs []influence.Spec
	for hundredths := 50; hundredths <= 800; hundredths += 25 {
		specs = append(specs, Must(influence.Spec{}.With("exponent", float64(hundredths)/100).Resolve()))
	}
	specs = append(specs, TuningOf(options.Out).Winner)
	results := Must(Must(pool.Study(pool.Question(), study.Positions)).Score(t.Context(), specs, study.Scoring{}))
	for i, spec := range specs {
		if results.Tally(i, study.Whole).Credit() > results.Tally(len(specs)-1, study.Whole).Credit() {
			t.Errorf("%s beats the winner, %v", spec.Name, best)
		}
	}
	if found := TuningOf(options.Out).Interval; found[0] > 3.3 || found[1] < 3.3 {
		t.Errorf("found %+v", found)
	}
}

func byChance(influence float64) float64 { return 1 / (1 + math.Exp(-3*influence)) }

func within(radius float64, weight func(float64) float64) func(float64) float64 {
	return func(d float64) float64 { return weight(d) * float64(One(d <= radius)) }
}

var slowMaps atomic.Int64

func init() {
	influence.Register(influence.Family{
		Name: "slow", Parameters: []influence.Parameter{{Name: "decay", Min: 0.5, Max: 8, Default: 2}},
		New: func(spec influence.Spec) (influence.Model, error) {
			model, err := influence.New(influence.Spec{}.With("exponent", spec.Value("decay")))
			return influence.Func(func(size board.Size, stones []board.Color, values []float32) {
				slowMaps.Add(1)
				copy(values, influence.Compute(model, size, stones))
			}), err
		},
	})
}

func TestASlowModelCostsAtMostThirtyPasses(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := plantedOptions(t, plantedGames(9, 150, power(1.7), bySign))
	options.Paths, options.Out = []string{RunTo(t, options)}, filepath.Join(t.TempDir(), "tuned")
	Set(&options.Config, "tune.model", "slow")
	best, got := BestOf(t, options), TuningOf(options.Out)
	if passes := slowMaps.Load() / got.Positions; passes >= 30 || !Near(best, 1.7, 0.03) || got.Interval[0] > 1.7 || got.Interval[1] < 1.7 {
		t.Errorf("%d passes found %v, in %v", passes, best, got.Interval)
	}
}
