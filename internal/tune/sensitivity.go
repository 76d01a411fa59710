package tune

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// positionsPerGame, times tune.sensitivity_games, bounds the positions of one row.
const positionsPerGame = 25

// radii span the article's first guess of 4 and its reach of 10 to 13.
var radii = []float64{3, 4.5, 7, 10, 13, 18}

// variant is the user's question with one thing changed.
type variant struct {
	question study.Question
	// model lacks the parameter that is tuned.
	model     influence.Spec
	objective string
	row       schema.Sensitivity
}

func (v *variant) keepGames(keep func(*study.Game) bool) {
	v.question.Games = slices.DeleteFunc(slices.Clone(v.question.Games), func(g *study.Game) bool { return !keep(g) })
}

func variants(asked variant, corpus *study.Corpus) (list []variant) {
	vary := func(factor, level string, change func(*variant)) {
		v := asked
		v.row.Factor, v.row.Level = factor, level
		change(&v)
		list = append(list, v)
	}
	for _, objective := range []string{"accuracy", "brier", "logloss"} {
		vary("objective", objective, func(v *variant) { v.objective = objective })
	}
	for _, target := range score.Targets {
		vary("target", target, func(v *variant) { v.question.Target = target })
	}
	for _, radius := range radii {
		vary("radius", strconv.FormatFloat(radius, 'g', -1, 64), func(v *variant) { v.model.Radius = radius })
	}
	for phase, name := range score.Phases {
		first, last := score.PhaseMoves(phase, corpus.Size, math.MaxInt)
		moves := sample.Range{Low: max(asked.question.Moves.Low, first), High: min(asked.question.Moves.High, last)}
		vary("phase", name, func(v *variant) { v.question.Moves = moves })
	}
	for line := 1; line <= 4; line++ {
		vary("line", strconv.Itoa(line), func(v *variant) { v.question.Lines = sample.Range{Low: line, High: line} })
	}
	vary("line", "5+", func(v *variant) { v.question.Lines.Low = 5 })
	for i, era := range study.Eras {
		vary("era", era.Name, func(v *variant) {
			v.keepGames(func(g *study.Game) bool { return g.Era == i })
			v.row.GamesRead, v.row.GamesCounted = table.Some(corpus.Read[i]), table.Some(corpus.Counted[i])
			v.row.CountedShare = table.Number(float64(corpus.Counted[i]) / float64(corpus.Read[i]))
		})
	}
	vary("strength", "none", func(v *variant) { v.model.Strength = "none" })
	vary("strength", "fitted", func(v *variant) {
		v.model.Strength = "fitted"
		v.keepGames(func(g *study.Game) bool { return !influence.FittedOn(g.Fingerprint) })
	})
	return list
}

// sensitivity repeats the search, more coarsely, for each variant that has games to judge.
func (t *tuner) sensitivity(ctx context.Context, asked variant, out *schema.Batch, progress func(done, total int)) error {
	most := t.config.Tune.SensitivityGames
	_, steps := t.grids()
	var unchanged *search // Several factors have the user's own question as a level.
	list := variants(asked, t.corpus)
	for i := 0; i < len(list) && most > 0; i++ {
		v, s := list[i], unchanged
		same := v.sameAs(asked)
		if s == nil || !same {
			v.question.Games = v.question.Games[:min(len(v.question.Games), most)]
			var err error
			if s, err = t.newSearch(v, most*positionsPerGame); err != nil {
				continue
			}
			if err := s.explore(ctx, steps, article); err != nil {
				return err
			}
		}
		if same {
			unchanged = s
		}
		schema.Sensitivities.Add(out, s.describe(v.row, steps[len(steps)-1]))
		progress(i+1, len(list))
	}
	return nil
}

// sameAs relies on a variant's games being some of the other's.
func (v *variant) sameAs(other variant) bool {
	a, b := v.question, other.question
	return v.model == other.model && v.objective == other.objective &&
		a.Target == b.Target && len(a.Games) == len(b.Games) && a.Moves == b.Moves && a.Lines == b.Lines
}

// describe widens the interval by half of the grid's step, which the search cannot see within.
func (s *search) describe(row schema.Sensitivity, step int) schema.Sensitivity {
	best, low, high := s.optimum()
	low, high = max(low-step/2, s.low), min(high+step/2, s.high)
	winner := s.candidates[best]
	row.Objective, row.Target, row.Games, row.Positions = s.objective, s.Target, int64(len(s.Games)), s.Positions
	row.Candidate, row.Low, row.High, row.AtEnd = columnsOf(winner.Spec), float64(low)/unit, float64(high)/unit, best == s.low || best == s.high
	row.ObjectiveScore, row.Gain = s.scoreColumns(winner, study.HeldOut)
	return row
}
