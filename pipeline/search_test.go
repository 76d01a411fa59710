package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// winnerOf reads a tuning's best.toml.
func winnerOf(t *testing.T, dir string) influence.Spec {
	t.Helper()
	specs := must(must(configs.Load(filepath.Join(dir, folder.WinnerFile))).Specs())
	if len(specs) != 1 || specs[0] != tuningOf(dir).Winner {
		t.Fatalf("best.toml gives %+v, and the answer %+v", specs, tuningOf(dir).Winner)
	}
	return specs[0]
}

func within(radius float64, weight func(float64) float64) func(float64) float64 {
	return func(d float64) float64 { return weight(d) * float64(one(d <= radius)) }
}

func TestAJointSearchRecoversBothParameters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, planted := range []struct{ exponent, radius float64 }{{1.3, 5}, {2.15, 7.5}, {0.8, 9}} {
		options := plantedOptions(t, plantedGames(5, 150, within(planted.radius, power(planted.exponent)), bySign))
		options.Config.Tune.Parameter = "exponent,radius"
		must(Tune(ctx, options))
		got, winner := tuningOf(options.Out), winnerOf(t, options.Out)
		radii := got.Intervals["radius"]
		if !near(winner.Exponent, planted.exponent, 0.03) || winner.Radius != planted.radius ||
			radii[0] > planted.radius || radii[1] < planted.radius || got.Best["exponent"] != *got.BestExponent {
			t.Errorf("planted %v, found %+v", planted, got)
		}
	}
}

func TestARangeFinerThanTheUsualGridIsSearched(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(6, 5, power(3), bySign))
	options.Config.Tune.Range = "2.001:2.004"
	must(Tune(ctx, options))
	if best := winnerOf(t, options.Out).Exponent; best < 2.001 || best > 2.004 {
		t.Errorf("the best exponent is %v", best)
	}
}

func TestAConfigOfBouzyAloneTunesBouzy(t *testing.T) {
	t.Parallel()
	options := studyOptions(t, 12)
	c := &options.Config
	c.Exponents, c.Models, c.Tune.Range = nil, []influence.Spec{{Family: "bouzy"}}, "dilations=1:3,erosions=0:2"
	c.Tune.SensitivityGames = 2
	must(Tune(ctx, options))
	got, best := tuningOf(options.Out), 0.0
	accuracy := func(spec influence.Spec) float64 {
		return mean(where(judgedPoints(options.Out, spec), func(p point) bool { return !p.heldOut }), point.credit)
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
			c.Exponents, c.Models, c.Tune.Parameter = nil, []influence.Spec{{Family: "bouzy"}}, "exponent"
		},
		"could both be tuned": func(c *configs.Config) {
			c.Exponents, c.Models = nil, []influence.Spec{{Family: "bouzy"}, {Family: "nearest"}}
		},
		"tune.model":                func(c *configs.Config) { c.Tune.Model = "nobody" },
		"say which of":              func(c *configs.Config) { c.Tune.Parameter, c.Tune.Range = "exponent,radius", "1:3" },
		"radius is not tuned":       func(c *configs.Config) { c.Tune.Parameter, c.Tune.Range = "exponent", "radius=1:3" },
		"name each parameter once":  func(c *configs.Config) { c.Tune.Parameter = "exponent,Exponent" },
		"so it takes no range":      func(c *configs.Config) { c.Tune.Parameter, c.Tune.Range = "shape", "1:3" },
		"a shape is fitted alone":   func(c *configs.Config) { c.Tune.Parameter = "shape,radius" },
		"cannot be fitted with wal": func(c *configs.Config) { c.Tune.Parameter, c.Walls = "shape", "block" },
	} {
		options := optionsFor(t, "never read")
		change(&options.Config)
		_, err := Tune(ctx, options)
		wantError(t, err, want)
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
		options.Config.Tune.Parameter, options.Config.Radius = "shape", 5
		must(Tune(ctx, options))
		rows, covered := rowsOf(options.Out, folder.Kernels), 0
		for _, row := range rows {
			want := bumpy(row.Distance)
			covered += int(one(row.Low.Value <= want && want <= row.High.Value))
			if !near(row.Weight, want, 0.04) || row.High.Value-row.Low.Value > 0.1 {
				t.Errorf("%s: got %+v, want %v", name, row, want)
			}
		}
		got := tuningOf(options.Out)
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
	for _, spec := range []influence.Spec{{Edge: "mirror"}, {Edge: "normalize"}, {Strength: "fitted"}} {
		spec.Family = "kernel"
		options := plantedOptions(t, gamesMarkedBy(8, 300, must(influence.New(spec.WithWeights(planted))), byChance))
		c := &options.Config
		c.Tune.Parameter, c.Radius, c.Edge, c.Strength = "shape", 2, cmp.Or(spec.Edge, "none"), cmp.Or(spec.Strength, "none")
		must(Tune(ctx, options))
		winner := winnerOf(t, options.Out)
		for i, got := range winner.Weights() {
			if !near(got.Weight, planted[i].Weight, 0.05) || winner.Edge != c.Edge || winner.Strength != c.Strength {
				t.Errorf("%s: got %+v, want %+v", winner.Name, got, planted[i])
			}
		}
	}
}

func TestSearchesDoNotDependOnTheWorkers(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, parameter := range []string{"shape", "base,radius"} {
		options := studyOptions(t, 12)
		c := &options.Config
		c.Tune.Parameter, c.Tune.Range, c.Tune.Target, c.Tune.SensitivityGames = parameter, "", "territory", 0
		must(Tune(ctx, options))
		first := options.Out
		options.Out, options.Workers = filepath.Join(t.TempDir(), "again"), 5
		must(Tune(ctx, options))
		runtest.SameRows(t, options.Out, first)
		if got := tuningOf(first); !reflect.DeepEqual(got, tuningOf(options.Out)) || strings.Contains(fmt.Sprint(got.Warnings), "converged") {
			t.Errorf("got %+v and %+v", got, tuningOf(options.Out))
		}
	}
}

// The plain twin of a search with a pilot scores the whole first grid on all games.
func TestAPilotChangesNoOptimum(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := plantedOptions(t, plantedGames(1, 1300, power(3.3), byChance))
	options.Config.Tune.Holdout, options.Config.Tune.SensitivityGames, options.Config.Outlook = 0, 0, false
	found := must(Tune(ctx, options))
	j := must(job.Resolve(options.Config))
	pool := must(study.Load(ctx, must(folder.Open(options.Out)), j, 2))
	var specs []influence.Spec
	for hundredths := 50; hundredths <= 800; hundredths += 25 {
		specs = append(specs, must(influence.Spec{Exponent: float64(hundredths) / 100}.Resolve()))
	}
	specs = append(specs, tuningOf(options.Out).Winner)
	trials := must(must(pool.Study(pool.Question(), study.Positions)).Try(ctx, "accuracy", specs, func(int) {}))
	for _, trial := range trials {
		if gain := trials[len(trials)-1].Gain(trial, study.Train); gain.Value < 0 {
			t.Errorf("%s beats the winner, %v", trial.Spec.Name, found.Best)
		}
	}
	if found.Low > 3.3 || found.High < 3.3 {
		t.Errorf("found %+v", found)
	}
}
