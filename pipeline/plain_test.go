package pipeline

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/stats"
)

// The tests of this file compute the tables of a study again, a point at a time, with each map made afresh.

// point is one judged point of one position.
type point struct {
	game               *folder.Game
	move, line         int
	phase              string
	territory, heldOut bool
	value, owner       float64
}

func (p point) margin() float64 { return p.value * p.owner }

func (p point) credit() float64 {
	if p.value == 0 {
		return 0.5
	}
	return float64(one(p.margin() > 0))
}

// smallGames are random 7x7 games of five eras. Their marks follow the stones loosely, and leave no point open.
func smallGames(count int) string {
	size, model := board.Size{Width: 7, Height: 7}, must(influence.New(influence.Spec{Exponent: 1.5}))
	var text strings.Builder
	for i := range count {
		g := gametest.Random(uint64(i), size, 22+i%5)
		stones := gametest.Replay(g).Final()
		for p, value := range influence.Compute(model, size, stones) {
			if black := (value > 0) != ((p+i)%9 == 0); stones[p] == board.Empty && black {
				g.BlackMarks = append(g.BlackMarks, board.Point(p))
			} else if stones[p] == board.Empty {
				g.WhiteMarks = append(g.WhiteMarks, board.Point(p))
			}
		}
		text.WriteString(gametest.SGF(g, fmt.Sprintf("DT[%d]", []int{1850, 1930, 1970, 2010, 2021}[i%5])))
	}
	return text.String()
}

// judgedPoints needs a run of square boards that stored every position.
func judgedPoints(dir string, spec influence.Spec) (points []point) {
	model, games := must(influence.New(spec)), map[int64]*folder.Game{}
	for _, g := range rowsOf(dir, folder.Games) {
		games[g.GameID] = &g
	}
	for _, position := range rowsOf(dir, folder.Positions) {
		g, move := games[position.GameID], int(position.Move)
		phase := []string{"opening", "middle", "endgame"}[one(move*361 > 50*len(position.Stones))+one(move*361 > 150*len(position.Stones))]
		heldOut := sample.Rank(1, sample.ForSplit, fingerprintOf(g)) < 0.3
		for p, value := range influence.Compute(model, g.Size(), position.Stones) {
			if g.Ownership != nil && g.Ownership[p] != board.Empty && position.Stones[p] == board.Empty {
				territory := g.FinalStones[p] != g.Ownership[p]
				points = append(points, point{g, move, g.Size().Line(board.Point(p)), phase, territory, heldOut, float64(value), float64(g.Ownership[p])})
			}
		}
	}
	return points
}

func fingerprintOf(g *folder.Game) game.Fingerprint {
	return must(game.ParseFingerprint(g.Fingerprint))
}

func where(points []point, keep func(point) bool) []point {
	return slices.DeleteFunc(slices.Clone(points), func(p point) bool { return !keep(p) })
}

func mean(points []point, of func(point) float64) (sum float64) {
	for _, p := range points {
		sum += of(p)
	}
	return sum / float64(len(points))
}

// pairedGain takes two models' views of the same points, and resamples whole games.
func pairedGain(points, baseline []point) stats.Estimate {
	byGame := map[*folder.Game][2]float64{}
	for i, p := range points {
		sums := byGame[p.game]
		byGame[p.game] = [2]float64{sums[0] + p.credit() - baseline[i].credit(), sums[1] + 1}
	}
	bootstrap := stats.NewBootstrap(1, 2)
	for g, sums := range byGame {
		bootstrap.Add(fingerprintOf(g), sums[:])
	}
	e := stats.Ratio(bootstrap.Sum(0), bootstrap.Sum(1))
	e.Value = mean(points, point.credit) - mean(baseline, point.credit)
	return e
}

func near(got, want, within float64) bool { return math.Abs(got-want) <= within }

func sameGain(got folder.Gain, want stats.Estimate) bool {
	return near(got.Gain.Value, want.Value, 1e-12) && got.Low.Value == want.Low && got.High.Value == want.High
}

func studyOptions(t *testing.T, games int) Options {
	options := optionsFor(t, writeFolder(t, map[string]string{"small.sgf": smallGames(games)}))
	c := &options.Config
	c.Classes, c.PositionsEvery, c.Tune.SampleEvery, c.Tune.Range = false, 1, 1, "1:3"
	return options
}

func TestDifferencesFollowTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := studyOptions(t, 30)
	out, specs := runTo(t, options), must(options.Config.Specs())
	rows := rowsOf(out, folder.Differences)
	for _, row := range rows {
		keep := func(p point) bool {
			return (row.Phase == "all" || row.Phase == p.phase) && (row.Target == "area" || p.territory)
		}
		want := pairedGain(where(judgedPoints(out, specs[row.ModelID]), keep), where(judgedPoints(out, specs[1]), keep))
		if row.BaselineID != 1 || !sameGain(row.Gain, want) {
			t.Errorf("got %+v, want %+v", row, want)
		}
	}
	if len(rows) != 2*2*4 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestCalibrationFollowsTheDefinitions(t *testing.T) {
	t.Parallel()
	options := studyOptions(t, 30)
	options.Config.Tune.SensitivityGames = 0
	best := must(Tune(ctx, options)).Best
	type bin struct {
		exponent  float64
		edge      string
		line      int
		low, high float64
	}
	got, want := map[bin][2]int64{}, map[bin][2]int64{}
	for _, row := range rowsOf(options.Out, folder.Calibrations) {
		key := bin{row.Exponent.Value, row.Edge, int(row.Line), math.Inf(-1), math.Inf(1)}
		if row.InfluenceLow.Valid {
			key.low = row.InfluenceLow.Value
		}
		if row.InfluenceHigh.Valid {
			key.high = row.InfluenceHigh.Value
		}
		got[key] = [2]int64{row.Judged, row.BlackOwned}
		if row.BlackShare != float64(row.BlackOwned)/float64(row.Judged) {
			t.Errorf("the share of %+v", row)
		}
	}
	sizes := []float64{0, 1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8, math.Inf(1)}
	for _, exponent := range []float64{2.4, best} {
		for _, edge := range []string{"none", "mirror", "normalize"} {
			for _, p := range where(judgedPoints(options.Out, influence.Spec{Exponent: exponent, Edge: edge}), func(p point) bool { return p.value != 0 }) {
				i := slices.IndexFunc(sizes, func(size float64) bool { return size > math.Abs(p.value) })
				key := bin{exponent, edge, p.line, sizes[i-1], sizes[i]}
				if p.value < 0 {
					key.low, key.high = -key.high, -key.low
				}
				want[key] = [2]int64{want[key][0] + 1, want[key][1] + int64(one(p.owner > 0))}
			}
		}
	}
	if !maps.Equal(got, want) || len(want) < 300 {
		t.Errorf("got %d bins, want %d, or their counts differ", len(got), len(want))
	}
}

// variantOf reads from a row of sensitivity which model and points it is about.
func variantOf(row folder.Sensitivity) (spec influence.Spec, keep func(point) bool) {
	number, _ := strconv.ParseFloat(strings.TrimSuffix(row.Level, "+"), 64)
	eras := map[int32]string{1850: "before 1900", 1930: "1900-1949", 1970: "1950-1999", 2010: "2000-2019", 2021: "2020 on"}
	switch row.Factor {
	case "radius":
		spec.Radius = number
	case "strength":
		spec.Strength = row.Level
	}
	return spec, func(p point) bool {
		switch row.Factor {
		case "target":
			return row.Level == "area" || p.territory
		case "phase":
			return p.phase == row.Level
		case "line":
			return min(p.line, 5) == int(number)
		case "era":
			return eras[p.game.Year.Value] == row.Level
		}
		return row.Level != "fitted" || !influence.FittedOn(fingerprintOf(p.game))
	}
}

func TestSensitivityFollowsTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := studyOptions(t, 40)
	must(Tune(ctx, options))
	rows := rowsOf(options.Out, folder.Sensitivities)
	for _, row := range rows {
		spec, keep := variantOf(row)
		at := func(exponent float64, heldOut bool) []point {
			spec.Exponent = exponent
			return where(judgedPoints(options.Out, spec), func(p point) bool { return keep(p) && p.heldOut == heldOut })
		}
		best := row.Exponent.Value
		trained, held := at(best, false), at(best, true)
		merit, score := mean(trained, point.credit), mean(held, point.credit)
		rival := func(exponent float64) float64 { return mean(at(exponent, false), point.credit) }
		if loss := plainLosses[row.Objective]; loss != nil {
			merit, score = -lossOn(trained, trained, loss), lossOn(trained, held, loss)
			rival = func(exponent float64) float64 { return -lossOn(at(exponent, false), at(exponent, false), loss) - 1e-5 }
		} else if len(held) > 0 && !sameGain(row.Gain, pairedGain(held, at(2.4, true))) {
			t.Errorf("%s %s: gain %+v, want %+v", row.Factor, row.Level, row.Gain, pairedGain(held, at(2.4, true)))
		}
		games := map[*folder.Game]bool{}
		for _, p := range slices.Concat(trained, held) {
			games[p.game] = true
		}
		if len(held) > 0 && !near(row.Score.Value, score, 1e-4) || int(row.Games) != len(games) || best < row.Low || best > row.High {
			t.Errorf("%s %s: got %+v, want the score %v over %d games", row.Factor, row.Level, row, score, len(games))
		}
		for _, other := range []float64{1, 1.5, 2, 2.4, 2.5, 3, max(best-0.1, 1), min(best+0.1, 3)} {
			if rival(other) > merit+1e-12 {
				t.Errorf("%s %s: %v beats the optimum %v", row.Factor, row.Level, other, best)
			}
		}
	}
	if len(rows) != 25 { // A 7x7 board has no fifth line.
		t.Errorf("%d rows", len(rows))
	}
}

var plainLosses = map[string]func(chance float64) float64{
	"brier":   func(chance float64) float64 { return (1 - chance) * (1 - chance) },
	"logloss": func(chance float64) float64 { return -math.Log(chance) },
}

// lossOn fits the scale on some points by ternary search, and gives the mean loss of others.
func lossOn(fitted, scored []point, loss func(chance float64) float64) float64 {
	at := func(points []point, logScale float64) float64 {
		scale := math.Exp(logScale)
		return mean(points, func(p point) float64 { return loss(1 / (1 + math.Exp(-scale*p.margin()))) })
	}
	low, high := -7.0, 3.0
	for high-low > 1e-4 {
		if third := (high - low) / 3; at(fitted, low+third) < at(fitted, high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return at(scored, low)
}
