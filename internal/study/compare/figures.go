package compare

import (
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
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

// gainByMove has no intervals for formats 2 and 3, which stored accuracies alone.
func (r *page) gainByMove() report.Figure {
	c := r.modelChart("move", "")
	if r.FormatVersion <= 3 {
		c.Baseline = r.Answer.Baseline
		study.AddProfiles(c, r.Profiles, study.AccuracyPoint)
		c = c.Differences()
	} else {
		study.AddProfiles(c, r.Profiles, func(move float64, row study.ProfileRow) report.Point {
			return report.Estimate(move, 100, row.Games, row.Gain.Gain, row.Low, row.High)
		})
	}
	c.ValueLabel, c.Band, c.AroundZero = "gain in accuracy, percentage points", true, true
	return c.As("gain_by_move", "Gain by move number", "Each model's accuracy less that of "+
		r.Called(r.Answer.Baseline)+". Each band is a 95% interval. "+report.RareMoves)
}

func (r *page) reliability() report.Figure {
	c := r.modelChart("chance that the model gives Black, %", "points that Black owns, %")
	c.Diagonal = true
	for _, row := range report.Rows(r.Document, r.Folder, Reliabilities) {
		c.Add(row.Name, report.Point{Key: 100 * row.Stated, Value: 100 * row.Observed})
	}
	return c.As("reliability", "Reliability of the chances", "Scored points are put in ten bins by the chance "+
		"that a model gives Black. A well calibrated model follows the dashed diagonal.")
}

func (r *page) comparedGroupFigures() []report.Figure {
	if len(r.ComparedGroups) == 0 {
		return nil
	}
	f := r.groups.NewForest("gain over "+r.Answer.Baseline+", percentage points",
		"gain less that in "+r.Answer.Grouping.Reference+", percentage points", r.modelChart("", "").Styles)
	f.MarkZero()
	for _, row := range r.ComparedGroups {
		if row.Name != r.Answer.Baseline {
			f.Add(row.Name, row.GroupColumns, 100, study.Answer{Value: row.Gain.Gain, Low: row.Low, High: row.High}, row.GroupDifference)
		}
	}
	return f.Figures("gain over "+r.Answer.Baseline, "")
}
