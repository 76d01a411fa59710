// Package engine makes models and judges of other programs: KataGo's analysis engine, any engine
// of the Go Text Protocol, and a user's own program that answers positions with maps.
//
// A client starts its process at the first question, and replaces it after a crash or a hang.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"sync"
	"time"

	"github.com/seiryoku-go/seiryoku/board"
)

// Errors that a client wraps. Any other error costs the one question.
var (
	// ErrUnusable means that the engine would fail on every question.
	ErrUnusable = errors.New("the engine does not work")
	// ErrRefused means that a working engine cannot take this question, now or later.
	ErrRefused = errors.New("the engine refuses")
)

// Patience says how long an engine may take. A zero field stands for its default.
type Patience struct {
	// Answer is the time for one question: 2 minutes.
	Answer time.Duration
	// Start is how long a starting engine may be silent: Answer, but at least a minute.
	Start time.Duration
}

// longestStart bounds a start, also that of an engine which keeps writing, or says that it is tuning.
const longestStart = time.Hour

// tuning matches what KataGo writes while it fits itself to a GPU, after which it may be silent for minutes.
var tuning = regexp.MustCompile(`(?i)tuning|timing cache|plan cache|may take`)

// Position is a board without its history, so that setup in mid-game, and a ko or suicide
// that the engine's rules forbid, need no special care.
type Position struct {
	Size   board.Size
	Stones []board.Color
	ToMove board.Color
	// Komi is rounded to what KataGo takes: a multiple of a half, from -150 to 150.
	Komi float64
}

func (p Position) komi() float64 { return min(max(math.Round(2*p.Komi)/2, -150), 150) }

// Check wraps ErrRefused unless the stones can be played one by one with no capture.
func (p Position) Check() error {
	played, err := board.New(p.Size)
	var changes []board.Change
	for point := 0; point < len(p.Stones) && err == nil && len(changes) <= 1; point++ {
		if stone := p.Stones[point]; stone != board.Empty {
			changes, err = played.Play(stone, board.Point(point), changes[:0])
		}
	}
	if err != nil || len(changes) > 1 {
		return fmt.Errorf("%w: a chain has no liberty", ErrRefused)
	}
	return nil
}

// program keeps one process running. It is safe for concurrent use.
type program struct {
	words    []string
	patience Patience
	// greet returns once a new process has shown that it speaks the protocol.
	greet func(context.Context, *process) error

	mutex   sync.Mutex
	process *process
	// version is set by greet, which runs under the mutex.
	version string
}

// Version is as the engine reports it, and empty until it has been started.
func (g *program) Version() string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.version
}

// talk lends the process for one question, and ends it if its state is unknown afterwards.
func (g *program) talk(ctx context.Context, ask func(context.Context, *process) error) error {
	p, err := g.running(ctx)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	limit := g.answerTime()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer within %v (--engine-timeout)", limit))
	defer cancel()
	err = p.during(ctx, ask)
	if err == nil || errors.Is(err, ErrRefused) {
		return err
	}
	return p.abandon(err)
}

func (g *program) answerTime() time.Duration { return cmp.Or(g.patience.Answer, 2*time.Minute) }

func (g *program) running(ctx context.Context) (*process, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.process != nil && !g.process.abandoned.Load() {
		return g.process, nil
	}
	p, err := g.start(ctx)
	if errors.Is(err, errEnded) { // One unlucky start may pass.
		p, err = g.start(ctx)
	}
	g.process = p
	return p, err
}

func (g *program) start(ctx context.Context) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	silence, began := cmp.Or(g.patience.Start, max(g.answerTime(), time.Minute)), time.Now()
	watch := time.AfterFunc(silence, func() {
		giveUp(fmt.Errorf("no answer %v after its start (--engine-timeout)", time.Since(began).Round(time.Second)))
	})
	defer watch.Stop()
	p, err := startProcess(g.words, func(lastWords string) {
		if left := longestStart - time.Since(began); ctx.Err() == nil && tuning.MatchString(lastWords) {
			watch.Reset(left)
		} else if ctx.Err() == nil {
			watch.Reset(min(silence, left))
		}
	})
	if err != nil {
		return nil, err
	}
	if err := p.during(ctx, g.greet); err != nil {
		return nil, p.abandon(err)
	}
	return p, nil
}

// Close ends the process, if there is one. No question may be under way.
func (g *program) Close() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.process != nil {
		g.process.stop()
		g.process = nil
	}
	return nil
}

// Client is what the clients of all engines can do.
type Client interface {
	Version() string
	Close() error
}
