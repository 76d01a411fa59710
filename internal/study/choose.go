package study

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

var errNoGames = errors.New("no game has final ownership, so there is nothing to score. That needs finished games: " +
	"counted, ended by two passes, or with marked territory. --play-out guesses an ending for all others")

var errFilteredOut = errors.New("none of the run's games passes the filters, so there is nothing to score")

// candidates is the games of one board size, while they are being chosen.
type candidates struct {
	Pool
	// judged counts the games with ownership, and usable those of them that no exclusion leaves out.
	judged, usable int64
	kept           sample.Lowest[*Game]
	groups         *grouper
}

func byRank(size int) sample.Lowest[*Game] {
	return sample.Lowest[*Game]{Size: size, Rank: func(g *Game) float64 { return g.rank }}
}

// choose takes the board size that the job prefers, or else that with the most usable games,
// since sizes are never pooled. Their moves are not yet loaded.
func choose(ctx context.Context, source *folder.Folder, j *job.Job, workers int, exclusions []Exclusion) (*Pool, error) {
	lists := []*sample.List{j.Games.List, j.Groups}
	for _, e := range exclusions {
		lists = append(lists, e.list)
	}
	scan, err := newScanner(ctx, source, j, workers, lists)
	if err != nil {
		return nil, err
	}
	bySize, inGroups, allSizes := map[board.Size]*candidates{}, sample.NewMatches(j.Groups), newGrouper(j)
	counts, err := scan.scanDistinct(ctx, inGroups, func(c copyOf) {
		if size := c.Size(); bySize[size] == nil {
			if bySize[size] = newCandidates(j, size, exclusions); j.Grouping() == "board" {
				bySize[size].groups = allSizes
			}
		}
		bySize[c.Size()].add(c)
	})
	if err != nil || len(bySize) == 0 {
		return nil, cmp.Or(err, errFilteredOut)
	}
	chosen := slices.MaxFunc(slices.Collect(maps.Values(bySize)), func(a, b *candidates) int {
		return cmp.Or(cmp.Compare(a.usable, b.usable), cmp.Compare(a.judged, b.judged),
			a.Size.Points()-b.Size.Points(), a.Size.Width-b.Size.Width)
	})
	if preferred := bySize[j.PreferredSize]; preferred != nil && preferred.judged > 0 {
		chosen = preferred
	}
	pool := &chosen.Pool
	pool.Games, pool.Counts, pool.unmatched = chosen.kept.Items(), counts, inGroups.Unmatched()
	switch {
	case chosen.judged == 0:
		return nil, errNoGames
	case chosen.usable == 0:
		return nil, errors.New("no game is left to score. " + strings.Join(pool.notes(), " "))
	}
	pool.leftOut[Duplicate], pool.leftOut[NoOwnership] = counts.Duplicates, counts.Unjudged()
	pool.leftOut[OtherBoard] = counts.Judged - chosen.judged
	pool.leftOut[OverMaxGames] = chosen.usable - int64(len(pool.Games))
	return pool, chosen.groups.finish(pool)
}

func newCandidates(j *job.Job, size board.Size, exclusions []Exclusion) *candidates {
	return &candidates{
		kept: byRank(j.Study.MaxGames), groups: newGrouper(j),
		Pool: Pool{
			Job: j, Size: size, Read: make([]int32, len(sample.Eras)), Counted: make([]int32, len(sample.Eras)),
			leftOut: map[string]int64{}, players: map[string]int64{}, exclusions: exclusions,
			excluded: make([]int64, len(exclusions)),
		},
	}
}

func (all *candidates) add(c copyOf) {
	j, eraIndex := all.Job, sample.EraOf(int(c.Year.Value))
	if eraIndex >= 0 {
		all.Read[eraIndex]++
		if c.Cohort == folder.Counted || c.Ending == game.EndingScore {
			all.Counted[eraIndex]++
		}
	}
	if c.Cohort == "" {
		return
	}
	all.judged++
	g := &Game{
		ID: c.GameID, Fingerprint: c.copies.Own(), Cohort: c.Cohort, Era: eraIndex, copies: c.copies,
		HeldOut: sample.HeldOut(j.Seed, j.Study.Holdout, c.copies.Key()),
		rank:    sample.Rank(j.Seed, sample.ForFilter, c.copies.Own()), offset: sample.Rank(j.Seed, sample.ForOffset, c.copies.Own()),
	}
	g.Size = all.Size
	if i := slices.IndexFunc(all.exclusions, func(e Exclusion) bool { return e.Leaves(g) }); i >= 0 {
		all.leftOut[all.exclusions[i].Reason]++
		all.excluded[i]++
		return
	}
	all.usable++
	all.kept.Add(g)
	all.groups.add(c, g)
	for _, player := range j.Games.Players(c.Header()) {
		all.players[player]++
	}
}
