package engine

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

func fake(t *testing.T, protocol, fault string) ownership.Engine {
	t.Helper()
	var patience Patience
	switch fault {
	case "hang":
		patience.Answer = time.Second
	case "silent", "tunes":
		patience.Start = time.Second
	}
	e, err := GTPJudge(fakeCommand(protocol, fault), patience)
	if protocol == "katago" {
		e, err = KataGoJudge(KataGoOptions{Command: fakeCommand(protocol, fault), Model: os.Args[0], Patience: patience})
	}
	return closing(t, e, err)
}

func closing(t *testing.T, e ownership.Engine, err error) ownership.Engine {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func smallGame(komi float64) *game.Game {
	g := gametest.FromDiagram(`
		O . X O .
		. X X O .
		. X O O O
		X X O . O
		. X O O .`)
	g.Komi, g.HasKomi, g.Result.Ending = komi, true, game.EndingScore
	return g
}

func assess(ctx context.Context, e ownership.Engine, g *game.Game) (ownership.Assessment, error) {
	return e.Assess(ctx, g, gametest.Replay(g))
}

var goodVerdicts = map[string]ownership.Assessment{
	"gtp":    {Dead: []board.Point{0}},
	"katago": {Values: slices.Repeat([]float32{0.75}, 25)},
}

func TestAFaultCostsOneGame(t *testing.T) {
	faults := map[string]string{"crash": "out of luck", "hang": "no answer within 1s", "garbage": "what?", "wrong": "not "}
	for protocol, want := range goodVerdicts {
		for fault, message := range faults {
			t.Run(protocol+" "+fault, func(t *testing.T) {
				t.Parallel()
				e := fake(t, protocol, fault)
				_, err := assess(t.Context(), e, smallGame(cursedKomi))
				if err == nil || !strings.Contains(err.Error(), message) ||
					errors.Is(err, ownership.ErrEngineUnusable) || errors.Is(err, ownership.ErrEngineRefused) {
					t.Errorf("the first game got %v, want a plain error with %q", err, message)
				}
				if got, err := assess(t.Context(), e, smallGame(0)); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("the next game got %+v, %v", got, err)
				}
			})
		}
	}
}

func TestAnEngineThatNeverWorksIsAnError(t *testing.T) {
	for _, c := range [][3]string{
		{"katago", "dies-at-once", "cannot parse the model"}, {"gtp", "dies-at-once", "the program ended"},
		{"katago", "echo", "analysis engine"}, {"gtp", "echo", "not a GTP answer"},
		{"gtp", "silent", "no answer"}, {"gtp", "ignorant", "unknown command"},
	} {
		_, err := assess(t.Context(), fake(t, c[0], c[1]), smallGame(0))
		if !errors.Is(err, ownership.ErrEngineUnusable) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestOnlyAnEngineThatNeverJudgedIsGivenUp(t *testing.T) {
	gametest.Slow(t)
	for _, workedOnce := range []bool{false, true} {
		e := fake(t, "gtp", "crash")
		var err error
		if workedOnce {
			_, _ = assess(t.Context(), e, smallGame(0))
		}
		for range hopelessFailures {
			_, err = assess(t.Context(), e, smallGame(cursedKomi))
		}
		if errors.Is(err, ownership.ErrEngineUnusable) == workedOnce {
			t.Errorf("worked once %v: got %v", workedOnce, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for protocol := range goodVerdicts {
		e := fake(t, protocol, "none")
		for _, diagram := range []string{"X . .\n. . O", "X O\nO ."} {
			if _, err := assess(t.Context(), e, gametest.FromDiagram(diagram)); !errors.Is(err, ownership.ErrEngineRefused) {
				t.Errorf("%s, %q: got %v", protocol, diagram, err)
			}
		}
	}
}

func TestCancellationInterruptsTheEngine(t *testing.T) {
	e, err := GTPJudge(fakeCommand("gtp", "hang"), Patience{})
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	g := smallGame(cursedKomi)
	judge := ownership.NewJudge(ownership.Settings{}, closing(t, e, err))
	if _, err := judge.Judge(ctx, g, gametest.Replay(g)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestCloseEndsAnEngineThatLingers(t *testing.T) {
	t.Parallel()
	e := fake(t, "gtp", "lingers")
	if _, err := assess(t.Context(), e, smallGame(0)); err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	go func() { closed <- e.Close() }()
	select {
	case <-closed:
	case <-time.After(50 * time.Second): // The fake would leave by itself after a minute.
		t.Error("the process was not killed")
	}
}

func TestTuningIsNoHang(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	if got, err := assess(t.Context(), fake(t, "katago", "tunes"), smallGame(0)); err != nil || len(got.Values) != 25 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestANullIsNoOwnership(t *testing.T) {
	_, err := assess(t.Context(), fake(t, "katago", "null"), smallGame(cursedKomi))
	if err == nil || !strings.Contains(err.Error(), "point 24 is not a number") {
		t.Errorf("got %v", err)
	}
}

func TestMissingPiecesSayWhatToDo(t *testing.T) {
	second := func(_ ownership.Engine, err error) error { return err }
	for want, err := range map[string]error{
		"conda-forge katago":   second(KataGoJudge(KataGoOptions{Command: "no-such-katago"})),
		"needs a model":        second(KataGoJudge(KataGoOptions{Command: os.Args[0]})),
		"no-such-model.bin.gz": second(KataGoJudge(KataGoOptions{Command: os.Args[0], Model: "no-such-model.bin.gz"})),
		"apt install gnugo":    second(GTPJudge("no-such-gnugo --mode gtp", Patience{})),
		"needs a command":      second(GTPJudge(" ", Patience{})),
		"quote is not closed":  second(GTPJudge("gnugo 'oops", Patience{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
