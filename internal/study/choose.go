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

// choose takes the board size with the most usable games, since sizes are never pooled. Their moves are not yet loaded.
func choose(ctx context.Context, source *folder.Folder, j *job.Job, exclusions []Exclusion) (*Pool, error) {
	bySize := map[board.Size]*candidates{}
	counts, err := scanDistinct(ctx, source, j, func(c copyOf) {
		if bySize[c.Size()] == nil {
			bySize[c.Size()] = newCandidates(j, c.Size(), exclusions)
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
	pool := &chosen.Pool
	pool.Games, pool.Counts = chosen.kept.Items(), counts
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
			Job: j, Size: size, Read: make([]int32, len(sample.Broad)), Counted: make([]int32, len(sample.Broad)),
			leftOut: map[string]int64{}, players: map[string]int64{}, exclusions: exclusions,
		},
	}
}

func (all *candidates) add(c copyOf) {
	j, eraIndex := all.Job, sample.Broad.Of(int(c.Year.Value))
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
		ID: c.GameID, Fingerprint: c.fingerprint, Cohort: strings.Clone(c.Cohort), Era: eraIndex,
		HeldOut: sample.Rank(j.Seed, sample.ForSplit, c.fingerprint) < j.Study.Holdout,
		rank:    c.rank(j.Seed), offset: sample.Rank(j.Seed, sample.ForOffset, c.fingerprint),
	}
	if i := slices.IndexFunc(all.exclusions, func(e Exclusion) bool { return e.Leaves(g) }); i >= 0 {
		all.leftOut[all.exclusions[i].Reason]++
		return
	}
	all.usable++
	all.kept.Add(g)
	all.groups.add(c, g)
	for _, player := range j.Games.Players(c.Header()) {
		all.players[player]++
	}
}
