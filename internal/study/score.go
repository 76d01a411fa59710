package study

import (
	"context"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// ModelsAtOnce share the cost of loading a game, and their tables still fit the CPU's cache.
const ModelsAtOnce = 16

// Scoring says what Score measures, besides each model's hits and misses in each game.
type Scoring struct {
	Slicings []*Slicing
	// ByPoint asks for tallies by point, and Values for each model's Values.
	ByPoint, Values bool

	// Losses asks for them over all points, and in the slices of the first slicing, which must be by move.
	Losses bool
	// Apart gives every slice losses, each at a scale of its own.
	Apart bool
	// CrossValidated has the games take turns in two folds, each with a scale that is fitted on the other.
	// Otherwise scales are fitted on training games.
	CrossValidated bool

	// Thinned lets a large study take its margins at only some points of each position: see Study.PointStep.
	// It does not go with Apart.
	Thinned bool

	// Look, if set, sees each position of the model with the index Watched, from several goroutines.
	Look    func(v *View, move int, margins []Margin)
	Watched int
	// Done, if set, is told of each game's maps once they are scored, from several goroutines.
	Done func(maps int)
}

// Score asks each of some resolved models about each position once, however much it measures.
func (s *Study) Score(ctx context.Context, specs []influence.Spec, how Scoring) (*Results, error) {
	r := newResults(s, specs, how)
	if r.step = 1; how.Thinned {
		r.step = s.PointStep()
	}
	pilot, atOnce := 0, ModelsAtOnce
	if how.Losses {
		pilot, atOnce = s.scalePilot(how)
	}
	for first := 0; first == 0 || first < len(specs); first += atOnce {
		if err := r.score(ctx, specs[first:min(first+atOnce, len(specs))], first, pilot); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// PointStep says that one point in so many gives the margins of a Thinned scoring. That leaves enough of
// them to put each loss and precision within 0.0005 of its value over all points. Counts stay exact.
func (s *Study) PointStep() int {
	const enoughPoints = 20_000_000
	var points int64
	for _, judged := range s.Judged {
		points += int64(judged)
	}
	return int(max(points/enoughPoints, 1))
}

// scorer is a pass of Score over some of the models.
type scorer struct {
	*Results
	// first is the index of its first model among all.
	first int
	// shares is indexed by worker and model, and judged by worker.
	shares [][]*Totals
	judged []*Totals
	// The positions take turns in which of these sets gives their margins.
	combs []vec.Set
}

// score fits the scales of losses after the games of the pilot.
func (r *Results) score(ctx context.Context, specs []influence.Spec, first, pilot int) error {
	p, err := r.Study.newPass(specs, r.how.Slicings)
	if err != nil {
		return err
	}
	defer p.close()
	sc, models := &scorer{Results: r, first: first, combs: combs(r.Size, r.step)}, r.Models[first:][:len(specs)]
	for _, w := range p.walkers {
		w.Sheet.Pointwise = r.how.ByPoint || len(r.how.Slicings) > 0
		sc.judged, sc.shares = append(sc.judged, r.newTotals()), append(sc.shares, nil)
		for range specs {
			sc.shares[w.Worker] = append(sc.shares[w.Worker], r.newTotals())
		}
	}
	if r.how.Losses {
		for _, m := range models {
			m.meter = newLossMeter(m, pilot)
		}
		if err := p.run(ctx, 0, pilot, sc.countJudged, sc.scoreGame); err != nil {
			return err
		}
		for _, m := range models {
			m.meter.fit(r)
		}
	}
	if err := p.run(ctx, pilot, len(r.Games), sc.countJudged, sc.scoreGame); err != nil {
		return err
	}
	for worker, w := range p.walkers {
		r.judgedTotals.add(sc.judged[worker])
		for i, cursor := range w.cursors {
			models[i].add(sc.shares[worker][i])
			models[i].Polarity |= cursor.Polarity
		}
	}
	for _, m := range models {
		m.add(r.judgedTotals)
		m.meter = nil
	}
	return nil
}

// countJudged counts what all models share, in the first pass only.
func (sc *scorer) countJudged(w *walker) {
	if sc.first > 0 {
		return
	}
	totals, row := sc.judged[w.Worker], sc.Results.judged.row(w.Game)
	add := func(part, judged, positions int) {
		row[part] += float32(judged)
		totals.parts[part].Judged += int64(judged)
		totals.positions[part] += int64(positions)
	}
	add(0, int(sc.Judged[w.Game]), w.Sheet.Positions())
	for i := range w.pieces {
		add(int(w.pieces[i].part), int(w.pieces[i].judged), 1)
	}
	if sc.how.ByPoint {
		w.Sheet.AddJudgedByPoint(&totals.ByPoint)
	}
}

func (sc *scorer) scoreGame(ctx context.Context, w *walker) error {
	m, totals := sc.Models[sc.first+w.Model], sc.shares[w.Worker][w.Model]
	if err := w.Sheet.Score(ctx, w.Cursor, sc.visitorOf(w, m, totals)); err != nil {
		return err
	}
	tallies := make([]score.Tally, m.lead.parts)
	tallies[0] = w.Sheet.Total()
	m.Hits[w.Game], m.Misses[w.Game] = int32(tallies[0].Hits), int32(tallies[0].Misses)
	for position := 0; len(w.pieces) > 0 && position < w.Sheet.Positions(); position++ {
		whole, _, _ := w.Sheet.Counts(position)
		outcomes, pieces := w.Sheet.Outcomes(position), w.piecesAt(position)
		for i := range pieces {
			own, p := whole, &pieces[i]
			if !p.isWhole {
				own.Hits = vec.CountWithin(outcomes, vec.Hits, &p.points)
				if own.Misses = int64(p.judged) - own.Hits; whole.Hits+whole.Misses < whole.Judged { // Some values are zero.
					own.Misses = vec.CountWithin(outcomes, vec.Misses, &p.points)
				}
			}
			tallies[p.part].Hits += own.Hits
			tallies[p.part].Misses += own.Misses
		}
	}
	for part, tally := range tallies {
		m.lead.row(w.Game)[part] = float32(tally.Hits - tally.Misses)
		totals.parts[part].Add(score.Tally{Hits: tally.Hits, Misses: tally.Misses})
	}
	if sc.how.ByPoint {
		w.Sheet.AddByPoint(&totals.ByPoint)
	}
	if sc.how.Done != nil {
		sc.how.Done(w.Sheet.Positions())
	}
	return nil
}

// visitorOf is nil if no map's values are needed, which lets a sum over stones take its fast path.
func (sc *scorer) visitorOf(w *walker, m *Scores, totals *Totals) func(move int) {
	how, position := &sc.how, 0
	isWatched := how.Look != nil && sc.first+w.Model == how.Watched
	if !how.Losses && !how.Values && !isWatched {
		return nil
	}
	return func(move int) {
		values, judged := w.Cursor.Values(), w.Sheet.JudgedSet(position)
		taken := judged.And(&sc.combs[(w.Game+position)%sc.step])
		w.margins = marginsOf(w.margins, values, w.Owners, &taken)
		if how.Losses {
			m.meter.addPosition(sc.Results, w, values, &judged, w.piecesAt(position))
		}
		if how.Values {
			totals.Values[score.PhaseOf(move, sc.Size)].count(w.margins, int64(sc.step))
		}
		if isWatched {
			how.Look(w.View, move, w.margins)
		}
		position++
	}
}
