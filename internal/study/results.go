package study

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Results is what Score measured.
type Results struct {
	*Study
	// Models is indexed like the specs.
	Models []*Scores

	how Scoring
	// step is the number of points that each margin stands for.
	step int
	// included indexes the study's games that Resample takes.
	included     []int
	judged       byGame
	judgedTotals *Totals
}

// Scores is one model's share of Results.
type Scores struct {
	Spec influence.Spec
	*Totals
	// Hits and Misses are indexed like the study's games.
	Hits, Misses []int32
	// Scales multiply the influence in each loss over all points, by fold. They are NaN
	// for a model that states its chances, and where there was nothing to fit on.
	Scales   [Folds][len(Losses)]float64
	Polarity score.Polarity

	// lead is the hits less the misses.
	lead   byGame
	losses [len(Losses)]byGame
	meter  *lossMeter
}

// byGame has a number for each game and part.
type byGame struct {
	cells []float32
	parts int
}

func (b byGame) row(game int) []float32 { return b.cells[game*b.parts:][:b.parts] }

// Totals are counts over all games. They are whole numbers, so the order of adding them does not matter.
type Totals struct {
	// Values is indexed by phase. It and ByPoint are empty unless the Scoring asks for them.
	ByPoint score.PointCounts
	Values  []Histogram

	// These are indexed by part.
	parts     []score.Tally
	positions []int64
}

func (r *Results) newTotals() *Totals {
	t := &Totals{parts: make([]score.Tally, r.judged.parts), positions: make([]int64, r.judged.parts)}
	if r.how.Values {
		t.Values = make([]Histogram, len(score.Phases))
	}
	return t
}

func (t *Totals) add(other *Totals) {
	for part := range t.parts {
		t.parts[part].Add(other.parts[part])
		t.positions[part] += other.positions[part]
	}
	t.ByPoint.Add(&other.ByPoint)
	for phase := range t.Values {
		t.Values[phase].Add(&other.Values[phase])
	}
}

func newResults(s *Study, specs []influence.Spec, how Scoring) *Results {
	r, parts, withLosses := &Results{Study: s, how: how}, 1, 1
	for i, slicing := range how.Slicings {
		if parts += len(slicing.Slices); i == 0 || how.Apart {
			withLosses = parts
		}
	}
	table := func(parts int) byGame { return byGame{make([]float32, len(s.Games)*parts), parts} }
	r.judged = table(parts)
	r.judgedTotals = r.newTotals()
	for _, spec := range specs {
		m := &Scores{Spec: spec, Totals: r.newTotals(), lead: table(parts)}
		m.Hits, m.Misses = make([]int32, len(s.Games)), make([]int32, len(s.Games))
		for loss := 0; how.Losses && loss < len(Losses); loss++ {
			m.losses[loss] = table(withLosses)
		}
		r.Models = append(r.Models, m)
	}
	for game := range s.Games {
		r.included = append(r.included, game)
	}
	return r
}

// Only gives results of which Resample takes just some games, by their index. The totals stay those of all.
func (r Results) Only(takes func(game int) bool) *Results {
	r.included = slices.DeleteFunc(slices.Clone(r.included), func(game int) bool { return !takes(game) })
	return &r
}

// Included is the number of games that Resample takes.
func (r *Results) Included() int { return len(r.included) }

// Blend is the slices of one slicing from First on, each with a weight. Its zero value is Whole.
type Blend struct {
	Slicing *Slicing
	First   int
	Weights []float64
}

// Whole is all scored points.
var Whole Blend

// Slice is one slice alone.
func (s *Slicing) Slice(i int) Blend { return Blend{s, i, []float64{1}} }

// Name is that of the blend's first slice.
func (b Blend) Name() string { return b.Slicing.Slices[b.First] }

// Slices lists a slicing's, but for any empty ones at the end of an Open one. There are always two.
func (r *Results) Slices(s *Slicing) (blends []Blend) {
	for i := range s.Slices {
		blends = append(blends, s.Slice(i))
	}
	for s.Open && len(blends) > 2 && r.judgedTotals.parts[r.partOf(blends[len(blends)-1])].Judged == 0 {
		blends = blends[:len(blends)-1]
	}
	return blends
}

// partOf numbers a blend's first slice.
func (r *Results) partOf(b Blend) int {
	if b.Slicing == nil {
		return 0
	}
	part := 1 + b.First
	for _, earlier := range r.how.Slicings[:slices.Index(r.how.Slicings, b.Slicing)] {
		part += len(earlier.Slices)
	}
	return part
}

// Tally adds up one model's counts in Whole or in one slice.
func (r *Results) Tally(model int, b Blend) score.Tally { return r.Models[model].parts[r.partOf(b)] }

// PositionsIn counts the positions that lie in Whole or in one slice, or have points in it.
func (r *Results) PositionsIn(b Blend) int64 { return r.judgedTotals.positions[r.partOf(b)] }

// Loss is one of a model's Losses in a game.
func (m *Scores) Loss(loss, game int) float64 { return float64(m.losses[loss].row(game)[0]) }
