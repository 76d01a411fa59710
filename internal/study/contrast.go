package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file sets the answers of groups against each other.

// Bands are steps of ten moves on 19x19, and in proportion to the points on other boards.
var Bands = &Slicing{
	Name: "bands", Slices: Steps.Slices,
	OfMove: func(move int, size board.Size) int { return Steps.OfMove(1+(move-1)*361/size.Points(), size) },
}

// Contrast says how each group is compared with the reference group. Answers change with the number of the move, so
// groups whose games differ in length would differ for that alone. Each pair is therefore measured on the Bands that
// both have, with the same weights.
type Contrast struct {
	Reference int
	// These are indexed like the pool's groups. Own is the blend of a group that is
	// set against OfReference, a blend of the reference. Both are Whole for the reference itself.
	Groups           []GroupColumns
	Own, OfReference []Blend

	pool  *Pool
	games map[*Game]bool
}

// Contrast takes each group's results, by Bands. They are nil for a group that scores nothing.
func (pool *Pool) Contrast(results []*Results) *Contrast {
	c := &Contrast{Reference: pool.reference, pool: pool, games: map[*Game]bool{}}
	judged := make([][]float64, len(results))
	for i, r := range results {
		judged[i] = make([]float64, len(Bands.Slices))
		var games int
		var positions int64
		for ; r != nil && games < len(r.included); games++ {
			game := r.included[games]
			g := r.Games[game]
			c.games[g], positions = true, positions+int64(r.Stride(g).Count(&g.Game))
			for band := range judged[i] {
				judged[i][band] += float64(r.judged.row(game)[r.partOf(Bands.Slice(band))])
			}
		}
		c.Groups = append(c.Groups, GroupColumns{pool.Groups[i].Name, ExtentOf(games, positions)})
	}
	if c.Reference < 0 {
		c.Reference = max(slices.IndexFunc(c.Groups, func(g GroupColumns) bool { return !g.TooFewGames }), 0)
	}
	for i := range results {
		own, reference := Whole, Whole
		if i != c.Reference {
			own, reference = commonWeights(judged[i], judged[c.Reference]), commonWeights(judged[c.Reference], judged[i])
		}
		c.Own, c.OfReference = append(c.Own, own), append(c.OfReference, reference)
	}
	return c
}

// commonWeights takes two groups' scored points by band. Under their blends each has own*other/(own+other)
// in a band, which are Mantel and Haenszel's weights: those that give a difference the least variance.
func commonWeights(own, other []float64) Blend {
	b := Blend{Slicing: Bands, Weights: make([]float64, len(own))}
	for band := range own {
		if other[band] > 0 {
			b.Weights[band] = other[band] / (own[band] + other[band])
		}
	}
	return b
}

// Blends lists those that a group must be measured on: Whole, and then its Own, or for the reference all of OfReference.
func (c *Contrast) Blends(group int) []Blend {
	if group == c.Reference {
		return append([]Blend{Whole}, c.OfReference...)
	}
	return []Blend{Whole, c.Own[group]}
}

// Differences takes so many answers for each group and each of its Blends, and gives them by group. Their
// intervals are simultaneous. The groups share no game, so a replicate resamples each of them independently.
func (c *Contrast) Differences(answers int, of func(group, blend, answer int) stats.Draws) [][]stats.Estimate {
	var all []stats.Draws
	for group := range c.Groups {
		for answer := range answers {
			reference := of(c.Reference, 1+group, answer)
			if group == c.Reference {
				all = append(all, reference.Minus(reference))
			} else {
				all = append(all, of(group, 1, answer).Minus(reference))
			}
		}
	}
	return slices.Collect(slices.Chunk(stats.Simultaneous(all), answers))
}

// Describe adds the grouping to a description. Each group has so many answers that may differ from the reference's.
func (c *Contrast) Describe(d *Data, answers int) {
	pool, reference := c.pool, c.Groups[c.Reference]
	d.Grouping = &Grouping{
		By: filepath.Base(pool.Job.Study.By), Reference: reference.Label, Games: len(c.games), Ungrouped: pool.ungrouped,
	}
	var tooFew, few []string
	for i, g := range c.Groups {
		switch {
		case g.TooFewGames:
			tooFew = append(tooFew, g.Label)
		case g.Games < fewGames:
			few = append(few, g.Label)
		}
		if i != c.Reference && !g.TooFewGames && !reference.TooFewGames {
			d.Grouping.Differences += answers
		}
	}
	d.Notes = append(d.Notes, fmt.Sprintf("Each difference from %s is measured on the move numbers that both groups have, "+
		"with the same weights. The intervals are simultaneous: if the groups are alike, any of them excludes 0 "+
		"in only 1 study of 20. Judged games in no group: %s.", reference.Label, text.Thousands(pool.ungrouped)))
	warn := func(applies bool, format string, args ...any) {
		if applies {
			d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
		}
	}
	warn(pool.unmatched > 0, "%s of the %s in --by matched no game.",
		text.Thousands(pool.unmatched), text.Plural(pool.Job.Groups.Len(), "fingerprint"))
	warn(tooFew != nil, "Too few games for an interval (fewer than %d) in these groups: %s.",
		stats.FewestGames, strings.Join(tooFew, ", "))
	warn(reference.TooFewGames && pool.reference >= 0, "The reference group is one of those, so no difference has an interval. "+
		"Choose another with --reference.")
	warn(few != nil, "Too few games for a reliable result (fewer than %d) in these groups: %s.",
		fewGames, strings.Join(few, ", "))
}
