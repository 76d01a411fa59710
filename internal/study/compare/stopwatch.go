package compare

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// stopwatch shows a comparison's progress, and says early how long it will take: always with an engine,
// and otherwise if that is long. It times from the first answer, and so not an engine's start.
type stopwatch struct {
	task      study.Task
	positions int64
	models    int64
	hasEngine bool

	mutex       sync.Mutex
	done, first int64
	began       time.Time
	told        bool
}

func newStopwatch(task study.Task, s *study.Study) *stopwatch {
	specs := task.Job.Studied
	hasEngine := slices.ContainsFunc(specs, influence.Spec.IsEngine)
	return &stopwatch{task: task, positions: s.Positions, models: int64(len(specs)), hasEngine: hasEngine}
}

// scored counts some maps. Any goroutine may call it.
func (w *stopwatch) scored(maps int) {
	const enoughPositions, enoughTime, long = 64, 2 * time.Second, 30 * time.Second
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.done += int64(maps); w.began.IsZero() {
		w.began, w.first = time.Now(), w.done
	}
	done, elapsed := w.done/w.models, time.Since(w.began)
	w.task.Progress("scoring", int(done), int(w.positions))
	if w.told || w.done == w.first || done <= min(enoughPositions, w.positions/2) || !w.hasEngine && elapsed < enoughTime {
		return
	}
	w.told = true
	if left := elapsed / time.Duration(w.done-w.first) * time.Duration(w.positions*w.models-w.done); w.hasEngine || left > long {
		const estimate = "%s take an estimated %v more. --sample-every or --max-games can shorten that"
		w.task.Notify(fmt.Sprintf(estimate, text.Plural(w.positions, "position"), left.Round(time.Second)))
	}
}
