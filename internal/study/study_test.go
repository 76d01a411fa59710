package study

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/job"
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
