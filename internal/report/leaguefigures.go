package report

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// ranked gives each model's row over all phases, the most accurate first.
func (r *Results) ranked() []folder.Standing {
	return slices.DeleteFunc(slices.Clone(r.League), func(row folder.Standing) bool { return row.Phase != "all" })
}

// ofFamily finds the most accurate model of a family.
func (r *Results) ofFamily(family string) (row folder.Standing, found bool) {
	rows := r.ranked()
	i := slices.IndexFunc(rows, func(row folder.Standing) bool { return row.Family == family })
	if i < 0 {
		return row, false
	}
	return rows[i], true
}

// leagueChart gives each model one style in every chart.
func (r *Results) leagueChart(keyLabel, valueLabel string) *chart {
	c := &chart{keyLabel: keyLabel, valueLabel: valueLabel}
	for _, row := range r.ranked() {
		c.styles = append(c.styles, row.Name)
	}
	return c
}

func (r *Results) leagueFigures() []figure {
	return append(r.comparedGroupFigures(), r.ranking(), r.precisionByCoverage(), r.gainByMove())
}

// ranking draws the paired interval, since all models share the luck of the sample.
func (r *Results) ranking() figure {
	c := &chart{keyLabel: "model", valueLabel: "accuracy on " + r.Comparison.Target + ", %"}
	c.whiskers = "95% interval of the gain over the baseline"
	for _, row := range r.ranked() {
		p := estimate(c.category(row.Name), 100, row.Games, row.Gain.Gain, row.Low, row.High)
		shift := 100*row.Accuracy.Accuracy.Value - p.value
		p.value, p.low, p.high = p.value+shift, p.low+shift, p.high+shift
		if row.Name == r.Comparison.Baseline {
			p.bounded, c.marks = false, append(c.marks, mark{p.value, "baseline"})
		}
		c.add("accuracy", p)
	}
	caption := "The baseline is " + r.called(r.Comparison.Baseline) + ". A whisker is the 95% interval of " +
		"a model's gain over it, from resampling whole games. So a model whose whisker misses the baseline differs from it."
	if floor, found := r.ofFamily("nearest"); found {
		c.marks = append(c.marks, mark{100 * floor.Accuracy.Accuracy.Value, "floor"})
		caption += " The floor gives each point to the nearest stone."
	} else {
		caption += " A coin toss has 50%, and --add nearest gives a fairer floor."
	}
	if ceiling, found := r.ofFamily("katago"); found {
		c.marks = append(c.marks, mark{100 * ceiling.Accuracy.Accuracy.Value, "ceiling"})
		caption += " The ceiling is KataGo."
	} else {
		caption += " --add katago gives a ceiling."
	}
	return c.as("ranking", "The ranking", caption)
}

func (r *Results) precisionByCoverage() figure {
	c := r.leagueChart("coverage: judged points claimed, %", "precision: claims that are right, %")
	c.baseline = r.Comparison.Baseline
	for _, row := range r.Coverage {
		c.add(row.Name, point{key: 100 * row.Coverage, value: 100 * row.Precision})
	}
	return c.as("precision_by_coverage", "Precision against coverage", "Each model first claims its surest points. "+
		"Coverage is the share of points that it has claimed, and precision the share of those that are right. "+
		"A curve ends where the model has no opinion on the remaining points.")
}

func (r *Results) gainByMove() figure {
	accuracies := r.leagueChart("move", "")
	accuracies.baseline = r.Comparison.Baseline
	r.addProfiles(accuracies)
	c := accuracies.differences()
	c.valueLabel = "gain in accuracy, points"
	return c.as("gain_by_move", "Gain by move number", "Each model's accuracy less that of "+
		r.called(r.Comparison.Baseline)+". "+rareMoves+" The tables give intervals by phase.")
}

// mistake is a position where the baseline is most wrong, as two boards.
type mistake struct {
	Caption              string
	Influence, Ownership template.HTML
}

func (r *Results) mistakes() (list []mistake, err error) {
	for _, row := range r.Worst {
		size, _ := configs.Board(r.Comparison.Board).Size() // Drawing refuses a wrong one.
		mapped := draw.Board{Size: size, Stones: row.Stones, Values: row.Influence, Last: board.Pass}
		owned := draw.Board{Size: size, Stones: row.Stones, Owners: row.Ownership, Last: board.Pass}
		for p := 0; p < len(row.Stones) && p < len(row.Ownership); p++ {
			if row.Stones[p]*row.Ownership[p] < 0 {
				owned.Dead = append(owned.Dead, board.Point(p))
			}
		}
		m := mistake{Caption: fmt.Sprintf("%s, after move %d, %s to play: %.0f%% of %d scored points are right.",
			row.Source, row.Move, draw.Player(row.ToMove), 100*row.Accuracy.Accuracy.Value, row.Judged)}
		if m.Influence, err = inline(boardDrawing{mapped}, wide); err != nil {
			return nil, err
		}
		if m.Ownership, err = inline(boardDrawing{owned}, wide); err != nil {
			return nil, err
		}
		list = append(list, m)
	}
	return list, nil
}
