package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// KataGoOptions say how to run KataGo's JSON analysis engine.
type KataGoOptions struct {
	// Command is the program, "katago" if empty. The subcommand and its arguments are added.
	Command string
	// Model is the path of a network file.
	Model string
	// Visits is the size of the search for each position, and Threads the positions searched at once. 0 means 1.
	Visits, Threads int
	Patience
}

const (
	installKataGo = "install KataGo with `conda install -c conda-forge katago`, or give its path with --katago-command"
	findModel     = "give a network file with --katago-model; conda-forge's katago has small ones under " +
		"etc/conda/test-files/katago/0/cpp/tests/models in its environment"
	// kataGoSettings ask for values from Black's side, and name no log file. No answer may depend on another
	// query: so a search has one thread and no randomness, a batch one position, and the cache is off
	// (clear_cache crashes KataGo 1.16.4).
	kataGoSettings = "numAnalysisThreads=%[1]d,numEigenThreadsPerModel=%[1]d,numSearchThreads=1,nnMaxBatchSize=1," +
		"nnCacheSizePowerOfTwo=-1,nnMutexPoolSizePowerOfTwo=8,nnRandomize=false,wideRootNoise=0," +
		"reportAnalysisWinratesAs=BLACK"
)

// KataGo is a client of the protocol in docs/Analysis_Engine.md of github.com/lightvector/KataGo.
// It is safe for concurrent use, and its one process then works on several queries.
type KataGo struct {
	program
	visits  int
	queries atomic.Int64
	// waiting holds, by query id, a channel with room for its answer.
	waiting sync.Map
}

// NewKataGo checks that the program and the model exist.
func NewKataGo(o KataGoOptions) (*KataGo, error) {
	command := cmp.Or(o.Command, "katago")
	words, err := findCommand(command, installKataGo)
	if path, missing := exec.LookPath(command); missing == nil {
		words, err = []string{path}, nil // A bare path needs no quotes round its blanks.
	}
	if err != nil {
		return nil, err
	}
	if o.Model == "" {
		return nil, fmt.Errorf("KataGo needs a model: %s", findModel)
	}
	if info, err := os.Stat(o.Model); err != nil {
		return nil, fmt.Errorf("cannot read the KataGo model: %w; %s", err, findModel)
	} else if info.IsDir() {
		return nil, fmt.Errorf("the KataGo model %s is a folder: %s", o.Model, findModel)
	}
	settings := fmt.Sprintf(kataGoSettings, max(o.Threads, 1))
	k := &KataGo{visits: max(o.Visits, 1)}
	k.words = append(words, "analysis", "-model", o.Model, "-config", os.DevNull, "-override-config", settings)
	k.patience = o.Patience
	k.greet = func(ctx context.Context, p *process) error {
		answer, err := k.ask(ctx, p, map[string]any{"action": "query_version"})
		k.version = answer.Version
		return err
	}
	return k, nil
}

// Analysis is KataGo's view of a position, from Black's side, indexed by board.Point.
type Analysis struct {
	// Ownership runs from -1 to 1.
	Ownership []float32
	// Policy has one more entry, for the pass, and -1 for an illegal move. It is nil if the moves were.
	Policy   []float64
	RootInfo struct{ ScoreLead float64 }
}

type kataGoAnswer struct {
	ID, Error, Warning, Field, Version string
	Analysis
	// Ownership can tell a null from a zero.
	Ownership []*float32
}

// Analyze asks about the position that some moves, or none, lead to from a start.
// It always names area rules, under which living stones own their eyes, in seki too.
func (k *KataGo) Analyze(ctx context.Context, start Position, moves []game.Move) (a Analysis, err error) {
	if err := start.Check(); err != nil {
		return a, err
	}
	var stones []game.Move
	for p, stone := range start.Stones {
		if stone != board.Empty {
			stones = append(stones, game.Move{Color: stone, Point: board.Point(p)})
		}
	}
	query := map[string]any{
		"boardXSize": start.Size.Width, "boardYSize": start.Size.Height, "rules": "chinese", "komi": start.komi(),
		"initialStones": spell(start.Size, stones), "initialPlayer": board.ColorLetter(start.ToMove),
		"moves": spell(start.Size, moves), "maxVisits": k.visits, "includeOwnership": true, "includePolicy": moves != nil,
	}
	err = k.talk(ctx, func(ctx context.Context, p *process) error {
		answer, err := k.ask(ctx, p, query)
		if err == nil {
			a, err = answer.checked(start.Size.Points())
		}
		return err
	})
	return a, err
}

func spell(size board.Size, moves []game.Move) [][2]string {
	spelt := [][2]string{}
	for _, move := range moves {
		spelt = append(spelt, [2]string{board.ColorLetter(move.Color), board.VertexName(size, move.Point)})
	}
	return spelt
}

func (answer kataGoAnswer) checked(points int) (Analysis, error) {
	a := answer.Analysis
	switch {
	case answer.Error != "" && answer.Field != "":
		return a, fmt.Errorf("%w: KataGo says of %s: %.200q", ErrRefused, answer.Field, answer.Error)
	case answer.Error != "":
		return a, fmt.Errorf("KataGo says %.200q", answer.Error)
	case len(answer.Ownership) != points:
		return a, fmt.Errorf("got ownership for %d points, not %d", len(answer.Ownership), points)
	}
	for p, value := range answer.Ownership {
		if value == nil || *value < -1.001 || *value > 1.001 {
			return a, fmt.Errorf("the ownership of point %d is not a number from -1 to 1", p)
		}
		a.Ownership = append(a.Ownership, *value)
	}
	return a, nil
}

// ask waits for its own answer, and meanwhile hands those that it reads to whoever waits for them.
func (k *KataGo) ask(ctx context.Context, p *process, query map[string]any) (kataGoAnswer, error) {
	id, own := strconv.FormatInt(k.queries.Add(1), 10), make(chan kataGoAnswer, 1)
	k.waiting.Store(id, own)
	defer k.waiting.Delete(id)
	query["id"] = id
	line, err := json.Marshal(query)
	if err == nil {
		err = p.send(string(line))
	}
	for err == nil {
		select {
		case answer := <-own:
			return answer, nil
		case <-ctx.Done():
			err = context.Cause(ctx)
		case line, open := <-p.lines():
			err = errEnded
			if open {
				err = k.deliver(line)
			}
		}
	}
	return kataGoAnswer{}, err
}

// deliver skips warnings, after which KataGo still answers.
func (k *KataGo) deliver(line string) error {
	var answer kataGoAnswer
	malformed := json.Unmarshal([]byte(line), &answer)
	if line == "" || malformed == nil && answer.Warning != "" {
		return nil
	}
	waiter, awaited := k.waiting.LoadAndDelete(answer.ID)
	if malformed != nil || !awaited {
		return fmt.Errorf("%.200q is not an answer of KataGo's analysis engine", line)
	}
	waiter.(chan kataGoAnswer) <- answer
	return nil
}
