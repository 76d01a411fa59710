package tune

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file finds the optimum of each group of games and of each slice of points, among candidates that they all share.

// addGroups adds the rows of the table groups, if the job has groups, and describes them.
func (t *tuner) addGroups(ctx context.Context, asked variant, summits []point, d *study.Data, out *folder.Batch) error {
	if t.pool.Groups == nil {
		return nil
	}
	benches, contrast, err := t.groupBenches(ctx, asked)
	if err != nil {
		return err
	}
	optima, err := t.optimaOf(ctx, "searching the groups", benches, asked.model, summits)
	if err != nil {
		return err
	}
	optimum := func(group, part, axis int) stats.Draws {
		if benches[group] == nil {
			return stats.Draws{}
		}
		return optima[group][part][axis]
	}
	differences := contrast.Differences(len(t.axes), optimum)
	for g, group := range contrast.Groups {
		for i, a := range t.axes {
			TunedGroups.Add(out, TunedGroup{group, a.columns(optimum(g, 0, i), differences[g][i])})
		}
	}
	contrast.Describe(d, len(t.axes))
	return nil
}

// groupBenches gives each group an equal share of the positions, however many games it has. An optimum is not
// a score, so no game is held out. The bench of a group that scores nothing is nil.
func (t *tuner) groupBenches(ctx context.Context, v variant) ([]*bench, *study.Contrast, error) {
	const fewestPositions = 25_000
	groups := t.pool.Groups
	benches, judged := make([]*bench, len(groups)), make([]*study.Results, len(groups))
	for g, group := range groups {
		v.question.Games, v.question.NoHoldout = group.Games, true
		b, err := t.benchFor(v, max(study.Positions/len(t.axes)/len(groups), fewestPositions), slowPerGame)
		if errors.Is(err, study.ErrNothingJudged) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		benches[g], b.how.Slicings = b, []*study.Slicing{study.Bands}
		if judged[g], err = b.Score(ctx, nil, b.how); err != nil {
			return nil, nil, err
		}
	}
	contrast := t.pool.Contrast(judged)
	for g, b := range benches {
		if b != nil {
			b.parts = contrast.Blends(g)
		}
	}
	return benches, contrast, nil
}

// slice makes each slice of some slicings a part of the bench, and describes them.
func (b *bench) slice(ctx context.Context, slicings ...*study.Slicing) (columns []study.SliceColumns, err error) {
	b.how.Slicings, b.how.Apart = slicings, true
	judged, err := b.Score(ctx, nil, b.how)
	if err != nil {
		return nil, err
	}
	for _, slicing := range slicings {
		b.parts = append(b.parts, judged.Slices(slicing)...)
	}
	for i, sums := range judged.Resample(b.parts[1:]...) {
		slice := b.parts[1+i]
		extent := study.ExtentOf(sums.Games, judged.PositionsIn(slice))
		columns = append(columns, study.SliceColumns{Slicing: slice.Slicing.Name, Slice: slice.Name(), Extent: extent})
	}
	return columns, nil
}

// addSlices adds the rows of the table slices. Each is paired with the first of its slicing that has enough games.
func (t *tuner) addSlices(ctx context.Context, v variant, summits []point, out *folder.Batch) error {
	slicings, _ := study.SlicingsOf(t.job.Config) // resolve has checked them.
	if slicings == nil {
		return nil
	}
	v.question.NoHoldout = true
	b, err := t.benchFor(v, study.Positions/4/len(t.axes), slowPerGame)
	if err != nil {
		return err
	}
	columns, err := b.slice(ctx, slicings...)
	if err != nil {
		return err
	}
	all, err := t.optimaOf(ctx, "searching the slices", []*bench{b}, v.model, summits)
	if err != nil {
		return err
	}
	optima := all[0][1:]
	var differences []stats.Draws
	for i, slice := range columns {
		first := slices.IndexFunc(columns, func(c study.SliceColumns) bool { return c.Slicing == slice.Slicing && !c.TooFewGames })
		if first < 0 {
			first = slices.IndexFunc(columns, func(c study.SliceColumns) bool { return c.Slicing == slice.Slicing })
		}
		for axis := range t.axes {
			differences = append(differences, optima[i][axis].Minus(optima[first][axis]))
		}
	}
	for k, difference := range stats.Simultaneous(differences) {
		i, axis := k/len(t.axes), k%len(t.axes)
		TunedSlices.Add(out, TunedSlice{columns[i], t.axes[axis].columns(optima[i][axis], difference)})
	}
	return nil
}

func (a axis) columns(optimum stats.Draws, difference stats.Estimate) Optimum {
	e := optimum.Estimate()
	return Optimum{
		Parameter: a.Name, AtEnd: e.Value == a.value(a.low) || e.Value == a.value(a.high),
		Value: table.Number(e.Value), Low: table.Number(e.Low), High: table.Number(e.High),
		GroupDifference: study.DifferenceOf(difference),
	}
}

// searchesOn has a search for each part of a bench, or nil where no training game has a point.
// A coarse grid could miss a narrow hill, so a joint search starts from the summits of the main one too.
func (t *tuner) searchesOn(ctx context.Context, b *bench, model influence.Spec, summits []point) ([]*search, error) {
	trials, err := b.try(ctx, b.powerLaw(article))
	if err != nil {
		return nil, err
	}
	searches := make([]*search, len(b.parts))
	for part, outcomes := range trials[0].outcomes {
		if outcomes[study.Train].games > 0 {
			searches[part] = t.newSearch(b, model, t.axes...)
			searches[part].part, searches[part].summits = part, slices.Clone(summits)
		}
	}
	return searches, nil
}

// optimaOf gives the optima by bench, part and axis. Each search proposes candidates, and then all score all of those.
func (t *tuner) optimaOf(ctx context.Context, stage string, benches []*bench, model influence.Spec, summits []point,
) (optima [][][]stats.Draws, err error) {
	searches, shared := make([][]*search, len(benches)), map[point]bool{}
	for i, b := range benches {
		if b == nil {
			continue
		}
		if searches[i], err = t.searchesOn(ctx, b, model, summits); err != nil {
			return nil, err
		}
		for _, s := range searches[i] {
			if err := s.proposeCandidates(ctx, shared); err != nil {
				return nil, err
			}
		}
		t.progress(stage, i+1, 2*len(benches))
	}
	optima = make([][][]stats.Draws, len(benches))
	for i := range benches {
		for _, s := range searches[i] {
			found := make([]stats.Draws, len(t.axes))
			if s != nil {
				clear(s.candidates)
				if err := s.consider(ctx, slices.SortedFunc(maps.Keys(shared), comparePoints)...); err != nil {
					return nil, err
				}
				found = s.smoothedOptima()
			}
			optima[i] = append(optima[i], found)
		}
		t.progress(stage, len(benches)+i+1, 2*len(benches))
	}
	return optima, nil
}
