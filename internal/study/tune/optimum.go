package tune

import (
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

func estimate(e stats.Estimate) *Measured {
	return &Measured{Value: e.Value, Interval: intervalOf(e)}
}

// answer says what holds of any winner: the question, the data, and how it did on the held-out games.
func (t *tuner) answer(b *bench, winner *trial) *Answer {
	a := &Answer{
		Data: b.Describe(), Objective: b.objective, Tolerance: tolerance.In(t.job.Config),
		TrainGames: b.Count[study.Train], HeldOutGames: b.Count[study.HeldOut],
		Model: winner.Spec.Name, Family: winner.Spec.Family, Winner: winner.Spec, Best: map[string]float64{},
		Intervals: map[string]Interval{}, Ranges: map[string]Interval{},
		Region: map[string]Interval{}, Gains: []Gain{},
	}
	if others := t.space.others; len(others) > 0 && winner.Spec.Family != job.PythonFamily {
		const note = "One model was tuned. --model picks another of the config's: %s."
		a.Notes = append(a.Notes, fmt.Sprintf(note, strings.Join(others, ", ")))
	}
	a.Winner.TrainedOn = &influence.Training{Board: a.Board, Moves: string(t.job.Study.Moves)}
	if training := a.Winner.TrainedOn; a.HeldOutGames > 0 {
		training.Split, training.Seed, training.Holdout = influence.ByGame, t.job.Seed, t.job.Study.Holdout
	} else { // A split would leave no game of any archive to compare it on.
		training.Tuning = "."
		a.Warnings = append(a.Warnings, "No game was held out, so there is no unbiased result and no gain to report.")
		return a
	}
	a.HeldOut = estimate(winner.outcomes[0][study.HeldOut].score())
	for _, exponent := range references {
		gain := estimate(b.gain(winner, exponent, 0, study.HeldOut))
		a.Gains = append(a.Gains, Gain{Exponent: exponent, Radius: b.reference.Value("radius"), Measured: *gain})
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
