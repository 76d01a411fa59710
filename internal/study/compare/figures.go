package compare

import (
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// modelChart gives each model one style in every chart.
func (r *page) modelChart(keyLabel, valueLabel string) *report.Chart {
	c := &report.Chart{KeyLabel: keyLabel, ValueLabel: valueLabel}
	for _, row := range r.ranked() {
		c.Styles = append(c.Styles, row.Name)
	}
	return c
}

// ranking draws the paired interval, since all models share the luck of the sample.
func (r *page) ranking() report.Figure {
	c := &report.Chart{KeyLabel: "model", ValueLabel: "accuracy on " + r.Answer.Target + ", %"}
	c.Whiskers = "95% interval of the gain over the baseline"
	for _, row := range r.ranked() {
		p := report.Estimate(c.Category(row.Name), 100, row.Games, row.Gain.Gain, row.Low, row.High)
		shift := 100*row.Accuracy.Accuracy.Value - p.Value
		p.Value, p.Low, p.High = p.Value+shift, p.Low+shift, p.High+shift
		if row.Name == r.Answer.Baseline {
			p.Bounded, c.Marks = false, append(c.Marks, report.Mark{At: p.Value, Label: "baseline"})
		}
		c.Add("accuracy", p)
	}
	caption := "The baseline is " + r.Called(r.Answer.Baseline) + ". A whisker is the 95% interval of " +
		"a model's gain over it, from resampling whole games. So a model whose whisker misses the baseline differs from it."
	if floor, found := r.ofFamily("nearest"); found {
		c.Marks = append(c.Marks, report.Mark{At: 100 * floor.Accuracy.Accuracy.Value, Label: "floor"})
		caption += " The floor gives each point to the nearest stone."
	} else {
		caption += " A coin toss has 50%, and --add nearest gives a fairer floor."
	}
	if ceiling, found := r.ofFamily("katago"); found {
		c.Marks = append(c.Marks, report.Mark{At: 100 * ceiling.Accuracy.Accuracy.Value, Label: "ceiling"})
		caption += " The ceiling is KataGo."
	} else {
		caption += " --add katago gives a ceiling."
	}
	return c.As("ranking", "The ranking", caption)
}

func (r *page) precisionByCoverage() report.Figure {
	c := r.modelChart("coverage: scored points claimed, %", "precision: claims that are right, %")
	c.Baseline = r.Answer.Baseline
	for _, row := range r.Coverage {
		c.Add(row.Name, report.Point{Key: 100 * row.Coverage, Value: 100 * row.Precision})
	}
	return c.As("precision_by_coverage", "Precision against coverage", "Each model first claims its surest points. "+
		"Coverage is the share of points that it has claimed, and precision the share of those that are right. "+
		"A curve ends where the model has no opinion on the remaining points.")
}

func (r *page) gainByMove() report.Figure {
	accuracies := r.modelChart("move", "")
	accuracies.Baseline = r.Answer.Baseline
	study.AddProfiles(accuracies, r.Profiles)
	c := accuracies.Differences()
	c.ValueLabel = "gain in accuracy, percentage points"
	return c.As("gain_by_move", "Gain by move number", "Each model's accuracy less that of "+
		r.Called(r.Answer.Baseline)+". "+report.RareMoves+" The tables give intervals by phase.")
}

func (r *page) comparedGroupFigures() []report.Figure {
	if len(r.ComparedGroups) == 0 {
		return nil
	}
	f := r.groups.NewForest("gain over "+report.Shortened(r.Answer.Baseline)+", percentage points",
		"gain less that in "+report.Shortened(r.Answer.Grouping.Reference)+", percentage points", r.modelChart("", "").Styles)
	f.MarkZero()
	for _, row := range r.ComparedGroups {
		if row.Name != r.Answer.Baseline {
			f.Add(row.Name, row.GroupColumns, 100, [3]table.Null[float64]{row.Gain.Gain, row.Low, row.High}, row.GroupDifference)
		}
	}
	return f.Figures("gain over "+r.Answer.Baseline, "")
}

// mistakes shows each position where the baseline is most wrong as two boards.
func (r *page) mistakes(worst []WorstPosition) report.Gallery {
	gallery := report.Gallery{
		Name: "worst", Title: "Where " + r.Called(r.Answer.Baseline) + " is most wrong",
		Note: "Each pair shows its map, and then who owned each point when the game ended. A crossed stone was lost.",
	}
	size, _ := configs.Board(r.Answer.Board).Size() // Drawing refuses a wrong one.
	for _, row := range worst {
		mapped := draw.Board{Size: size, Stones: row.Stones, Values: row.Influence, Last: board.Pass}
		owned := draw.Board{Size: size, Stones: row.Stones, Owners: row.Ownership, Last: board.Pass}
		for p := 0; p < len(row.Stones) && p < len(row.Ownership); p++ {
			if row.Stones[p]*row.Ownership[p] < 0 {
				owned.Dead = append(owned.Dead, board.Point(p))
			}
		}
		caption := fmt.Sprintf("%s, after move %d, %s to play: %.0f%% of %d scored points are right.",
			row.Source, row.Move, draw.Player(row.ToMove), 100*row.Accuracy.Accuracy.Value, row.Judged)
		gallery.Rows = append(gallery.Rows, report.Boards{Caption: caption, Boards: []draw.Board{mapped, owned}})
	}
	return gallery
}
