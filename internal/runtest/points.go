package runtest

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/pipeline"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Point is one judged point of one position.
type Point struct {
	Game               *folder.Game
	Move, Line, Index  int
	Stones             []board.Color
	Phase              string
	Territory, HeldOut bool
	Value, Owner       float64
}

func (p Point) Margin() float64 { return p.Value * p.Owner }

func (p Point) Credit() float64 {
	if p.Value == 0 {
		return 0.5
	}
	return float64(One(p.Margin() > 0))
}

// JudgedPoints needs a run of square boards that stored every position. Callers share the result.
func JudgedPoints(dir string, spec influence.Spec) []Point {
	spec = Must(spec.Resolve())
	find, _ := knownPoints.LoadOrStore(dir+spec.Key(), sync.OnceValue(func() []Point { return findPoints(dir, spec) }))
	return find.(func() []Point)()
}

var knownPoints sync.Map

func findPoints(dir string, spec influence.Spec) (points []Point) {
	model, games := Must(influence.New(spec)), map[int64]*folder.Game{}
	for _, g := range RowsOf(dir, folder.Games) {
		games[g.GameID] = &g
	}
	for _, position := range RowsOf(dir, folder.Positions) {
		g, move := games[position.GameID], int(position.Move)
		phase := []string{"opening", "middle", "endgame"}[One(move*361 > 50*len(position.Stones))+One(move*361 > 150*len(position.Stones))]
		heldOut := sample.Rank(1, sample.ForSplit, FingerprintOf(g)) < 0.3
		for p, value := range influence.Compute(model, g.Size(), position.Stones) {
			if g.Ownership != nil && g.Ownership[p] != board.Empty && position.Stones[p] == board.Empty {
				territory := g.FinalStones[p] != g.Ownership[p]
				points = append(points, Point{g, move, g.Size().Line(board.Point(p)), p, position.Stones, phase, territory, heldOut, float64(value), float64(g.Ownership[p])})
			}
		}
	}
	return points
}

func FingerprintOf(g *folder.Game) game.Fingerprint {
	return Must(game.ParseFingerprint(g.Fingerprint))
}

func Where(points []Point, keep func(Point) bool) []Point {
	return slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return !keep(p) })
}

func Mean(points []Point, of func(Point) float64) (sum float64) {
	for _, p := range points {
		sum += of(p)
	}
	return sum / float64(len(points))
}

// PairedGain takes two models' views of the same points, and resamples whole games.
func PairedGain(points, baseline []Point) stats.Estimate {
	byGame := map[*folder.Game][2]float64{}
	for i, p := range points {
		sums := byGame[p.Game]
		byGame[p.Game] = [2]float64{sums[0] + p.Credit() - baseline[i].Credit(), sums[1] + 1}
	}
	bootstrap := stats.NewBootstrap(1, 2)
	for g, sums := range byGame {
		bootstrap.Add(FingerprintOf(g), sums[:])
	}
	e := stats.Ratio(bootstrap.Sum(0), bootstrap.Sum(1), len(byGame))
	e.Value = Mean(points, Point.Credit) - Mean(baseline, Point.Credit)
	return e
}

func Near(got, want, within float64) bool { return math.Abs(got-want) <= within }

func SameGain(got folder.Gain, want stats.Estimate) bool {
	return Near(got.Gain.Value, want.Value, 1e-12) && got.Low == table.Number(want.Low) && got.High == table.Number(want.High)
}

func StudyOptions(t *testing.T, games int) pipeline.Options {
	options := OptionsFor(t, WriteFolder(t, map[string]string{"small.sgf": SmallGames(games)}))
	c := &options.Config
	c.PositionsEvery, c.Study.SampleEvery = 1, 1
	Set(c, "classes", false, "tune.range", "1:3")
	return options
}

// LossOn fits the scale on some points by ternary search, and gives the mean loss of others.
func LossOn(fitted, scored []Point, loss func(chance float64) float64) float64 {
	at := func(points []Point, logScale float64) float64 {
		scale := math.Exp(logScale)
		return Mean(points, func(p Point) float64 { return loss(1 / (1 + math.Exp(-scale*p.Margin()))) })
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
