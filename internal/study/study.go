// Package study draws a seeded sample of positions from a stored run, and scores any models on it.
// Each game was read and judged once, by the run, however many models are tried.
//
// [Load] gives the games, a [Question] says what to judge in them, and a [Study] answers it.
// Each [Kind] of study is a package below this one. No result depends on the number of workers.
package study

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Progress is told how far a stage of a job has come.
type Progress func(stage string, done, total int)

// Of reports on one stage.
func (p Progress) Of(stage string) func(done, total int) {
	return func(done, total int) { p(stage, done, total) }
}

// Task is what a kind of study is given. It writes its tables to Out.
type Task struct {
	*Pool
	Out      *folder.Folder
	Progress Progress
	Notify   func(message string)
}

// Positions is the usual budget of a study of quick models.
const Positions = 1_000_000

// Question says which points of which positions are scored.
type Question struct {
	Games []*Game
	// Target is one of score.Targets.
	Target string
	Moves  sample.Range
	// Every is the step between scored positions, or 0 to follow the budget.
	Every int
	// NoHoldout puts every game in the split Train.
	NoHoldout bool
}

// Question is the one that the job asks.
func (pool *Pool) Question() Question {
	return Question{
		Games: pool.Games, Target: pool.Job.Study.Target, Every: pool.Job.Study.SampleEvery,
		Moves: sample.Range{Low: min(max(pool.Job.Moves.Low, 1), math.MaxInt32), High: pool.Job.Moves.High},
	}
}

// Stride starts each game at its own offset, so that neither colour is always the one to move.
func (q *Question) Stride(g *Game) score.Stride {
	return score.Stride{First: q.Moves.Low + int(g.offset*float64(q.Every)), Last: q.Moves.High, Every: q.Every}
}

// ScoredOwners copies a game's owners, with none at the points that the question leaves out.
func (q *Question) ScoredOwners(dst []board.Color, g *Game) {
	copy(dst, g.Owners)
	for p := 0; q.Target == score.Targets[score.Territory] && p < len(dst); p++ {
		if !score.IsTerritory(dst[p], g.Final[p]) {
			dst[p] = board.Empty
		}
	}
}

// StepFor is the least step that gives about budget positions at most.
func (q *Question) StepFor(budget int) int {
	positions := 0
	for _, g := range q.Games {
		positions += max(min(q.Moves.High, g.Moves())-q.Moves.Low+1, 0)
	}
	return max((positions+budget-1)/budget, 1)
}

// The two splits of a study's games, as indices.
const (
	Train = iota
	HeldOut
	Splits
)

// SplitNames are as the tables spell them.
var SplitNames = [Splits]string{"train", "held_out"}

// Study is a question, less the games in which it scores nothing.
type Study struct {
	Question
	Pool *Pool
	// Size is that of all its games.
	Size board.Size
	// Judged and Split are indexed like Games. No game is held out if that would leave none to train on.
	Judged []int32
	Split  []int
	// Count is the games of each split.
	Count     [Splits]int
	Positions int64
}

// ErrNothingJudged is the error of a question that scores no point.
var ErrNothingJudged = errors.New("there is nothing to score: at the chosen --moves and --sample-every, " +
	"no game has an empty point with an owner")

// Study takes the step for a budget of positions, unless the question has one.
func (pool *Pool) Study(q Question, budget int) (*Study, error) {
	if q.Every == 0 {
		q.Every = q.StepFor(budget)
	}
	if len(q.Games) == 0 {
		return nil, ErrNothingJudged
	}
	s := &Study{Question: q, Pool: pool, Size: q.Games[0].Size}
	s.Games = nil
	v := s.NewView()
	for _, g := range q.Games {
		v.load(g)
		if judged := v.Sheet.Total().Judged; judged > 0 {
			s.Games, s.Judged = append(s.Games, g), append(s.Judged, int32(judged))
			s.Positions += int64(v.Sheet.Positions())
		}
	}
	if len(s.Games) == 0 {
		return nil, ErrNothingJudged
	}
	anyToTrainOn := slices.ContainsFunc(s.Games, func(g *Game) bool { return !g.HeldOut })
	s.Split = make([]int, len(s.Games))
	for i, g := range s.Games {
		if g.HeldOut && anyToTrainOn && !q.NoHoldout {
			s.Split[i] = HeldOut
		}
		s.Count[s.Split[i]]++
	}
	return s, nil
}

// OrderByID lists the indices of Games in order of game_id.
func (s *Study) OrderByID() []int {
	order := make([]int, len(s.Games))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(s.Games[i].ID, s.Games[j].ID) })
	return order
}
