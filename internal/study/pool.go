package study

import (
	"cmp"
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// Game is a game with final ownership.
type Game struct {
	score.Game
	ID          int64
	Fingerprint game.Fingerprint
	Source      string
	Cohort      string
	// Era indexes sample.Eras, and is -1 for a game with no date.
	Era     int
	HeldOut bool
	// Winner is Empty for a draw or no result. No model sees it.
	Winner board.Color
	copies game.Copies
	// rank orders samples, and offset, from 0 to 1, staggers the positions taken.
	rank, offset float64
	// group is nil for a game in no group.
	group *Group
}

// Pool is the games of one board size that a job's studies draw on, in a seeded order.
type Pool struct {
	Job   *job.Job
	Size  board.Size
	Games []*Game
	// Read and Counted are distinct games by era. A record that stops early may still be counted.
	Read, Counted []int32
	// Counts are those that a run with the job's settings would have.
	Counts folder.Counts
	// Groups is nil unless the job has groups. reference indexes it, or is -1 if the user named none.
	Groups    []*Group
	reference int
	// EngineVersions has the engines that have been started, by the name of the model, and the judge as folder.ForOwnership.
	EngineVersions map[string]string

	// leftOut counts the games that passed the filters and are not in Games, by the keys of Data.LeftOut.
	leftOut map[string]int64
	// excluded counts the games by exclusion.
	exclusions []Exclusion
	excluded   []int64
	// ungrouped counts the judged games in no group, and unmatched the fingerprints of the groups that no game has.
	ungrouped, unmatched int64
	// players counts the judged games by the names that filter.player matched.
	players map[string]int64
	workers int
}

// Load reads the games of a stored run that pass the job's filters, each once, and splits them by fingerprint. If the job
// plays games out, it does so for those that the run has no ending for under the job's seed.
func Load(ctx context.Context, source *folder.Folder, j *job.Job, workers int, exclusions ...Exclusion) (*Pool, error) {
	pool, err := choose(ctx, source, j, workers, exclusions)
	if err != nil {
		return nil, err
	}
	pool.workers, pool.EngineVersions = workers, map[string]string{}
	judges, held := make([]*verdict.Judge, workers), source.Manifest.Config
	for i := 0; j.Ownership.PlayOut && (!held.Ownership.PlayOut || held.Seed != j.Seed) && i < workers; i++ {
		if judges[i], err = verdict.NewJudge(j, nil); err != nil {
			return nil, err
		}
		defer judges[i].Close()
	}
	byID := pool.gamesByID()
	isWanted := func(id int64) bool { return byID[id] != nil }
	err = input.RestoreAll(ctx, source, workers, isWanted, func(worker int, found input.Restored) error {
		v, err := judges[worker].Revise(ctx, &found.Row.GameOwnership, held.Seed, found.Record, found.Replay)
		return cmp.Or(err, byID[found.Row.GameID].load(found, v))
	}, loadedColumns...)
	for _, judge := range judges {
		if version := judge.EngineVersion(); version != "" {
			pool.EngineVersions[folder.ForOwnership] = version
		}
	}
	return pool, err
}

// loadedColumns are those that a study needs of a game, and that playing it out does.
var loadedColumns = []string{"source", "winner", "komi", "handicap", "rules", "ownership", "cohort", "ownership_warning"}

func (pool *Pool) gamesByID() map[int64]*Game {
	byID := map[int64]*Game{}
	for _, g := range pool.Games {
		byID[g.ID] = g
	}
	for _, group := range pool.Groups {
		for _, g := range group.Games {
			byID[g.ID] = g
		}
	}
	return byID
}

func (g *Game) load(found input.Restored, v verdict.Verdict) error {
	if v.Owners == nil {
		return fmt.Errorf("%s could not be played out: %s. `seiryoku run --play-out` leaves such a game unjudged and goes on",
			found.Row.Source, v.Warning)
	}
	g.Source = found.Row.Source
	g.Load(found.Record, found.Replay, v.Owners)
	switch found.Row.Winner {
	case game.BlackWins:
		g.Winner = board.Black
	case game.WhiteWins:
		g.Winner = board.White
	}
	return nil
}
