package tune_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/pipeline"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// groupFile puts each game of some SGF text in the group of that name.
func groupFile(t *testing.T, groups ...[2]string) string {
	text := "fingerprint,group\n"
	for _, group := range groups {
		for g, err := range sgfio.Games([]byte(group[1])) {
			text += Must(g, err).Fingerprint().String() + "," + group[0] + "\n"
		}
	}
	return filepath.Join(WriteFolder(t, map[string]string{"groups.csv": text}), "groups.csv")
}

func TestGroupsRecoverTwoPlantedExponents(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	Near, far := plantedGames(1, 120, power(1.6), bySign), plantedGames(2, 30, power(2.6), bySign)
	few, none := plantedGames(3, 4, power(2), bySign), plantedGames(4, 5, power(2), bySign)
	options := plantedOptions(t, Near+far+few+none)
	options.Config.Study.By = groupFile(t, [2]string{"near", Near}, [2]string{"=far", far}, [2]string{"few", few})
	options.Config.Study.MaxGames = 90 // The second group's part of that sample would be 17 games.
	Must(pipeline.Tune(t.Context(), options))
	rows := RowsOf(options.Out, tune.TunedGroups)
	within := func(got table.Null[float64], want float64) bool { return got.Valid && math.Abs(got.Value-want) <= 0.02 }
	if !within(rows[0].Optimum.Value, 1.6) || !within(rows[1].Optimum.Value, 2.6) || !within(rows[1].Difference, 1) ||
		!within(rows[0].Difference, 0) || rows[1].DifferenceLow.Value > 1 || rows[1].DifferenceHigh.Value < 1 {
		t.Errorf("rows: %+v", rows)
	}
	if rows[1].Games != 30 || rows[1].TooFewGames || !rows[2].TooFewGames || rows[2].Low.Valid || rows[2].DifferenceLow.Valid {
		t.Errorf("rows: %+v", rows)
	}
	if g := TuningOf(options.Out).Grouping; g.Ungrouped != 5 || g.Differences != 1 || g.Reference != "near" {
		t.Errorf("grouping: %+v", g)
	}
	if data := string(Must(os.ReadFile(filepath.Join(options.Out, "figures", "groups.csv")))); !strings.Contains(data, "'=far") {
		t.Errorf("a group's name must stay text:\n%s", data)
	}
}

func TestGroupsOfAJointSearchShareItsParameters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	reaching := func(radius float64) func(float64) float64 {
		return func(d float64) float64 { return float64(One(d <= radius)) / (d * d) }
	}
	short, long := plantedGames(1, 20, reaching(4), bySign), plantedGames(2, 20, reaching(7), bySign)
	options := plantedOptions(t, short+long)
	options.Config.Study.By, options.Config.Study.Reference = groupFile(t, [2]string{"short", short}, [2]string{"long", long}), "LONG"
	Set(&options.Config, "tune.range", "exponent=1:3,radius=3:9")
	Must(pipeline.Tune(t.Context(), options))
	for i, want := range []float64{2, 4, 2, 7} {
		if row := RowsOf(options.Out, tune.TunedGroups)[i]; math.Abs(row.Optimum.Value.Value-want) > 0.1*want {
			t.Errorf("%s of %s is %v, not %v", row.Parameter, row.Label, row.Optimum, want)
		}
	}
	if row := RowsOf(options.Out, tune.TunedGroups)[1]; row.Difference.Value > -2 {
		t.Errorf("the difference is not from the reference: %+v", row)
	}
}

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

func bySign(influence float64) float64 { return float64(One(influence > 0)) }

func plantedOptions(t testing.TB, games string) pipeline.Options {
	options := OptionsFor(t, WriteFolder(t, map[string]string{"planted.sgf": games}))
	Set(&options.Config, "classes", false, "tune.sensitivity_games", 0)
	options.Config.Study.Moves = configs.Span(fmt.Sprint(plantedMoves))
	return options
}

func TestASlicesOptimumIsThatOfItsPointsAlone(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := StudyOptions(t, 30)
	Set(&options.Config, "tune.slice", "line,phase", "tune.holdout", 0)
	Must(pipeline.Tune(t.Context(), options))
	rows := RowsOf(options.Out, tune.TunedSlices)
	for _, row := range rows {
		accuracy := func(exponent float64) float64 {
			return Mean(Where(JudgedPoints(options.Out, influence.Spec{}.With("exponent", exponent)), func(p Point) bool {
				return row.Slice == p.Phase || row.Slice == fmt.Sprint(p.Line)
			}), Point.Credit)
		}
		first := rows[slices.IndexFunc(rows, func(other tune.TunedSlice) bool { return other.Slicing == row.Slicing })]
		if best := row.Value; best.Valid != (row.Slice != "5+") || best.Valid &&
			(accuracy(best.Value) < max(accuracy(1), accuracy(1.5), accuracy(2), accuracy(2.5), accuracy(3)) ||
				!Near(row.Difference.Value, best.Value-first.Value.Value, 1e-9)) {
			t.Errorf("%+v", row)
		}
	}
	if len(rows) != 5+3 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestBoardsAreGroupsWhileTheAnswerKeepsToOne(t *testing.T) {
	t.Parallel()
	options := QuickTuning(t, WriteFolder(t, map[string]string{"7.sgf": SmallGames(12), "13.sgf": plantedGames(1, 3, power(2), bySign)}))
	options.Config.Study.By = "board"
	Must(pipeline.Tune(t.Context(), options))
	rows, answer := RowsOf(options.Out, tune.TunedGroups), TuningOf(options.Out)
	if len(rows) != 2 || rows[0].Games+rows[1].Games != 15 || answer.Games != 12 || answer.Grouping.Reference != "7x7" {
		t.Errorf("rows %+v, and the answer %+v", rows, answer)
	}
}
