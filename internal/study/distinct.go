package study

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// This file finds the games that a run over the records would have, given the job's filters.

// scannedColumns are those of games that decide whether a study takes a game, or that it counts or groups by.
var scannedColumns = []string{
	"game_id", "fingerprint", "trimmed_fingerprint", "board_width", "board_height", "year", "handicap",
	"black_player", "white_player", "black_rank", "white_rank", "winner", "ending", "move_count", "cohort",
	"warnings", "ownership_warning", "computed_lead", "recorded_lead",
}

// copyOf is a row that passed the filters. Its cohort is as the job sees it.
type copyOf struct {
	*folder.Game
	// key is the same for all copies of a game.
	fingerprint, key game.Fingerprint
}

func (c copyOf) rank(seed int64) float64 { return sample.Rank(seed, sample.ForFilter, c.fingerprint) }

// scanPassing visits the rows that pass every filter but the sample.
func scanPassing(ctx context.Context, source *folder.Folder, j *job.Job, visit func(copyOf)) error {
	return input.ScanGames(source, func(row *folder.Game) error {
		fingerprint, key, err := row.Fingerprints()
		if err != nil || !j.Games.Takes(row.Header(), func() game.Fingerprint { return fingerprint }) {
			return err
		}
		switch o := j.Ownership; {
		case o.PlayOut && row.WantsEnding():
			row.Cohort = folder.PlayedOut
		case !o.PlayOut && row.Cohort == folder.PlayedOut, row.Cohort == folder.Resigned:
			row.Cohort = ""
		}
		visit(copyOf{row, fingerprint, key})
		return ctx.Err()
	}, scannedColumns...)
}

// scanDistinct visits the copy that counts of each game, and gives the counts of a run that has those games.
func scanDistinct(ctx context.Context, source *folder.Folder, j *job.Job, visit func(copyOf)) (folder.Counts, error) {
	held, counts, matches := &source.Manifest.Counts, folder.NewCounts(), sample.NewMatches(j.Games.List)
	isDrawn := func(copyOf) bool { return true }
	if j.Filter.Sample > 0 {
		draw := sample.NewDraw(j.Seed, j.Filter.Sample)
		if err := scanPassing(ctx, source, j, func(c copyOf) {
			draw.Add(sample.Entrant{ID: c.GameID, Fingerprint: c.fingerprint, Finished: c.WasFinished()})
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
	if err := scanPassing(ctx, source, j, func(c copyOf) {
		if matches.Add(c.fingerprint); isDrawn(c) {
			duplicates.Add(c.key, folder.CopyRank(c.Cohort))
		}
	}); err != nil {
		return counts, err
	}
	isDuplicate, err := duplicates.Settle()
	if err != nil {
		return counts, err
	}
	err = scanPassing(ctx, source, j, func(c copyOf) {
		if !isDrawn(c) {
			return
		}
		c.IsDuplicate = isDuplicate(counts.Games)
		counts.AddGame(c.Game, j.Games.Players(c.Header()))
		if counts.AddSettled(c.Game); !c.IsDuplicate {
			visit(c)
		}
	})
	counts.Add(held.Inherited())
	counts.Filtered += held.Games - counts.Games
	counts.Rejected, counts.RejectedByReason = held.Rejected, held.RejectedByReason
	counts.UnmatchedFingerprints = matches.Unmatched()
	return counts, err
}
