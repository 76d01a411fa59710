package study

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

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
	// Era indexes era.Broad, and is -1 for a game with no date.
	Era     int
	HeldOut bool
	// Winner is Empty for a draw or no result. Played has the point of move m at index m-1. Models see neither.
	Winner board.Color
	Played []board.Point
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
	// Groups is nil unless the job has groups. Reference indexes it.
	Groups    []*Group
	Reference int
	// EngineVersions has the engines that have been started, by the name of the model, and the judge as folder.ForOwnership.
	EngineVersions map[string]string

	// leftOut counts the games that passed the filters and are not in Games, by the keys of Data.LeftOut.
	leftOut    map[string]int64
	exclusions []Exclusion
	ungrouped  int64
	// players counts the judged games by the names that filter.player matched.
	players map[string]int64
	workers int
}

// Load reads the games of a stored run that pass the job's filters, each once, and splits them by fingerprint.
// If the job plays games out, it does so for those of the pool that the run has no ending for.
func Load(ctx context.Context, source *folder.Folder, j *job.Job, workers int, exclusions ...Exclusion) (*Pool, error) {
	pool, err := choose(ctx, source, j, exclusions)
	if err != nil {
		return nil, err
	}
	pool.workers, pool.EngineVersions = workers, map[string]string{}
	parts, err := source.Parts(folder.Games.Info)
	if err != nil {
		return nil, err
	}
	judges := make(chan *verdict.Judge, workers)
	for range workers {
		var judge *verdict.Judge
		if j.Ownership.PlayOut && !source.Manifest.Config.Ownership.PlayOut { // Any other game has its ownership.
			if judge, err = verdict.NewJudge(j, nil); err != nil {
				return nil, err
			}
		}
		defer judge.Close()
		judges <- judge
	}
	byID := pool.gamesByID()
	group, ctx := errgroup.WithContext(ctx)
	wanted := func(row *folder.Game) bool { return ctx.Err() == nil && byID[row.GameID] != nil }
	group.SetLimit(workers)
	for _, part := range parts {
		group.Go(func() error {
			judge := <-judges
			defer func() { judges <- judge }()
			load := func(found input.Restored) error { return byID[found.Row.GameID].load(ctx, found, judge) }
			return cmp.Or(input.Restore(source, part, wanted, load), ctx.Err())
		})
	}
	err = group.Wait()
	for range workers {
		if version := (<-judges).EngineVersion(); version != "" {
			pool.EngineVersions[folder.ForOwnership] = version
		}
	}
	return pool, err
}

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

func (g *Game) load(ctx context.Context, found input.Restored, judge *verdict.Judge) error {
	v, err := judge.Complete(ctx, verdict.Stored(&found.Row.GameOwnership), found.Record, found.Replay)
	if err == nil && v.Owners == nil {
		err = fmt.Errorf("%s could not be played out: %s. `seiryoku run --play-out` leaves such a game unjudged and goes on",
			found.Row.Source, v.Warning)
	}
	g.Source = strings.Clone(found.Row.Source) // It shares the memory of a whole batch of rows.
	g.Load(found.Record, found.Replay, v.Owners)
	g.Winner = map[game.Winner]board.Color{game.BlackWins: board.Black, game.WhiteWins: board.White}[found.Row.Winner]
	g.Played = make([]board.Point, len(found.Record.Moves))
	for i, move := range found.Record.Moves {
		g.Played[i] = move.Point
	}
	return err
}
