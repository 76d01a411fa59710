package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/stats"
)

const plantedMoves = 30

// plantedGames is gamesMarkedBy a plain sum over the stones.
func plantedGames(seed uint64, count int, weight func(distance float64) float64, owner func(influence float64) float64) string {
	var weights [2*13*13 + 1]float64
	for squared := 1; squared <= 13*13; squared++ {
		weights[squared] = weight(math.Sqrt(float64(squared)))
	}
	return gamesMarkedBy(seed, count, influence.Func(func(_ board.Size, stones []board.Color, values []float32) {
		for p := range stones {
			sum := 0.0
			for q, color := range stones {
				dx, dy := p%13-q%13, p/13-q/13
				sum += float64(color) * weights[dx*dx+dy*dy]
			}
			values[p] = float32(sum)
		}
	}), owner)
}

// gamesMarkedBy marks each empty point of a random position for Black with the chance that owner gives its influence.
func gamesMarkedBy(seed uint64, count int, model influence.Model, owner func(influence float64) float64) string {
	size, random := board.Size{Width: 13, Height: 13}, rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	for range count {
		g := gametest.Random(random.Uint64(), size, plantedMoves)
		stones := gametest.Replay(g).Final()
		for p, value := range influence.Compute(model, size, stones) {
			if black := random.Float64() < owner(float64(value)); stones[p] == board.Empty && black {
				g.BlackMarks = append(g.BlackMarks, board.Point(p))
			} else if stones[p] == board.Empty {
				g.WhiteMarks = append(g.WhiteMarks, board.Point(p))
			}
		}
		text.WriteString(gametest.SGF(g, ""))
	}
	return text.String()
}

func power(exponent float64) func(float64) float64 {
	return func(d float64) float64 { return math.Pow(d, -exponent) }
}

func bySign(influence float64) float64 { return float64(one(influence > 0)) }

func byChance(influence float64) float64 { return 1 / (1 + math.Exp(-3*influence)) }

func plantedOptions(t testing.TB, games string) Options {
	options := optionsFor(t, writeFolder(t, map[string]string{"planted.sgf": games}))
	options.Config.Classes, options.Config.Tune.SensitivityGames = false, 0
	options.Config.Tune.Moves = configs.Span(fmt.Sprint(plantedMoves))
	return options
}

func tuningOf(dir string) *folder.Tuning { return must(folder.Open(dir)).Manifest.Tuning }

func TestTuneRecoversAPlantedExponent(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	for _, exponent := range []float64{0.73, 1.42, 2.4, 3.87, 6.11, 7.6} {
		options := plantedOptions(t, plantedGames(1, 300, power(exponent), bySign))
		result := must(Tune(ctx, options))
		t.Logf("planted %g, found %g", exponent, result.Best)
		if held := tuningOf(options.Out).HeldOut; math.Abs(result.Best-exponent) > 0.05 || held.Value < 0.995 {
			t.Errorf("planted %g, found %+v with held-out score %+v", exponent, result, held)
		}
		winner := must(must(configs.Load(filepath.Join(options.Out, folder.WinnerFile))).Specs())
		if len(winner) != 1 || winner[0].Exponent != result.Best {
			t.Errorf("the winning config gives %+v", winner)
		}
	}
}

func TestTuneRecoversAPlantedBase(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(2, 100, func(d float64) float64 { return math.Pow(0.37, d) }, bySign))
	options.Config.Tune.Parameter = "base"
	result := must(Tune(ctx, options))
	winner := must(must(configs.Load(filepath.Join(options.Out, folder.WinnerFile))).Specs())
	if result.Best != 0.37 || len(winner) != 1 || winner[0].Base != 0.37 || tuningOf(options.Out).Gains[1].Interval[0] <= 0 {
		t.Errorf("found %+v, and the config %+v", tuningOf(options.Out), winner)
	}
}

func TestLossesRecoverThePlantedExponentAndScale(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	games := plantedGames(3, 400, power(1.8), byChance)
	for objective, loss := range map[string]stats.Loss{"brier": stats.Brier, "logloss": stats.LogLoss} {
		options := plantedOptions(t, games)
		options.Config.Tune.Objective, options.Config.Tune.Range = objective, "1.5:2.2"
		options.Config.Exponents, options.Config.MapsEvery = []float64{1.8}, plantedMoves
		if result := must(Tune(ctx, options)); math.Abs(result.Best-1.8) > 0.1 {
			t.Errorf("%s: found %+v", objective, result)
		}
		var scale, binned, exact float64
		for _, row := range rowsOf(options.Out, folder.Curves) {
			if row.Exponent.Value == 1.8 {
				scale, binned = row.Scale.Value, binned+row.Loss.Value
			}
		}
		owners := rowsOf(options.Out, folder.Games)
		for i, m := range mapsOf(options.Out, "13x13") {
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
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	options.Config.Tune.Target, options.Config.Tune.Range, options.Config.Tune.SensitivityGames = "territory", "2:3", 1
	must(Tune(ctx, options))
	tuning := tuningOf(options.Out)
	if tuning.Games != 3 || !strings.Contains(fmt.Sprint(tuning.Warnings), "Too few") || !strings.Contains(fmt.Sprint(tuning.Notes), "other board sizes") {
		t.Errorf("%+v", tuning)
	}
	var got folder.Accuracy
	for _, row := range rowsOf(options.Out, folder.CurveGames) {
		if row.Exponent.Value == 2.4 {
			got.Judged, got.Hits, got.Misses = got.Judged+int64(row.Judged), got.Hits+int64(row.Hits), got.Misses+int64(row.Misses)
		}
	}
	want := rowsOf(options.Out, folder.Summaries)[15] // 19x19, the second model, territory, all.
	if got.Judged != want.Judged || got.Hits != want.Hits || got.Misses != want.Misses {
		t.Errorf("curve_games adds up to %+v, and summary has %+v", got, want)
	}

	stored := optionsFor(t, options.Out)
	stored.Config, stored.Workers = options.Config, 1
	must(Tune(ctx, stored))
	direct := runtest.Rows(t, options.Out)
	for name, rows := range runtest.Rows(t, stored.Out) {
		if !reflect.DeepEqual(rows, direct[name]) || reflect.ValueOf(rows).Len() == 0 && name != "kernel" && name != "groups" {
			t.Errorf("%s is empty, or differs when tuned from the stored run", name)
		}
	}
	stored.Config.Ownership.IncludeResigned = true
	_, err := Tune(ctx, stored)
	wantError(t, err, "other ownership settings")

	stored.Config.Ownership.IncludeResigned, stored.Config.Tune.Moves, stored.Overwrite = false, "5000:", true
	_, err = Tune(ctx, stored)
	wantError(t, err, "at the chosen --moves")
	_, err = Merge(ctx, stored.Out, Runtime{})
	wantError(t, err, "unfinished tuning")
}

func TestTuneSaysWhenItCannotAnswer(t *testing.T) {
	t.Parallel()
	options := plantedOptions(t, plantedGames(4, 20, power(1), bySign))
	options.Config.Tune.Range = "2:3"
	if must(Tune(ctx, options)); !tuningOf(options.Out).AtRangeEnd || !strings.Contains(fmt.Sprint(tuningOf(options.Out).Warnings), "end of the range") {
		t.Errorf("%+v", tuningOf(options.Out))
	}
	options.Config.Tune.Moves, options.Overwrite = "500:", true
	_, err := Tune(ctx, options)
	wantError(t, err, "at the chosen --moves")
	_, err = Tune(ctx, optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;RE[B+R];B[cc])"})))
	wantError(t, err, "no game has final ownership")
}
