package study

import (
	"context"
	"slices"
	"sync"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// This file finds the games that a run over the records would have, given the job's filters.

// Some columns of games decide whether a study takes a game. It only counts or groups by the others.
var (
	decidingColumns = []string{
		"game_id", "fingerprint", "trimmed_fingerprint", "board_width", "board_height", "year", "handicap",
		"black_player", "white_player", "cohort", "ownership_warning",
	}
	countedColumns = []string{
		"source", "input", "black_rank", "white_rank", "winner", "ending", "move_count", "warnings", "computed_lead", "recorded_lead",
	}
)

// copyOf is a row that passed the filters. Its cohort is as the job sees it.
type copyOf struct {
	*folder.Game
	copies game.Copies
}

// scanner reads the table games of a stored run for a job.
type scanner struct {
	source *folder.Folder
	job    *job.Job
	// listed has all the Copies of each game that is in some list, by game_id. A row holds only the first two.
	listed map[int64]game.Copies
}

// newScanner reads every game's moves if there are lists, which may name a game by a copy with other closing passes.
func newScanner(ctx context.Context, source *folder.Folder, j *job.Job, workers int, lists []*sample.List) (*scanner, error) {
	s := &scanner{source, j, map[int64]game.Copies{}}
	if lists = slices.DeleteFunc(lists, func(l *sample.List) bool { return l == nil }); len(lists) == 0 {
		return s, nil
	}
	var mutex sync.Mutex
	return s, input.RestoreAll(ctx, source, workers, nil, func(_ int, found input.Restored) error {
		copies := found.Record.Copies()
		if slices.ContainsFunc(lists, func(l *sample.List) bool { _, has := l.Find(copies); return has }) {
			mutex.Lock()
			defer mutex.Unlock()
			s.listed[found.Row.GameID] = copies
		}
		return nil
	}, "game_id")
}

// scanPassing visits the rows that pass every filter but the sample. They have the deciding columns, and any more.
func (s *scanner) scanPassing(ctx context.Context, visit func(copyOf), more ...string) error {
	return input.ScanGames(s.source, func(row *folder.Game) error {
		own, key, err := row.Fingerprints()
		copies := s.listed[row.GameID]
		if copies == nil {
			copies = game.Copies{own, key}
		}
		if err != nil || !s.job.Games.Takes(row.Header(), func() game.Copies { return copies }) {
			return err
		}
		switch o := s.job.Ownership; {
		case o.PlayOut && row.WantsEnding():
			row.Cohort = folder.PlayedOut
		case !o.PlayOut && row.Cohort == folder.PlayedOut, row.Cohort == folder.Resigned:
			row.Cohort = ""
		}
		visit(copyOf{row, copies})
		return ctx.Err()
	}, slices.Concat(decidingColumns, more)...)
}

// scanDistinct visits the copy that counts of each game, and gives the counts of a run that has those games.
// It adds every copy to groups.
func (s *scanner) scanDistinct(ctx context.Context, groups *sample.Matches, visit func(copyOf)) (folder.Counts, error) {
	source, j := s.source, s.job
	held, counts, matches := &source.Manifest.Counts, folder.NewCounts(), sample.NewMatches(j.Games.List)
	isDrawn := func(copyOf) bool { return true }
	if j.Filter.Sample > 0 {
		draw := sample.NewDraw(j.Seed, j.Filter.Sample)
		if err := s.scanPassing(ctx, func(c copyOf) {
			draw.Add(sample.Entrant{ID: c.GameID, Key: c.copies.Key(), Finished: c.WasFinished()})
		}); err != nil {
			return counts, err
		}
		ids := draw.IDs()
		isDrawn = func(c copyOf) bool { _, found := slices.BinarySearch(ids, c.GameID); return found }
	}
	duplicates, err := sample.NewDuplicates(held.Games, "")
	if err != nil {
		return counts, err
	}
	defer duplicates.Close()
	if err := s.scanPassing(ctx, func(c copyOf) {
		matches.Add(c.copies)
		if groups.Add(c.copies); isDrawn(c) {
			duplicates.Add(c.copies.Key(), folder.CopyRank(c.Cohort))
		}
	}); err != nil {
		return counts, err
	}
	isDuplicate, err := duplicates.Settle()
	if err != nil {
		return counts, err
	}
	err = s.scanPassing(ctx, func(c copyOf) {
		if !isDrawn(c) {
			return
		}
		c.IsDuplicate = isDuplicate(counts.Games)
		counts.AddGame(c.Game, j.Games.Players(c.Header()))
		if counts.AddSettled(c.Game); !c.IsDuplicate {
			visit(c)
		}
	}, countedColumns...)
	counts.Add(held.Inherited())
	counts.Filtered += held.Games - counts.Games
	counts.Rejected, counts.RejectedByReason = held.Rejected, held.RejectedByReason
	counts.UnmatchedFingerprints = matches.Unmatched()
	return counts, err
}
