package tune

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

func estimate(e stats.Estimate) *folder.Measured {
	return &folder.Measured{Value: e.Value, Interval: [2]float64{e.Low, e.High}}
}

// answer says what holds of any winner: the question, the data, and how it did on the held-out games.
func (t *tuner) answer(b *bench, winner *study.Trial) *folder.Tuning {
	a := &folder.Tuning{
		Study: b.Describe(), Objective: b.objective, Tolerance: t.job.Tune.Tolerance,
		TrainGames: b.Count[study.Train], HeldOutGames: b.Count[study.HeldOut],
		Model: winner.Spec.Name, Family: winner.Spec.Family, Winner: winner.Spec, Best: map[string]float64{},
		Intervals: map[string]folder.Interval{}, Ranges: map[string]folder.Interval{},
		Region: map[string]folder.Interval{}, Gains: []folder.TuningGain{},
	}
	if others := t.job.Space.Others; len(others) > 0 && t.explorer == nil {
		const note = "One model was tuned. --model picks another of the config's: %s."
		a.Notes = append(a.Notes, fmt.Sprintf(note, strings.Join(others, ", ")))
	}
	if winner.Spec.Fitted() && !t.job.Filter.SkipFitted {
		a.Notes = append(a.Notes, "The model learnt from a quarter of the CWI archive. --skip-fitted leaves that out.")
	}
	if a.HeldOutGames == 0 {
		a.Warnings = append(a.Warnings, "No game was held out, so there is no unbiased result and no gain to report.")
		return a
	}
	a.HeldOut = estimate(winner.Score(study.HeldOut))
	for _, exponent := range references {
		gain := estimate(b.gain(winner, exponent, study.HeldOut))
		a.Gains = append(a.Gains, folder.TuningGain{Exponent: exponent, Measured: *gain})
	}
	return a
}

// values gives a point by parameter.
func (s *search) values(p point) map[string]float64 {
	values := map[string]float64{}
	for i, a := range s.axes {
		values[a.Name] = a.value(p[i])
	}
	return values
}

// describe adds the optimum to an answer.
func (s *search) describe(a *folder.Tuning) {
	best, interval := s.optimum()
	region := s.nearlyAsGood(best)
	var names []string
	for i, x := range s.axes {
		names = append(names, x.Name)
		a.Ranges[x.Name], a.Intervals[x.Name] = []float64{x.Low, x.High}, s.interval(interval, i)
		a.Region[x.Name] = x.cover(region.low[i], region.high[i])
		atEnd, flat := best[i] == x.low || best[i] == x.high, region.low[i] == x.low || region.high[i] == x.high
		a.AtRangeEnd, a.FlatAtEnd = a.AtRangeEnd || atEnd, a.FlatAtEnd || flat
		switch value := x.value(best[i]); {
		case value == x.Min || value == x.Max: // Nothing lies beyond.
		case atEnd:
			const warning = "The best %s lies at an end of the range %g:%g, and a better one may lie beyond it. Widen --range."
			a.Warnings = append(a.Warnings, fmt.Sprintf(warning, x.Name, x.Low, x.High))
		case flat:
			const warning = "The best %s is poorly bounded: candidates at an end of the range %g:%g are nearly as good."
			a.Warnings = append(a.Warnings, fmt.Sprintf(warning, x.Name, x.Low, x.High))
		}
	}
	a.Parameter, a.Best = strings.Join(names, ","), s.values(best)
	a.Range, a.Interval, a.NearlyAsGood = a.Ranges[a.Main()], a.Intervals[a.Main()], a.Region[a.Main()]
	if exponent, searched := a.Best["exponent"]; searched {
		a.BestExponent = &exponent
	}
	if base, searched := a.Best["base"]; searched {
		a.BestBase = &base
	}
}

// winnerConfig is a config for any command. It has the seed and holdout, which decide the games that were held out.
func winnerConfig(a *folder.Tuning, j *job.Job) []byte {
	text := fmt.Appendf(nil, "# The best %s by %s on %s, over %d games on %s.\n",
		a.Parameter, a.Objective, a.Target, a.Games, a.Board)
	text = append(text, "# To score it on the held-out games only, give this config to `compare --held-out-only`.\n"...)
	text = fmt.Appendf(text, "seed = %d\n", j.Seed)
	return fmt.Appendf(appendModel(text, a.Winner), "\n[tune]\nholdout = %v\n", j.Tune.Holdout)
}

func appendModel(text []byte, w influence.Spec) []byte {
	keys := ""
	for _, p := range w.Parameters() {
		keys += fmt.Sprintf("%s = %v\n", p.Name, w.Value(p.Name))
	}
	for _, key := range []string{"edge", "walls", "strength"} {
		if w.Takes(key) {
			keys += fmt.Sprintf("%s = %q\n", key, w.Table()[key])
		}
	}
	if w.Family == "power" { // As top-level keys, they also serve any models that are added to the file.
		one, list := fmt.Sprint("exponent = ", w.Exponent), fmt.Sprint("exponents = [", w.Exponent, "]")
		return append(text, strings.Replace(keys, one, list, 1)...)
	}
	text = fmt.Appendf(text, "\n[[models]]\nfamily = %q\n%s", w.Family, keys)
	if weights := w.Weights(); weights != nil {
		text = append(text, "weights = [\n"...)
		for _, weight := range weights {
			text = fmt.Appendf(text, "  [%d, %d, %v],\n", weight.DX, weight.DY, weight.Weight)
		}
		text = append(text, "]\n"...)
	}
	return text
}
