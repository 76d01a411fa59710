package tune

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

func estimate(e stats.Estimate) *Measured {
	return &Measured{Value: e.Value, Interval: [2]float64{e.Low, e.High}}
}

// answer says what holds of any winner: the question, the data, and how it did on the held-out games.
func (t *tuner) answer(b *bench, winner *study.Trial) *Answer {
	a := &Answer{
		Data: b.Describe(), Objective: b.objective, Tolerance: tolerance.In(t.job.Config),
		TrainGames: b.Count[study.Train], HeldOutGames: b.Count[study.HeldOut],
		Model: winner.Spec.Name, Family: winner.Spec.Family, Winner: winner.Spec, Best: map[string]float64{},
		Intervals: map[string]Interval{}, Ranges: map[string]Interval{},
		Region: map[string]Interval{}, Gains: []Gain{},
	}
	if others := t.space.others; len(others) > 0 && t.explorer == nil {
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
		a.Gains = append(a.Gains, Gain{Exponent: exponent, Measured: *gain})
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
func (s *search) describe(a *Answer) {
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
func winnerConfig(a *Answer, j *job.Job) []byte {
	text := fmt.Appendf(nil, "# The best %s by %s on %s, over %d games on %s.\n",
		a.Parameter, a.Objective, a.Target, a.Games, a.Board)
	text = append(text, "# To score it on the held-out games only, give this config to `compare --held-out-only`.\n"...)
	text = fmt.Appendf(text, "seed = %d\n", j.Seed)
	return fmt.Appendf(appendModel(text, a.Winner), "\n[tune]\nholdout = %v\n", j.Study.Holdout)
}

func appendModel(text []byte, w influence.Spec) []byte {
	keys := ""
	for _, p := range w.Parameters() {
		switch {
		case w.Family == "power" && p.Name == "exponent":
			keys += fmt.Sprintf("exponents = [%v]\n", w.Value(p.Name))
		case p.Kind == influence.Number:
			keys += fmt.Sprintf("%s = %v\n", p.Name, w.Value(p.Name))
		case p.Kind == influence.Table:
			keys += p.Name + " = [\n"
			for _, weight := range w.Weights() {
				keys += fmt.Sprintf("  [%d, %d, %v],\n", weight.DX, weight.DY, weight.Weight)
			}
			keys += "]\n"
		default:
			line, _ := toml.Marshal(map[string]string{p.Name: w.Text(p.Name)}) // Any text can be written.
			keys += string(line)
		}
	}
	if w.Family == "power" { // As top-level keys, they also serve any models that are added to the file.
		return append(text, keys...)
	}
	return fmt.Appendf(text, "\n[[models]]\nfamily = %q\n%s", w.Family, keys)
}
