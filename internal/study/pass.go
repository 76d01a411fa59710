package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/parallel"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// batchPositions is about how many positions another process is given at once.
const batchPositions = 2048

// Workers is the number of goroutines that Each uses for some models. An engine gets two
// questions for each CPU, so that it never waits for the next.
func (s *Study) Workers(specs ...influence.Spec) int {
	if slices.ContainsFunc(specs, influence.Spec.IsEngine) {
		return 2 * s.Pool.workers
	}
	return s.Pool.workers
}

// Each builds the models, and calls visit for each of them at each game, from several goroutines. A visit may
// walk its game once. All the models' tables are in use at once, so give it a few at a time.
func (s *Study) Each(ctx context.Context, specs []influence.Spec, visit func(context.Context, *View) error) error {
	p, err := s.newPass(specs, nil)
	if err != nil {
		return err
	}
	defer p.close()
	return p.run(ctx, 0, len(s.Games), func(*walker) {}, func(ctx context.Context, w *walker) error { return visit(ctx, w.View) })
}

// pass takes some models through a study's games.
type pass struct {
	*Study
	specs   []influence.Spec
	models  job.Models
	walkers []*walker
	// batched says that a model or a slicing is in another process.
	batched bool
}

// walker is one goroutine's share of a pass.
type walker struct {
	*View
	*cutter
	// cursors is indexed by model, and is nil until the walker has started.
	cursors []*score.Cursor
	batch   influence.Positions
	// margins are those of the position that is being scored.
	margins []Margin
}

func (s *Study) newPass(specs []influence.Spec, slicings []*Slicing) (p *pass, err error) {
	p = &pass{Study: s, specs: specs}
	if p.models, err = s.Pool.Job.Build(specs...); err != nil {
		return nil, err
	}
	p.batched = slices.ContainsFunc(slicings, func(slicing *Slicing) bool { return slicing.Label != nil }) ||
		slices.ContainsFunc(specs, func(spec influence.Spec) bool { return spec.Cost() == influence.Remote })
	for worker := range s.Workers(specs...) {
		w := &walker{View: s.NewView(), cutter: newCutter(s.Size, slicings)}
		w.Worker, p.walkers = worker, append(p.walkers, w)
	}
	return p, nil
}

func (p *pass) close() {
	for i, model := range p.models {
		if client, ok := model.(engine.Client); ok {
			p.Pool.EngineVersions[p.specs[i].Name] = client.Version()
		}
	}
	p.models.Close()
}

// turns cuts a range of games into those that a worker takes at a time: turn i is from turns[i] up to turns[i+1].
// They do not depend on the workers, since a model's last digits may depend on its batch.
func (p *pass) turns(first, end int) []int {
	turns, positions := []int{first}, 0
	for i := first; i < end; i++ {
		positions += p.Stride(p.Games[i]).Count(&p.Games[i].Game)
		if !p.batched || positions >= batchPositions || i == end-1 {
			turns, positions = append(turns, i+1), 0
		}
	}
	return turns
}

type visitor = func(context.Context, *walker) error

// run goes through a range of games. At each it calls loaded, and then visit for each model.
func (p *pass) run(ctx context.Context, first, end int, loaded func(*walker), visit visitor) error {
	turns := p.turns(first, end)
	return parallel.Each(ctx, len(p.walkers), len(turns)-1, func(ctx context.Context, worker, i int) (err error) {
		w := p.walkers[worker]
		defer func() {
			if cause := recover(); cause != nil { // A user's own model may have a bug.
				err = p.blame(w, fmt.Errorf("%v", cause))
			}
		}()
		return p.takeTurn(ctx, w, turns[i], turns[i+1], loaded, visit)
	})
}

func (p *pass) blame(w *walker, err error) error {
	if w.Model >= len(p.specs) {
		return err
	}
	return fmt.Errorf("model %s, on %s: %w", p.specs[w.Model].Name, p.Games[w.Game].Source, err)
}

func (p *pass) takeTurn(ctx context.Context, w *walker, first, end int, loaded func(*walker), visit visitor) error {
	for w.Model = len(w.cursors); w.Model < len(p.models); w.Model++ {
		w.cursors = append(w.cursors, score.NewCursor(p.Size, p.models[w.Model]))
	}
	if p.batched {
		if err := p.fetch(ctx, w, p.Games[first:end]); err != nil {
			return err
		}
	}
	for game := first; game < end; game++ {
		w.Load(game)
		w.cut(w.View)
		loaded(w)
		for w.Model, w.Cursor = range w.cursors {
			if err := visit(ctx, w); err != nil {
				return p.blame(w, err)
			}
		}
	}
	return nil
}

// fetch asks the other processes about all positions of some games.
func (p *pass) fetch(ctx context.Context, w *walker, games []*Game) error {
	w.batch.Stones, w.batch.Situations = w.batch.Stones[:0], w.batch.Situations[:0]
	for _, g := range games {
		score.Gather(&w.batch, &g.Game, p.Stride(g))
	}
	for w.Model, w.Cursor = range w.cursors {
		if err := w.Cursor.Fetch(ctx, w.batch); err != nil {
			return fmt.Errorf("model %s: %w", p.specs[w.Model].Name, err)
		}
	}
	return w.fetchLabels(ctx, p.Study, games)
}
