package tune_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/pipeline"
	"github.com/seiryoku-go/seiryoku/stats"
)

func TestTuneRecoversAPlantedExponent(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, exponent := range []float64{0.73, 1.42, 2.4, 3.87, 6.11, 7.6} {
		options := plantedOptions(t, plantedGames(1, 300, power(exponent), bySign))
		result := BestOf(t, options)
		t.Logf("planted %g, found %g", exponent, result)
		if held := TuningOf(options.Out).HeldOut; math.Abs(result-exponent) > 0.05 || held.Value < 0.995 {
			t.Errorf("planted %g, found %+v with held-out score %+v", exponent, result, held)
		}
		winner := Must(Must(configs.Load(filepath.Join(options.Out, folder.WinnerFile))).Specs())
		if len(winner) != 1 || winner[0].Value("exponent") != result {
			t.Errorf("the winning config gives %+v", winner)
		}
	}
}

func TestTuneRecoversAPlantedBase(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(2, 100, func(d float64) float64 { return math.Pow(0.37, d) }, bySign))
	Set(&options.Config, "tune.parameter", "base")
	result := BestOf(t, options)
	winner := Must(Must(configs.Load(filepath.Join(options.Out, folder.WinnerFile))).Specs())
	if result != 0.37 || len(winner) != 1 || winner[0].Value("base") != 0.37 || TuningOf(options.Out).Gains[1].Interval[0] <= 0 {
		t.Errorf("found %+v, and the config %+v", TuningOf(options.Out), winner)
	}
}

func TestLossesRecoverThePlantedExponentAndScale(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	games := plantedGames(3, 400, power(1.8), byChance)
	for objective, loss := range map[string]stats.Loss{"brier": stats.Brier, "logloss": stats.LogLoss} {
		options := plantedOptions(t, games)
		Set(&options.Config, "tune.objective", objective, "tune.range", "1.5:2.2")
		options.Config.Exponents, options.Config.MapsEvery = []float64{1.8}, plantedMoves
		if result := BestOf(t, options); math.Abs(result-1.8) > 0.1 {
			t.Errorf("%s: found %+v", objective, result)
		}
		var scale, binned, exact float64
		for _, row := range RowsOf(options.Out, tune.Curves) {
			if row.Exponent.Value == 1.8 {
				scale, binned = row.Scale.Value, binned+row.Loss.Value
			}
		}
		owners := RowsOf(options.Out, folder.Games)
		for i, m := range MapsOf(options.Out, "13x13") {
			for p, value := range m.Influence {
				if m.Stones[p] == board.Empty {
					exact += loss(scale * float64(value) * float64(owners[i].Ownership[p]))
				}
			}
		}
		if math.Abs(scale-3) > 0.15 || math.Abs(binned/exact-1) > 1e-4 {
			t.Errorf("%s: scale %g, want 3; loss %g from bins and %g point by point", objective, scale, binned, exact)
		}
	}
}

func TestTuneAgreesWithTheRunAndWithItself(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := OptionsFor(t, WriteFolder(t, UntidyFiles()))
	options.Config.Study.Target = "territory"
	Set(&options.Config, "tune.range", "2:3", "tune.sensitivity_games", 1)
	Must(pipeline.Tune(t.Context(), options))
	tuning := TuningOf(options.Out)
	if tuning.Games != 3 || !strings.Contains(fmt.Sprint(tuning.Warnings), "Too few") || !strings.Contains(fmt.Sprint(tuning.Notes), "other board sizes") {
		t.Errorf("%+v", tuning)
	}
	var got folder.Accuracy
	for _, row := range RowsOf(options.Out, tune.CurveGames) {
		if row.Exponent.Value == 2.4 {
			got.Judged, got.Hits, got.Misses = got.Judged+int64(row.Judged), got.Hits+int64(row.Hits), got.Misses+int64(row.Misses)
		}
	}
	want := RowsOf(options.Out, scores.Summaries)[15] // 19x19, the second model, territory, all.
	if got.Judged != want.Judged || got.Hits != want.Hits || got.Misses != want.Misses {
		t.Errorf("curve_games adds up to %+v, and summary has %+v", got, want)
	}

	stored := OptionsFor(t, options.Out)
	stored.Config, stored.Workers = options.Config, 1
	Must(pipeline.Tune(t.Context(), stored))
	direct := Rows(t, options.Out)
	for name, rows := range Rows(t, stored.Out) {
		if !reflect.DeepEqual(rows, direct[name]) || reflect.ValueOf(rows).Len() == 0 && !slices.Contains([]string{"kernel", "groups", "slices"}, name) {
			t.Errorf("%s is empty, or differs when tuned from the stored run", name)
		}
	}
	stored.Config.Ownership.Playouts = 7
	_, err := pipeline.Tune(t.Context(), stored)
	WantError(t, err, "other ownership settings")

	stored.Config.Ownership.Playouts, stored.Config.Study.Moves, stored.Overwrite = 0, "5000:", true
	_, err = pipeline.Tune(t.Context(), stored)
	WantError(t, err, "at the chosen --moves")
	if !reflect.DeepEqual(TuningOf(stored.Out), TuningOf(options.Out)) || len(Rows(t, stored.Out)) == 0 {
		t.Error("a job that failed took the place of the old results")
	}
	stored.Out = filepath.Join(t.TempDir(), "failed")
	WantError(t, ErrorOf(pipeline.Tune(t.Context(), stored)), "at the chosen --moves")
	WantError(t, ErrorOf(pipeline.Merge(t.Context(), stored.Out, pipeline.Runtime{})), "unfinished tuning")
}

func TestTuneSaysWhenItCannotAnswer(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(4, 20, power(1), bySign))
	Set(&options.Config, "tune.range", "2:3")
	if Must(pipeline.Tune(t.Context(), options)); !TuningOf(options.Out).AtRangeEnd || !strings.Contains(fmt.Sprint(TuningOf(options.Out).Warnings), "end of the range") {
		t.Errorf("%+v", TuningOf(options.Out))
	}
	options.Config.Study.Moves, options.Overwrite = "500:", true
	_, err := pipeline.Tune(t.Context(), options)
	WantError(t, err, "at the chosen --moves")
	_, err = pipeline.Tune(t.Context(), OptionsFor(t, WriteFolder(t, map[string]string{"g.sgf": "(;RE[B+R];B[cc])"})))
	WantError(t, err, "no game has final ownership")
}
