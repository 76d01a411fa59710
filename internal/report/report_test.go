package report

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

func TestABestValueAtTheEndOfThoseTriedIsPointedOut(t *testing.T) {
	power := func(exponent float64) influence.Spec {
		return influence.Spec{Family: "power"}.With("exponent", exponent)
	}
	decay := func(base float64) influence.Spec { return influence.Spec{Family: "exponential"}.With("base", base) }
	models := []influence.Spec{power(2), power(2.4), power(3), decay(0.4), decay(0.5), {Family: "nearest"}}
	for i, want := range []string{
		"exponent 2 is the lowest", "", "exponent 3 is the highest", "base 0.4 is the lowest", "base 0.5 is the highest", "",
	} {
		got := strings.Join(AtEndOfThoseTried(models[i], models), "")
		if !strings.Contains(got, want) || strings.Contains(got, "seiryoku tune") != (want != "") {
			t.Errorf("with %v as the best: got %q, want %q", models[i], got, want)
		}
	}
	if got := AtEndOfThoseTried(models[0], models[:1]); got != nil {
		t.Errorf("one model has no end: got %q", got)
	}
}

func TestCurvesAreDrawnLessTheBaseline(t *testing.T) {
	c := &Chart{Baseline: "b"}
	c.Add("a", Point{Key: 1, Value: 70.5})
	c.Add("a", Point{Key: 2, Value: 80})
	c.Add("b", Point{Key: 1, Value: 70})
	d := c.Differences().series
	if len(d) != 2 || !slices.Equal(d[0].points, []Point{{Key: 1, Value: 0.5}}) || d[1].points[0].Value != 0 {
		t.Errorf("got %+v", d)
	}
	if svg := drawn(t, c); !strings.Contains(svg, "gain, percentage points") {
		t.Error("the picture has no plot of the differences")
	}
}

func TestAnEstimateFromTooFewGamesIsMarked(t *testing.T) {
	for games, want := range map[int64]bool{stats.FewestGames - 1: true, stats.FewestGames: false} {
		c := &Chart{}
		low, high := table.Some(1.0), table.Some(2.0)
		c.Add("optimum", Estimate(c.Category("era"), 1, games, table.Some(1.5), low, high))
		inFigure, inTable := strings.Contains(drawn(t, c), "too few"), Span(low, high, 1, "%g", games) != "1 to 2"
		if inFigure != want || inTable != want {
			t.Errorf("%d games: marked in the figure: %v, and in a table: %v", games, inFigure, inTable)
		}
	}
}

func TestWholeNumbersGetWholeTicks(t *testing.T) {
	c := &Chart{}
	c.Add("a", Point{Key: 1, Value: 0.1})
	c.Add("a", Point{Key: 3, Value: 0.3})
	s := c.sheet(wide)
	labels := func(axis plot.Axis) (labels []string) {
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			labels = append(labels, tick.Label)
		}
		return labels
	}
	if x, y := labels(s.X), labels(s.Y); !slices.Equal(x, []string{"1", "2", "3"}) || !slices.Contains(y, "0.20") {
		t.Errorf("got the ticks %v and %v", x, y)
	}
}

func drawn(t *testing.T, c *Chart) string {
	t.Helper()
	svg, err := svgOf(c, wide)
	if err != nil {
		t.Fatal(err)
	}
	return string(svg)
}
