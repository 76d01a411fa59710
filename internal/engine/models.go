package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
)

// The parameters of the engines have the names of the settings that give them their values.
var (
	timeout = influence.Parameter{Name: "engine_timeout", Setup: true, Default: 120, Min: 0.01, Max: 86_400}
	visits  = influence.Parameter{Name: "katago_visits", Setup: true, Default: 1, Min: 1, Max: 1_000_000, Whole: true}
)

// Each engine is told the stones, the side to move and the komi, and nothing else of the game.
func init() {
	path := func(name string) influence.Parameter {
		return influence.Parameter{Name: name, Kind: influence.Text, Setup: true}
	}
	influence.Register(influence.Family{
		Name: "katago", Cost: influence.Engine, Output: influence.AsOwnership, New: newKataGoModel,
		Parameters: []influence.Parameter{path("katago_model"), path("katago_command"), visits, timeout},
	})
	influence.Register(influence.Family{
		Name: "gnugo", Cost: influence.Engine, New: newGNUGoModel,
		Parameters: []influence.Parameter{path("gtp_command"), timeout},
	})
}

// PatienceOf allows so many seconds for an answer.
func PatienceOf(seconds float64) Patience {
	return Patience{Answer: time.Duration(seconds * float64(time.Second))}
}

func positionOf(size board.Size, stones []board.Color, s influence.Situation) Position {
	position := Position{Size: size, Stones: stones, ToMove: s.ToMove}
	if s.HasKomi {
		position.Komi = s.Komi
	}
	return position
}

// newKataGoModel gives the network's ownership, from -1 to 1. All its maps share one process, until Close.
// That works on one position for each CPU at once, which changes no value.
func newKataGoModel(s influence.Spec) (influence.Model, error) {
	client, err := NewKataGo(KataGoOptions{
		Command: s.Text("katago_command"), Model: s.Text("katago_model"), Visits: int(s.Value(visits.Name)),
		Threads: runtime.GOMAXPROCS(0), Patience: PatienceOf(s.Value(timeout.Name)),
	})
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, size board.Size, stones []board.Color, s influence.Situation, values []float32) error {
		analysis, err := client.Analyze(ctx, positionOf(size, stones, s), nil)
		copy(values, analysis.Ownership)
		return err
	}
	return struct {
		influence.SituatedFunc
		Client
	}{ask, client}, nil
}

// GNUGoCommand reads life and death at the lowest level, which is six times as quick as the usual one.
const GNUGoCommand = "gnugo --mode gtp --level 1 --seed 1"

// gnuGo lends each question a process of its own, since GTP takes one at a time.
type gnuGo struct {
	influence.SituatedFunc
	command  string
	patience Patience
	mutex    sync.Mutex
	idle     []*GTP
}

// newGNUGoModel gives Black's influence less White's, after GNU Go has decided which stones are dead.
// An empty command stands for the usual one.
func newGNUGoModel(s influence.Spec) (influence.Model, error) {
	g := &gnuGo{command: cmp.Or(s.Text("gtp_command"), GNUGoCommand), patience: PatienceOf(s.Value(timeout.Name))}
	g.SituatedFunc = g.ask
	first, err := g.borrow() // It finds out whether the program exists.
	if err != nil {
		return nil, err
	}
	g.giveBack(first)
	return g, nil
}

func (g *gnuGo) borrow() (*GTP, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if len(g.idle) == 0 {
		return NewGTP(g.command, g.patience)
	}
	client := g.idle[0]
	g.idle = g.idle[1:]
	return client, nil
}

func (g *gnuGo) giveBack(client *GTP) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.idle = append(g.idle, client)
}

func (g *gnuGo) ask(ctx context.Context, size board.Size, stones []board.Color, s influence.Situation, dst []float32,
) error {
	client, err := g.borrow()
	if err != nil {
		return err
	}
	defer g.giveBack(client)
	command := "initial_influence " + board.ColorLetter(s.ToMove)
	black, err := client.AskAbout(ctx, positionOf(size, stones, s), command+" black_influence")
	if err != nil {
		return err
	}
	white, err := client.Ask(ctx, command+" white_influence")
	if err != nil {
		return err
	}
	if len(black) != len(dst) || len(white) != len(dst) {
		return fmt.Errorf("GNU Go gave %d and %d values for %d points", len(black), len(white), len(dst))
	}
	for p := range dst { // Both run row by row from the top left.
		b, blackErr := strconv.ParseFloat(black[p], 32)
		w, whiteErr := strconv.ParseFloat(white[p], 32)
		if blackErr != nil || whiteErr != nil || math.IsNaN(b-w) {
			return fmt.Errorf("GNU Go gave the influences %.20q and %.20q, which are not numbers", black[p], white[p])
		}
		dst[p] = float32(b - w)
	}
	return nil
}

// Version is that of any process that has been started. No question may be under way.
func (g *gnuGo) Version() (version string) {
	for _, client := range g.idle {
		version = cmp.Or(version, client.Version())
	}
	return version
}

// Close ends the processes. No question may be under way.
func (g *gnuGo) Close() error {
	for _, client := range g.idle {
		_ = client.Close() // It never fails.
	}
	return nil
}
