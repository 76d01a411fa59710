package study

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// This file finds the games that a run over the records would have, given the job's filters. The order is the
// run's: first the filters, then the sample, and only then which copy of a game counts.

// scannedColumns are those of games that decide whether a study takes a game, or that it counts or groups by.
var scannedColumns = []string{
	"game_id", "fingerprint", "trimmed_fingerprint", "is_duplicate", "board_width", "board_height", "year", "handicap",
	"black_player", "white_player", "black_rank", "white_rank", "winner", "ending", "move_count", "cohort",
	"warnings", "ownership_warning", "computed_lead", "recorded_lead",
}

// copyOf is a row that passed the filters. Its cohort is as the job sees it.
type copyOf struct {
	*folder.Game
	fingerprint game.Fingerprint
}

func (c copyOf) rank(seed int64) float64 { return sample.Rank(seed, sample.ForFilter, c.fingerprint) }

// scanPassing visits the rows that pass every filter but the sample.
func scanPassing(ctx context.Context, source *folder.Folder, j *job.Job, visit func(copyOf)) error {
	return input.ScanGames(source, func(row *folder.Game) error {
		fingerprint, err := game.ParseFingerprint(row.Fingerprint)
		if err != nil || !j.Games.Takes(row.Header(), func() game.Fingerprint { return fingerprint }) {
			return err
		}
		switch o := j.Ownership; {
		case o.PlayOut && row.WantsEnding():
			row.Cohort = folder.PlayedOut
		case !o.PlayOut && row.Cohort == folder.PlayedOut, !o.IncludeResigned && row.Cohort == folder.Resigned:
			row.Cohort = ""
		}
		visit(copyOf{row, fingerprint})
		return ctx.Err()
	}, scannedColumns...)
}

// scanDistinct visits the copy that counts of each game, and gives the counts of a run that has those games.
func scanDistinct(ctx context.Context, source *folder.Folder, j *job.Job, visit func(copyOf)) (folder.Counts, error) {
	copies, matches := map[string][]copyOf{}, sample.NewMatches(j.Games.List)
	ranks := sample.Lowest[float64]{Size: j.Filter.Sample, Rank: func(rank float64) float64 { return rank }}
	err := scanPassing(ctx, source, j, func(c copyOf) {
		matches.Add(c.fingerprint)
		if c.IsDuplicate {
			copies[strings.Clone(c.CopyKey())] = nil
		}
		if ranks.Size > 0 {
			ranks.Add(c.rank(j.Seed))
		}
	})
	if err != nil {
		return folder.Counts{}, err
	}
	lastSampled := slices.Max(append(ranks.Items(), 0))

	held, counts := &source.Manifest.Counts, folder.NewCounts()
	take := func(c copyOf, isDuplicate bool) {
		counts.AddGame(c.Game)
		for _, player := range j.Games.Players(c.Header()) {
			counts.AddPlayer(player, 1)
		}
		if isDuplicate {
			counts.Duplicates++
			return
		}
		if c.Cohort != "" {
			counts.AddJudged(c.Game)
		}
		visit(c)
	}
	err = scanPassing(ctx, source, j, func(c copyOf) {
		if ranks.Size > 0 && c.rank(j.Seed) > lastSampled {
			return
		}
		if others, hasCopies := copies[c.CopyKey()]; hasCopies {
			c.Game = new(*c.Game)
			copies[c.CopyKey()] = append(others, c)
		} else {
			take(c, false)
		}
	})
	for _, same := range copies {
		if ranks.Size > 0 {
			same = sampledCopies(same)
		}
		slices.SortStableFunc(same, func(a, b copyOf) int {
			return cmp.Compare(folder.CopyRank(a.Cohort), folder.CopyRank(b.Cohort))
		})
		for i, c := range same {
			take(c, i > 0)
		}
	}
	counts.Add(held.Inherited())
	counts.Filtered += held.Games - counts.Games
	counts.Rejected, counts.RejectedByReason = held.Rejected, held.RejectedByReason
	counts.UnmatchedFingerprints = matches.Unmatched()
	return counts, err
}

// sampledCopies keeps one row for each fingerprint, as a sample does: the first that is finished, or else the first.
func sampledCopies(same []copyOf) (kept []copyOf) {
	for _, c := range same {
		i := slices.IndexFunc(kept, func(other copyOf) bool { return other.fingerprint == c.fingerprint })
		if i < 0 {
			kept = append(kept, c)
		} else if c.WasFinished() && !kept[i].WasFinished() {
			kept = append(slices.Delete(kept, i, i+1), c)
		}
	}
	return kept
}
