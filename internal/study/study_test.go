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

func TestATrialDoesNotDependOnTheWorkers(t *testing.T) {
	t.Parallel()
	var trials []*Trial
	for _, workers := range []int{1, 3} {
		pool := randomPool(t, 12, workers)
		s, _ := pool.Study(pool.Question(), Positions)
		more, err := s.Try(t.Context(), "brier", pool.Job.Specs[:1], func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		trials = append(trials, more...)
	}
	if e := trials[0].Score(Train); !reflect.DeepEqual(trials[0], trials[1]) || !(e.Low < e.Value && e.Value <= 0.25) {
		t.Errorf("scores: %v and %v", e, trials[1].Score(Train))
	}
}

func TestAHistogramGivesTheLossesOfItsMargins(t *testing.T) {
	t.Parallel()
	margins := []float32{0, 0.003, -0.4, 1, 7, -7.5}
	h, want := NewHistogram(11), 0.0
	h.Count(margins)
	for _, margin := range margins {
		want += stats.LogLoss(2 * float64(margin))
	}
	if got := h.Losses(stats.LogLoss, 2).Sum(AppendBins(nil, margins)); math.Abs(got-want) > 1e-3*want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTwoLossesEqualThePlainSums(t *testing.T) {
	t.Parallel()
	pool := randomPool(t, 12, 1)
	s, _ := pool.Study(pool.Question(), Positions)
	first, second := new(LossTable), new(LossTable)
	for bin := range first {
		first[bin], second[bin] = float64(bin), 1/float64(1+bin)
	}
	var positions int64
	err := s.Each(t.Context(), pool.Job.Specs[:1], func(ctx context.Context, v *View) error {
		return v.Walk(ctx, func(move int) {
			positions++
			bins := v.Bins(move)
			if a, b := v.TwoLosses(move, first, second); a != first.Sum(bins) || b != second.Sum(bins) {
				t.Errorf("game %d, move %d: got %v and %v, want %v and %v", v.Game, move, a, b, first.Sum(bins), second.Sum(bins))
			}
		})
	})
	if err != nil || positions == 0 {
		t.Fatalf("%d positions were compared: %v", positions, err)
	}
}
