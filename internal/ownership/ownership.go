// Package ownership decides who owns each point when a game ends, and counts the result.
// It never sees an influence map, nor the recorded winner or margin.
//
// Start at Judge.Judge. The work has three separate steps:
//
//  1. Which stones are dead. plain.go and the eye table of eyeshape.go settle what they can, and survey.go
//     tallies a few playouts of the rest. dead.go puts each suspect group to a small network, and fights.go
//     searches round those that it has doubts about, and asks again. proofs.go solves races of eyes exactly.
//     Or an Engine is asked.
//  2. Who owns each point, given the dead stones: enclose.go.
//  3. What the score is: count.go, and lead.go for the rules.
//
// All three work on the padded board of grid.go, and in integers, so every CPU agrees.
// A game that was not finished can be given a guessed ending: see Judge.PlayOut.
package ownership

import (
	"context"
	"errors"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// Version changes whenever the method may give another Result for the same game and Settings.
const Version = 3

// DefaultPlayouts is the usual value of Settings.Playouts.
const DefaultPlayouts = 128

// Settings choose how games are judged.
type Settings struct {
	Seed uint64
	// Playouts is the most in one round of a fight; most games need far fewer. 0 means DefaultPlayouts.
	Playouts int
}

// Status says what a record offers to judge by.
type Status uint8

// The statuses.
const (
	Unfinished Status = iota
	Marked
	Counted
	Resigned
)

// Classify puts marks before the ending. Judge may still find that they are no final count.
func Classify(g *game.Game) Status {
	if len(g.BlackMarks)+len(g.WhiteMarks) > 0 {
		return Marked
	}
	return ending(g)
}

// ending is the only reader of g.Result, and reads only the kind of ending.
func ending(g *game.Game) Status {
	switch {
	case g.Result.Ending == game.EndingResign:
		return Resigned
	case g.Result.Ending == game.EndingScore, endsInPasses(g):
		return Counted
	}
	return Unfinished
}

func endsInPasses(g *game.Game) bool {
	last := len(g.Moves) - 1
	return last > 0 && g.Moves[last].Point == board.Pass && g.Moves[last-1].Point == board.Pass
}

// Depends is all that Judge itself reads of g besides Classify(g), size, setup, moves and marks,
// as short text. It belongs in the key of a stored Result.
func Depends(g *game.Game) string {
	text := "territory"
	if rulesOf(g).byArea {
		text = "area"
	}
	if Classify(g) == Marked && ending(g) == Counted {
		text += " counted"
	}
	return text
}

// The values of Result.Source that are not an Engine's.
const (
	fromMarks    = "marks"
	fromPlayouts = "playouts"
)

// Result is the judgement of one game. It owns its slices.
type Result struct {
	// Owners is indexed by board.Point, and nil if the game has no ownership.
	Owners []board.Color
	// Dead is in ascending order.
	Dead []board.Point
	// Source is "marks", "playouts", "katago" or "gtp", and empty with no ownership.
	Source string
	// PlayedOut means that the owners are those of one guessed ending, from Judge.PlayOut.
	PlayedOut bool
	// Raw holds KataGo's unrounded values, positive for Black, and is otherwise nil.
	Raw []float32
	// Counted means that the two leads are known.
	Counted bool
	// The leads are Black's, before komi and handicap compensation. Dame and forced connections are filled
	// first, unless the record has marks or ends in two passes.
	TerritoryLead, AreaLead int
	// Doubtful is how many points hang on a doubtful group. It is 0 for marks, for a guessed ending,
	// and with no ownership.
	Doubtful int
	// Warning is "stable_code: explanation", or empty.
	Warning string
	// Failed means that an engine crashed or hung, so the Result must not be reused.
	Failed bool
}

// Engine is another program's opinion of final positions. It serves one Judge.
type Engine interface {
	// Name is the Source of the results.
	Name() string
	// Grades reports whether assessments have Values. Without them nothing tells a settled
	// point from an open one, so guessed endings are left to playouts.
	Grades() bool
	// Assess judges r.Final(). An error costs this game only, unless it wraps ErrEngineUnusable.
	Assess(ctx context.Context, g *game.Game, r *game.Replay) (Assessment, error)
	Close() error
}

// Assessment is an Engine's answer: Values if the engine Grades, and otherwise Dead.
type Assessment struct {
	// Values has one entry a point, from -1 (surely White's) to 1 (surely Black's).
	Values []float32
	// Dead lists stones of the final position.
	Dead []board.Point
}

// Errors that an Engine wraps.
var (
	// ErrEngineUnusable ends the run: the engine would fail on every game.
	ErrEngineUnusable = errors.New("the ownership engine does not work")
	// ErrEngineRefused means that a working engine cannot take this game, now or later.
	ErrEngineRefused = errors.New("the engine cannot take this game")
)
