package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// This file repeats the search, more coarsely, under changed settings, in slices and in eras.

// positionsPerGame, times tune.sensitivity_games, bounds the positions of one row.
const positionsPerGame = 25

// radii span the article's first guess of 4 and its reach of 10 to 13.
var radii = []float64{3, 4.5, 7, 10, 13, 18}

// change is a variant, and the row that says what was changed. With slicings, it stands for a row for each slice.
type change struct {
	variant
	row      Sensitivity
	slicings []*study.Slicing
}

func (v *variant) set(parameter string, value any) {
	v.model, v.reference = v.model.With(parameter, value), v.reference.With(parameter, value)
}

func (v *variant) keepGames(keep func(*study.Game) bool) {
	v.question.Games = slices.DeleteFunc(slices.Clone(v.question.Games), func(g *study.Game) bool { return !keep(g) })
}

// sameAs relies on a variant's games being some of the other's.
func (v *variant) sameAs(other variant) bool {
	return v.model.Equal(other.model) && v.reference.Equal(other.reference) && v.objective == other.objective &&
		v.question.Target == other.question.Target && len(v.question.Games) == len(other.question.Games)
}

// changes has the radius and the strength only where the model has them, and they are not searched.
func (t *tuner) changes(asked variant) (list []change) {
	vary := func(factor, level string, how func(*change)) {
		c := change{variant: asked, row: Sensitivity{Factor: factor, Level: level}}
		how(&c)
		if _, err := c.model.Resolve(); err == nil {
			list = append(list, c)
		}
	}
	for _, name := range objective.Choices {
		vary("objective", name, func(c *change) { c.objective = name })
	}
	for _, target := range score.Targets {
		vary("target", target, func(c *change) {
			c.question.Target = target
			if target == "territory" { // A played-out game has none.
				c.keepGames(func(g *study.Game) bool { return g.Cohort != folder.PlayedOut })
			}
		})
	}
	for _, radius := range radii {
		if !slices.ContainsFunc(t.axes, func(a axis) bool { return a.Name == "radius" }) {
			vary("radius", strconv.FormatFloat(radius, 'g', -1, 64), func(c *change) { c.set("radius", radius) })
		}
	}
	vary("", "", func(c *change) { c.slicings = []*study.Slicing{study.Phases, study.Lines} })
	for i, era := range sample.Eras {
		vary("era", era.Name, func(c *change) {
			c.keepGames(func(g *study.Game) bool { return g.Era == i })
			c.row.GamesRead, c.row.GamesCounted = table.Some(t.pool.Read[i]), table.Some(t.pool.Counted[i])
			c.row.CountedShare = table.Number(float64(t.pool.Counted[i]) / float64(t.pool.Read[i]))
		})
	}
	vary("strength", "none", func(c *change) { c.set("strength", "none") })
	vary("strength", "fitted", func(c *change) {
		c.set("strength", "fitted")
		c.keepGames(func(g *study.Game) bool { return !g.MayBeFitted() })
	})
	return list
}

// sensitivity adds the rows of each change that has games to score.
func (t *tuner) sensitivity(ctx context.Context, asked variant, summits []point, out *folder.Batch) error {
	most := sensitivityGames.In(t.job.Config)
	if most == 0 {
		return nil
	}
	var unchanged *bench // Several factors have the user's own question as a level.
	list := t.changes(asked)
	for i, c := range list {
		isSame := c.slicings == nil && c.sameAs(asked)
		c.question.Games = c.question.Games[:min(len(c.question.Games), most)]
		// A joint search tries more candidates, and each on fewer positions.
		positions := most * positionsPerGame * (1 + len(c.slicings)) / (len(t.axes) * len(t.axes) * len(t.axes))
		b, err := t.benchFor(c.variant, positions, 1+len(c.slicings))
		if errors.Is(err, study.ErrNothingJudged) {
			continue
		} else if err != nil {
			return err
		}
		if isSame {
			unchanged = cmp.Or(unchanged, b)
			b = unchanged
		}
		if err := t.addSensitivity(ctx, b, c, summits, out); err != nil {
			return err
		}
		t.progress("varying the question", i+1, len(list))
	}
	return nil
}

// addSensitivity adds a change's rows: one for each parameter, in each of its slices if it has any.
func (t *tuner) addSensitivity(ctx context.Context, b *bench, c change, summits []point, out *folder.Batch) error {
	c.row.Objective, c.row.Target, c.row.Games, c.row.Positions = b.objective, b.Target, int64(len(b.Games)), b.Positions
	rows := []Sensitivity{c.row} // They are indexed by part.
	if c.slicings != nil {
		columns, err := b.slice(ctx, c.slicings...)
		if err != nil {
			return err
		}
		for _, slice := range columns {
			c.row.Factor, c.row.Level, c.row.Games, c.row.Positions = slice.Slicing, slice.Slice, slice.Games, slice.Positions
			rows = append(rows, c.row)
		}
	}
	searches, err := t.searchesOn(ctx, b, c.model, summits)
	for part := min(len(c.slicings), 1); part < len(rows) && err == nil; part++ {
		if s := searches[part]; s != nil {
			if err = s.run(ctx, false, article); err == nil {
				s.addOptima(out, rows[part])
			}
		}
	}
	return err
}

// addOptima completes a row of sensitivity for each parameter.
func (s *search) addOptima(out *folder.Batch, row Sensitivity) {
	best, interval := s.optimum()
	row.ObjectiveScore, row.Gain = s.scoreColumns(s.candidates[best], s.part, study.HeldOut)
	for i, a := range s.axes {
		value, ends := a.value(best[i]), s.interval(interval, i)
		row.Parameter, row.Optimum, row.Low, row.High = a.Name, value, ends.end(0), ends.end(1)
		row.Exponent, row.Base = table.Maybe(value, a.Name == "exponent"), table.Maybe(value, a.Name == "base")
		row.AtEnd = best[i] == a.low || best[i] == a.high
		Sensitivities.Add(out, row)
	}
}
