package study

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// This file divides a pool's games into the groups of --by.

// Group is some of the games, in the pool's order. It may have games that --max-games kept out of the pool itself.
type Group struct {
	Name  string
	Games []*Game
	// order sorts the groups. share is the group's own sample, while the games are being chosen.
	order int64
	share sample.Lowest[*Game]
}

// grouper is nil for a job with no groups.
type grouper struct {
	job       *job.Job
	byName    map[string]*Group
	ungrouped int64
	ranks     record.RankCache
}

func newGrouper(j *job.Job) *grouper {
	if j.Groups == nil && j.Grouping() == "" {
		return nil
	}
	gr := &grouper{job: j, byName: map[string]*Group{}, ranks: record.RankCache{}}
	if j.Groups != nil { // A group of the user's file is listed even if it has no game.
		for i, name := range j.Groups.Groups {
			gr.byName[name] = &Group{Name: name, order: int64(i), share: byRank(0)}
		}
	}
	return gr
}

// rankBands are the groups of --by rank, weakest first.
var rankBands = []struct {
	name       string
	pro        bool
	highestDan int
}{
	{"10 kyu and weaker", false, -9}, {"9 to 1 kyu", false, 0}, {"1 to 4 dan", false, 4},
	{"5 dan and stronger", false, math.MaxInt}, {"1p to 6p", true, 6}, {"7p to 9p", true, math.MaxInt},
}

// bandOf is -1 for a rank that gives no number.
func (gr *grouper) bandOf(spelling string) int {
	r := gr.ranks.Parse(spelling)
	for i, band := range rankBands {
		if r.HasDan && band.pro == r.Pro && r.Dan <= band.highestDan {
			return i
		}
	}
	return -1
}

// classify gives an empty name for a game in no group. A group takes the lowest order of its games.
func (gr *grouper) classify(c copyOf, g *Game) (name string, order int64) {
	switch by := gr.job.Grouping(); {
	case by == "":
		if i, found := gr.job.Groups.GroupOf(c.copies); found {
			return gr.job.Groups.Groups[i], int64(i)
		}
	case by == "cohort":
		return c.Cohort, int64(folder.CopyRank(c.Cohort))
	case by == "era" && g.Era >= 0:
		return sample.Eras[g.Era].Name, int64(g.Era)
	case by == "decade" && c.Year.Valid:
		return fmt.Sprint(c.Year.Value/10*10, "s"), int64(c.Year.Value)
	case by == "rank":
		if weaker := min(gr.bandOf(c.BlackRank), gr.bandOf(c.WhiteRank)); weaker >= 0 {
			return rankBands[weaker].name, int64(weaker)
		}
	case by == "handicap" && c.Handicap == 0:
		return "even", 0
	case by == "handicap":
		return "handicap", 1
	case by == "winner" && c.Winner == game.BlackWins:
		return "Black", 0
	case by == "winner" && c.Winner == game.WhiteWins:
		return "White", 1
	case by == "winner" && c.Winner == game.Draw:
		return "draw", 2
	case by == "board":
		return c.Size().String(), -int64(c.Size().Points())
	case by == "input":
		return c.Input, c.GameID
	}
	return "", 0
}

func (gr *grouper) add(c copyOf, g *Game) {
	if gr == nil {
		return
	}
	name, order := gr.classify(c, g)
	if name == "" {
		gr.ungrouped++
		return
	}
	group := gr.byName[name]
	if group == nil {
		group = &Group{Name: strings.Clone(name), order: order, share: byRank(0)}
		gr.byName[group.Name] = group
	}
	group.order, group.share.Size = min(group.order, order), gr.fairShare()
	group.share.Add(g)
	g.group = group
}

// fairShare is the number of games that a group may always keep. It only falls as more groups are found.
func (gr *grouper) fairShare() int { return max(gr.job.Study.MaxGames/len(gr.byName), 1) }

// finish gives each group its games in the pool, or its fair share of --max-games if that is more.
func (gr *grouper) finish(pool *Pool) error {
	if gr == nil {
		return nil
	}
	t := gr.job.Study
	if len(gr.byName) > sample.MostGroups {
		return fmt.Errorf("--by %s gives %d groups, and the limit is %d", t.By, len(gr.byName), sample.MostGroups)
	}
	for _, g := range pool.Games {
		if g.group != nil {
			g.group.Games = append(g.group.Games, g)
		}
	}
	pool.ungrouped = gr.ungrouped
	pool.Groups = slices.SortedFunc(maps.Values(gr.byName), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Name, b.Name))
	})
	var names []string
	grouped := 0
	for _, group := range pool.Groups {
		group.share.Size = gr.fairShare()
		if own := group.share.Items(); len(own) > len(group.Games) {
			group.Games = own
		}
		names, grouped = append(names, group.Name), grouped+len(group.Games)
	}
	if grouped == 0 {
		return fmt.Errorf("--by %s puts none of the %s in a group", t.By, text.Plural(gr.ungrouped, "judged game"))
	}
	if pool.reference = -1; t.Reference == "" {
		return nil
	}
	if pool.reference = slices.Index(names, sample.GroupName(t.Reference)); pool.reference < 0 {
		pool.reference = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, t.Reference) })
	}
	if pool.reference < 0 {
		return fmt.Errorf("--reference: %q is none of the groups %q", t.Reference, names)
	}
	return nil
}
