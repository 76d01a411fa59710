// Package tune searches for the decay that predicts final territory best. It works on a
// run's tables, so each game is read and judged once however many candidates are tried.
package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

const (
	// mainPositions bounds the positions of the main search when the user sets no step.
	mainPositions = 1_000_000
	// fewGames is the number of games below which the intervals are too narrow to trust.
	fewGames = 200
)

// references are the exponents that the winner is compared with.
var references = []int{200, article, 300}

// tuner is what all of a tuning's studies share.
type tuner struct {
	config    configs.Config
	corpus    *study.Corpus
	low, high int
}

// grids gives the steps of the main search, and the coarser ones of the sensitivity table.
func (t *tuner) grids() (main, coarse []int) {
	if t.high-t.low <= unit {
		return []int{5, 1}, []int{10, 2}
	}
	return []int{25, 5, 1}, []int{50, 10}
}

// Run tunes as a job asks. It writes the tuning's tables and the winning config to out, and sets its Manifest.Tuning.
func Run(ctx context.Context, j *job.Job, corpus *study.Corpus, out *runstore.Folder, progress study.Progress) error {
	model, low, high, _ := j.Search()
	t := &tuner{config: j.Config, corpus: corpus, low: int(math.Round(low * unit)), high: int(math.Round(high * unit))}
	asked := variant{question: corpus.Question(), model: model, objective: j.Tune.Objective}
	s, err := t.newSearch(asked, mainPositions)
	if err != nil {
		return err
	}
	s.tried = progress.Of("searching")
	steps, _ := t.grids()
	if err := s.explore(ctx, steps, references...); err != nil {
		return err
	}
	if err := s.sharpen(ctx, steps[len(steps)-2]); err != nil {
		return err
	}
	var tables schema.Batch
	if err := t.sensitivity(ctx, asked, &tables, progress.Of("varying the question")); err != nil {
		return err
	}
	best, _, _ := s.optimum()
	err = calibrate(ctx, s.Study, &tables, slices.Compact([]influence.Spec{s.powerLaw(article), s.candidate(best)})...)
	if err != nil {
		return err
	}
	out.Manifest.Tuning = s.answer()
	*schema.Curves.In(&tables) = s.curve()
	if err := out.Write(&tables); err != nil {
		return err
	}
	if err := out.Stream(schema.CurveGames.Info, 0, s.curveGames); err != nil {
		return err
	}
	if err := out.Ensure(schema.InATuning); err != nil {
		return err
	}
	return out.WriteFile(runstore.WinnerFile, s.winner(out.Manifest.Tuning))
}

func pair(low, high int) [2]float64 { return [2]float64{float64(low) / unit, float64(high) / unit} }

func estimate(e stats.Estimate) runstore.Estimate {
	return runstore.Estimate{Value: e.Value, Interval: [2]float64{e.Low, e.High}}
}

func (s *search) answer() *runstore.Tuning {
	best, low, high := s.optimum()
	nearLow, nearHigh := s.nearlyAsGood(best)
	winner := s.candidates[best]
	named, _ := winner.Spec.Resolve() // It has been built.
	a := &runstore.Tuning{
		Objective: s.objective, Target: s.Target, Parameter: "exponent", BestExponent: &winner.Spec.Exponent,
		Range: pair(s.low, s.high), Board: s.corpus.Size.String(), Model: named.Name,
		Games: len(s.Games), TrainGames: s.Count[study.Train], HeldOutGames: s.Count[study.HeldOut], Positions: s.Positions, SampleEvery: s.Every,
		Interval: pair(low, high), NearlyAsGood: pair(nearLow, nearHigh), Tolerance: s.config.Tune.Tolerance,
		AtRangeEnd: best == s.low || best == s.high, FlatAtEnd: nearLow == s.low || nearHigh == s.high,
		Gains: []runstore.Gain{}, Notes: s.Notes(), Warnings: []string{},
	}
	if winner.Spec.Family == "exponential" {
		a.Parameter, a.BestExponent, a.BestBase = "base", nil, &winner.Spec.Base
	}
	if a.HeldOutGames > 0 {
		score := estimate(winner.Score(study.HeldOut))
		a.HeldOut = &score
		for _, reference := range references {
			a.Gains = append(a.Gains, runstore.Gain{Exponent: float64(reference) / unit, Estimate: estimate(s.gain(winner, reference, study.HeldOut))})
		}
	}
	a.Warnings = append(a.Warnings, warnings(a)...)
	return a
}

func warnings(a *runstore.Tuning) (list []string) {
	if a.Games < fewGames {
		list = append(list, fmt.Sprintf("Too few games: %d. With under %d, the optimum is unsure and the intervals may be too narrow.", a.Games, fewGames))
	}
	if a.HeldOut == nil {
		list = append(list, "No game was held out, so there is no unbiased score and no gain to report.")
	}
	if a.AtRangeEnd {
		list = append(list, fmt.Sprintf("The best %s lies at an end of the range %g:%g, and a better one may lie beyond it. Widen --range.", a.Parameter, a.Range[0], a.Range[1]))
	} else if a.FlatAtEnd {
		list = append(list, fmt.Sprintf("The curve is flat out to an end of the range %g:%g, so the data do not bound the %s on that side.", a.Range[0], a.Range[1], a.Parameter))
	}
	return list
}

// winner is a config for `seiryoku run`.
func (s *search) winner(a *runstore.Tuning) []byte {
	text := fmt.Appendf(nil, "# The best %s by %s on %s, over %d games on %s.\n", a.Parameter, a.Objective, a.Target, a.Games, a.Board)
	text = fmt.Appendf(text, "radius = %#v\nedge = %q\nwalls = %q\nstrength = %q\n", s.model.Radius, s.model.Edge, s.model.Walls, s.model.Strength)
	if a.BestBase != nil {
		return fmt.Appendf(text, "\n[[models]]\nfamily = \"exponential\"\nbase = %.2f\n", a.Best())
	}
	return fmt.Appendf(text, "exponents = [%.2f]\n", a.Best())
}
