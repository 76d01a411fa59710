package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachTaskIsDoneOnce(t *testing.T) {
	byWorker := make([][]int, 3)
	err := Each(t.Context(), len(byWorker), 7, func(_ context.Context, worker, task int) error {
		byWorker[worker] = append(byWorker[worker], task)
		return nil
	})
	done := slices.Concat(byWorker...)
	if slices.Sort(done); err != nil || !slices.Equal(done, []int{0, 1, 2, 3, 4, 5, 6}) {
		t.Errorf("did %v, with the error %v", done, err)
	}
}

func TestAnErrorEndsTheOtherTasks(t *testing.T) {
	failure := errors.New("failed")
	err := Each(t.Context(), 2, 100, func(ctx context.Context, _, task int) error {
		if task == 0 {
			return failure
		}
		if <-ctx.Done(); task > 1 {
			t.Errorf("task %d was started", task)
		}
		return nil
	})
	if !errors.Is(err, failure) {
		t.Errorf("got the error %v", err)
	}
}
