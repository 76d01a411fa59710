package engine

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// CommandFamily is the family of a user's own program.
const CommandFamily = "command"

func init() {
	influence.Register(influence.Family{
		Name: CommandFamily, Cost: influence.Remote, UserFitted: true,
		Parameters: []influence.Parameter{{Name: "command", Kind: influence.Text, Setup: true}, OutputParameter, timeout},
		New:        newGuest,
	})
}

// Guest is a user's own program as a model. One process serves all its maps, a batch at a time, until Close.
type Guest struct {
	Remote
	program
	asking  sync.Mutex
	answers *bufio.Reader
	// introduced is what the process said of itself: any of a name, an output and what it learnt from.
	introduced influence.Spec
}

func newGuest(s influence.Spec) (influence.Model, error) {
	words, err := findCommand(s.Text("command"), `give a program and its arguments, as in "python model.py"`)
	if err != nil {
		return nil, err
	}
	g := &Guest{program: program{words: words, patience: PatienceOf(s.Value(timeout.Name))}}
	g.Remote, g.greet = Remote{Spec: s, Ask: g.ask}, g.readIntroduction
	return g, nil
}

// Introduce starts the program, and gives what it says of itself. The model then has that output.
func (g *Guest) Introduce(ctx context.Context) (influence.Spec, error) {
	if _, err := g.running(ctx); err != nil {
		return influence.Spec{}, err
	}
	if output := g.introduced.Given("output"); output != nil {
		g.Spec = g.Spec.With("output", output)
	}
	return g.introduced, nil
}

func (g *Guest) readIntroduction(_ context.Context, p *process) error {
	g.answers = bufio.NewReaderSize(p.output, 1<<16)
	m, err := g.read()
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(cmp.Or(m.Header, "{}")), &g.introduced); err != nil {
		return fmt.Errorf("the header of its first message: %w", err)
	}
	said, expected := g.introduced.Given("output"), g.Spec.Output()
	if said != nil && said != string(expected) && expected != influence.AsInfluence {
		return fmt.Errorf("it says that its output is %v, and the config says %s", said, expected)
	}
	return nil
}

// read passes over any text that the program printed by mistake. A stream starts with a byte that UTF-8 never has.
func (g *Guest) read() (table.Message, error) {
	for {
		first, err := g.answers.ReadByte()
		if err != nil {
			return table.Message{}, errEnded
		}
		if first == 0xff {
			_ = g.answers.UnreadByte() // It has just been read.
			return table.ReadMessage(g.answers)
		}
	}
}

func (g *Guest) ask(ctx context.Context, request table.Message, accept func(table.Message) error) error {
	g.asking.Lock()
	defer g.asking.Unlock()
	return g.talk(ctx, func(_ context.Context, p *process) error {
		if request.Write(p.input) != nil {
			return errEnded
		}
		answer, err := g.read()
		if err != nil {
			return err
		}
		return accept(answer)
	})
}
