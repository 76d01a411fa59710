package tune

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// positionsPerGame, times tune.sensitivity_games, bounds the positions of one row.
const positionsPerGame = 25

// radii span the article's first guess of 4 and its reach of 10 to 13.
var radii = []float64{3, 4.5, 7, 10, 13, 18}

// variant is the user's question, perhaps with one thing changed.
type variant struct {
	question         study.Question
	model, reference influence.Spec
	objective        string
	// row says what was changed.
	row Sensitivity
}

func (v *variant) set(parameter string, value any) {
	v.model, v.reference = v.model.With(parameter, value), v.reference.With(parameter, value)
}

func (v *variant) keepGames(keep func(*study.Game) bool) {
	v.question.Games = slices.DeleteFunc(slices.Clone(v.question.Games), func(g *study.Game) bool { return !keep(g) })
}

// sameAs relies on a variant's games being some of the other's.
func (v *variant) sameAs(other variant) bool {
	a, b := v.question, other.question
	return v.model.Equal(other.model) && v.reference.Equal(other.reference) && v.objective == other.objective &&
		a.Target == b.Target && len(a.Games) == len(b.Games) && a.Moves == b.Moves && a.Lines == b.Lines
}

// variants changes the radius and the strength only where the model has them, and they are not searched.
func (t *tuner) variants(asked variant) (list []variant) {
	vary := func(factor, level string, change func(*variant)) {
		v := asked
		v.row.Factor, v.row.Level = factor, level
		change(&v)
		if _, err := v.model.Resolve(); err == nil {
			list = append(list, v)
		}
	}
	for _, objective := range []string{"accuracy", "brier", "logloss"} {
		vary("objective", objective, func(v *variant) { v.objective = objective })
	}
	for _, target := range score.Targets {
		vary("target", target, func(v *variant) {
			v.question.Target = target
			if target == "territory" { // A played-out game has none.
				v.keepGames(func(g *study.Game) bool { return g.Cohort != folder.PlayedOut })
			}
		})
	}
	for _, radius := range radii {
		if !slices.ContainsFunc(t.axes, func(a axis) bool { return a.Name == "radius" }) {
			level := strconv.FormatFloat(radius, 'g', -1, 64)
			vary("radius", level, func(v *variant) { v.set("radius", radius) })
		}
	}
	for phase, name := range score.Phases {
		first, last := score.PhaseMoves(phase, t.pool.Size, math.MaxInt)
		moves := sample.Range{Low: max(asked.question.Moves.Low, first), High: min(asked.question.Moves.High, last)}
		vary("phase", name, func(v *variant) { v.question.Moves = moves })
	}
	for line := 1; line <= 4; line++ {
		vary("line", strconv.Itoa(line), func(v *variant) { v.question.Lines = sample.Range{Low: line, High: line} })
	}
	vary("line", "5+", func(v *variant) { v.question.Lines.Low = 5 })
	for i, period := range sample.Broad {
		vary("era", period.Name, func(v *variant) {
			v.keepGames(func(g *study.Game) bool { return g.Era == i })
			v.row.GamesRead, v.row.GamesCounted = table.Some(t.pool.Read[i]), table.Some(t.pool.Counted[i])
			v.row.CountedShare = table.Number(float64(t.pool.Counted[i]) / float64(t.pool.Read[i]))
		})
	}
	vary("strength", "none", func(v *variant) { v.set("strength", "none") })
	vary("strength", "fitted", func(v *variant) {
		v.set("strength", "fitted")
		v.keepGames(func(g *study.Game) bool { return !influence.FittedOn(g.Fingerprint) })
	})
	return list
}

// sensitivity repeats the search, more coarsely, for each variant that has games to score.
// A coarse grid could miss a narrow hill, so a joint search starts from the summits of the main one too.
func (t *tuner) sensitivity(ctx context.Context, asked variant, summits []point, out *folder.Batch) error {
	if sensitivityGames.In(t.job.Config) == 0 {
		return nil
	}
	var unchanged *search // Several factors have the user's own question as a level.
	list := t.variants(asked)
	for i, v := range list {
		s, same := unchanged, v.sameAs(asked)
		var err error
		if s == nil || !same {
			s, err = t.searchCoarsely(ctx, v, summits)
		}
		if errors.Is(err, study.ErrNothingJudged) {
			continue
		} else if err != nil {
			return err
		}
		if same {
			unchanged = s
		}
		s.addSensitivity(out, v.row)
		t.progress("varying the question", i+1, len(list))
	}
	return nil
}

func (t *tuner) searchCoarsely(ctx context.Context, v variant, summits []point) (*search, error) {
	most := sensitivityGames.In(t.job.Config)
	v.question.Games = v.question.Games[:min(len(v.question.Games), most)]
	// A joint search tries more candidates, and each on fewer positions.
	b, err := t.benchFor(v, most*positionsPerGame/(len(t.axes)*len(t.axes)*len(t.axes)), 1)
	if err != nil {
		return nil, err
	}
	s := t.newSearch(b, v.model, t.axes...)
	s.summits = slices.Clone(summits)
	return s, s.run(ctx, false, article)
}

// addSensitivity completes a row for each parameter.
func (s *search) addSensitivity(out *folder.Batch, row Sensitivity) {
	best, interval := s.optimum()
	row.Objective, row.Target, row.Games, row.Positions = s.objective, s.Target, int64(len(s.Games)), s.Positions
	row.ObjectiveScore, row.Gain = s.scoreColumns(s.candidates[best], study.HeldOut)
	for i, a := range s.axes {
		value, ends := a.value(best[i]), s.interval(interval, i)
		row.Parameter, row.Optimum, row.Low, row.High = a.Name, value, ends[0], ends[1]
		row.Exponent, row.Base = table.Maybe(value, a.Name == "exponent"), table.Maybe(value, a.Name == "base")
		row.AtEnd = best[i] == a.low || best[i] == a.high
		Sensitivities.Add(out, row)
	}
}
