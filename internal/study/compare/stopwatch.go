package compare

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// stopwatch shows one model's progress, and says early how long it will take: always for an engine,
// and for another model if that is long. It times from the first answer, and so not an engine's start.
type stopwatch struct {
	name     string
	total    int64
	engine   bool
	progress study.Progress
	notify   func(string)

	done  atomic.Int64
	began atomic.Pointer[time.Time]
	told  sync.Once
}

// scored counts a position. Any goroutine may call it.
func (w *stopwatch) scored() {
	const quickStep, enoughPositions, enoughTime, long = 256, 64, 2 * time.Second, 30 * time.Second
	done := w.done.Add(1)
	if !w.engine && done%quickStep != 1 {
		return
	}
	now := time.Now()
	w.began.CompareAndSwap(nil, &now)
	w.progress("scoring "+w.name, int(done), int(w.total))
	elapsed := now.Sub(*w.began.Load())
	if done <= max(min(enoughPositions, w.total/2), 1) || !w.engine && elapsed < enoughTime {
		return
	}
	w.told.Do(func() {
		if left := elapsed / time.Duration(done-1) * time.Duration(w.total-done); w.engine || left > long {
			const estimate = "%s: %s take an estimated %v more. --sample-every or --max-games can shorten that"
			w.notify(fmt.Sprintf(estimate, w.name, text.Plural(w.total, "position"), left.Round(time.Second)))
		}
	})
}
