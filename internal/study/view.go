package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// View is one model at one game. It serves one goroutine.
type View struct {
	// Worker is below Workers, Game indexes the study's games, and Model the specs given to Each.
	Worker, Game, Model int
	// Sheet is loaded with the game's scored positions.
	Sheet  *score.Sheet
	Cursor *score.Cursor
	// Owners is the game's, with none at the points that the question leaves out.
	Owners []board.Color

	study   *Study
	margins []float32
	bins    []Bin
}

// NewView has no Cursor yet.
func (s *Study) NewView() *View {
	size := s.Pool.Size
	return &View{
		Sheet: score.NewSheet(size), Owners: make([]board.Color, size.Points()),
		study: s, margins: make([]float32, size.Points()),
	}
}

// Load moves to one of the study's games.
func (v *View) Load(game int) {
	v.Game = game
	v.load(v.study.Games[game])
}

func (v *View) load(g *Game) {
	s := v.study
	territory := s.Target == score.Targets[score.Territory]
	for p, owner := range g.Owners {
		if !s.Lines.Has(s.lines[p]) || territory && !score.IsTerritory(owner, g.Final[p]) {
			owner = board.Empty
		}
		v.Owners[p] = owner
	}
	v.Sheet.Load(&g.Game, s.Stride(g), v.Owners)
}

// Walk takes the Cursor to each judged position, where nothing needs to be counted.
func (v *View) Walk(ctx context.Context, visit func(move int)) error {
	g := v.study.Games[v.Game]
	return v.Cursor.Walk(ctx, &g.Game, v.study.Stride(g), visit)
}

// Margins gives the influence times the owner's sign, at each judged point of the Cursor's position after a move.
func (v *View) Margins(move int) []float32 {
	values, judged := v.Cursor.Values(), v.Sheet.Judged(move)
	owners, margins := v.Owners[:len(values)], v.margins[:len(judged)]
	for i, p := range judged {
		margins[i] = marginOf(values[p], owners[p])
	}
	return margins
}

// marginOf needs no branch: White's -1 has its top bit set, and so flips the float's sign.
func marginOf(value float32, owner board.Color) float32 {
	return math.Float32frombits(math.Float32bits(value) ^ uint32(owner)&(1<<31))
}

// Bins is Margins, rounded for a LossTable.
func (v *View) Bins(move int) []Bin {
	v.bins = AppendBins(v.bins[:0], v.Margins(move))
	return v.bins
}

// TwoLosses gives each table's Sum of Bins. It is a fast path that reads the position once and stores nothing.
func (v *View) TwoLosses(move int, first, second *LossTable) (firstSum, secondSum float64) {
	values := v.Cursor.Values()
	owners := v.Owners[:len(values)]
	for _, p := range v.Sheet.Judged(move) {
		bin := binOf(marginOf(values[p], owners[p]))
		firstSum += first[bin]
		secondSum += second[bin]
	}
	return firstSum, secondSum
}

// Workers is the number of goroutines that Each uses for some models. An engine gets two
// questions for each CPU, so that it never waits for the next.
func (s *Study) Workers(specs ...influence.Spec) int {
	if slices.ContainsFunc(specs, influence.Spec.IsEngine) {
		return 2 * s.Pool.workers
	}
	return s.Pool.workers
}

// Each builds the models, and calls visit for each of them at each game, from several goroutines.
// All their tables are in use at once, so give it a few at a time.
func (s *Study) Each(ctx context.Context, specs []influence.Spec, visit visitor) error {
	return s.each(ctx, specs, false, visit)
}

type visitor = func(context.Context, *View) error

func (s *Study) each(ctx context.Context, specs []influence.Spec, detailed bool, visit visitor) error {
	models, err := job.Build(specs...)
	if err != nil {
		return err
	}
	defer models.Close()
	group, ctx := errgroup.WithContext(ctx)
	batched := slices.ContainsFunc(models, isBatched)
	turns := s.turns(batched)
	var taken atomic.Int64
	take := func() (first, end int) {
		if i := int(taken.Add(1)); i < len(turns) && ctx.Err() == nil {
			return turns[i-1], turns[i]
		}
		return 0, 0
	}
	for worker := range s.Workers(specs...) {
		group.Go(func() (err error) {
			v := s.NewView()
			v.Worker, v.Sheet.Detailed = worker, detailed
			defer func() {
				if cause := recover(); cause != nil { // A user's own model may have a bug.
					err = fmt.Errorf("%v", cause)
				}
				if err != nil && ctx.Err() == nil {
					err = fmt.Errorf("model %s, on %s: %w", specs[v.Model].Name, s.Games[v.Game].Source, err)
				}
			}()
			if batched {
				return v.workInBatches(ctx, models, take, visit)
			}
			return v.work(ctx, models, take, visit)
		})
	}
	err = group.Wait()
	for i, model := range models {
		if client, ok := model.(engine.Client); ok {
			s.Pool.EngineVersions[specs[i].Name] = client.Version()
		}
	}
	return err
}

// turnTaker gives the range of games that is next, or an empty one.
type turnTaker = func() (first, end int)

// work takes games until there are none left.
func (v *View) work(ctx context.Context, models []influence.Model, take turnTaker, visit visitor) error {
	cursors := make([]*score.Cursor, len(models))
	for i, model := range models {
		v.Model = i // If the model panics, the error names it.
		cursors[i] = score.NewCursor(v.study.Pool.Size, model)
	}
	for game, end := take(); game < end; game, end = take() {
		v.Load(game)
		for i, cursor := range cursors {
			v.Model, v.Cursor = i, cursor
			if err := visit(ctx, v); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
