package study

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/vec"
	"github.com/seiryoku-go/seiryoku/stats"
)

// randomPool has games whose left half is Black's and whose right half is White's.
func randomPool(t *testing.T, games, workers int) *Pool {
	j, err := job.Resolve(configs.Default())
	if err != nil {
		t.Fatal(err)
	}
	pool := &Pool{Job: j, Size: board.Size{Width: 6, Height: 6}, workers: workers, leftOut: map[string]int64{}}
	owners := slices.Repeat([]board.Color{1, 1, 1, -1, -1, -1}, 6)
	for i := range games {
		record := gametest.Random(uint64(i), pool.Size, 20)
		g := &Game{ID: int64(i), Fingerprint: record.Fingerprint(), HeldOut: i%3 == 0, offset: float64(i) / float64(games)}
		g.Load(record, gametest.Replay(record), owners)
		pool.Games = append(pool.Games, g)
	}
	return pool
}

func TestAStudyKeepsToItsBudgetAndAccountsForEveryGame(t *testing.T) {
	t.Parallel()
	pool := randomPool(t, 30, 1)
	s, err := pool.Study(pool.Question(), 20)
	if err != nil {
		t.Fatal(err)
	}
	if d := s.Describe(); s.Every != 30 || s.Positions != 20 || int64(d.Games)+d.LeftOut[NoPosition] != 30 {
		t.Errorf("a step of %d gives %+v", s.Every, d)
	}
}

// With over 300 games, some losses come from the pilot's kept margins and the others straight from the tables.
func TestLossesEqualThePlainSumsWithAnyWorkers(t *testing.T) {
	t.Parallel()
	var all []*Results
	for _, workers := range []int{1, 3} {
		pool := randomPool(t, 700, workers)
		s, _ := pool.Study(pool.Question(), Positions)
		r, err := s.Score(t.Context(), pool.Job.Specs[:1], Scoring{Losses: true, CrossValidated: true})
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	r := all[0]
	if !reflect.DeepEqual(r.Resample(Whole), all[1].Resample(Whole)) {
		t.Error("the results depend on the workers")
	}
	err := r.Each(t.Context(), r.Pool.Job.Specs[:1], func(ctx context.Context, v *View) error {
		var want [len(Losses)]float64
		err := v.Walk(ctx, func(move int) {
			for p := range v.Sheet.Judged(move) {
				for i, loss := range Losses {
					want[i] += loss(r.Models[0].Scales[v.Game%Folds][i] * float64(v.Cursor.Values()[p]*float32(v.Owners[p])))
				}
			}
		})
		for i := range want {
			if got := r.Models[0].Loss(i, v.Game); !(math.Abs(got-want[i]) < 1e-3*want[i]) {
				t.Errorf("game %d has the loss %v, want %v", v.Game, got, want[i])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSampledPointsAndLotsOfGamesGiveNearlyThePlainAnswer(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	pool := randomPool(t, 6000, 2)
	s, _ := pool.Study(pool.Question(), Positions)
	var results []*Results
	for _, step := range []int{1, 3} {
		r := newResults(s, pool.Job.Specs[:1], Scoring{Losses: true, Values: true, CrossValidated: true})
		if r.step = step; r.score(t.Context(), pool.Job.Specs[:1], 0, 300) != nil {
			t.Fatal("scoring failed")
		}
		results = append(results, r)
	}
	plain, thinned := results[0], results[1]
	measures := func(r *Results) []float64 {
		sums := r.Resample(Whole)[0]
		return []float64{sums.Per(sums.Losses[0][Brier]).Estimate().Value, r.Models[0].Values[2].Precision(0.25)}
	}
	if !floats.EqualApprox(measures(thinned), measures(plain), 0.005) || thinned.Tally(0, Whole) != plain.Tally(0, Whole) {
		t.Errorf("got %v, want %v", measures(thinned), measures(plain))
	}

	byGame, m := stats.NewBootstrap(1, 2), plain.Models[0]
	for i, g := range s.Games {
		byGame.Add(g.Fingerprint, []float64{stats.Credit(int64(s.Judged[i]), int64(m.Hits[i]), int64(m.Misses[i])), float64(s.Judged[i])})
	}
	sums := plain.Resample(Whole)[0]
	got, want := sums.Per(sums.Credit[0]).Estimate(), stats.Ratio(byGame.Sum(0), byGame.Sum(1), len(s.Games))
	if tenth := (want.High - want.Low) / 10; got.Value != want.Value || math.Abs(got.Low-want.Low) > tenth || math.Abs(got.High-want.High) > tenth {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShortfallAddsUpTheNegativeMargins(t *testing.T) {
	values, owners := []float32{2, -3, 0.5, 0, -8}, []board.Color{-1, -1, 1, 1, 1}
	if got := Shortfall(marginsOf(nil, values, owners, &vec.Set{0b11111})); got != 10 {
		t.Errorf("got %v", got)
	}
}
