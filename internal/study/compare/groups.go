package compare

import (
	"context"
	"errors"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// addGroups adds the rows of comparison_groups, if the job has groups, and describes them.
func addGroups(ctx context.Context, out *folder.Batch, whole *study.Results, baseline int, d *study.Data) (err error) {
	pool := whole.Pool
	if pool.Groups == nil {
		return nil
	}
	results := make([]*study.Results, len(pool.Groups))
	for i, group := range pool.Groups {
		if results[i], err = scoreGroup(ctx, whole, group); err != nil && !errors.Is(err, study.ErrNothingJudged) {
			return err
		}
	}
	contrast := pool.Contrast(results)
	sums := make([][]study.Resampled, len(results)) // They are by group and then by blend.
	for i, r := range results {
		if r != nil {
			sums[i] = r.Resample(contrast.Blends(i)...)
		}
	}
	gain := func(group, blend, model int) stats.Draws {
		if sums[group] == nil {
			return stats.Draws{}
		}
		return sums[group][blend].Gain(model, baseline)
	}
	differences := contrast.Differences(len(whole.Models), gain)
	for i, group := range contrast.Groups {
		for model, m := range whole.Models {
			accuracy := stats.Draws{}.Estimate()
			if sums[i] != nil {
				accuracy = sums[i][0].Per(sums[i][0].Credit[model]).Estimate()
			}
			ComparisonGroups.Add(out, ComparisonGroup{
				GroupColumns: group, Name: m.Spec.Name, Accuracy: table.Number(accuracy.Value),
				AccuracyLow: table.Number(accuracy.Low), AccuracyHigh: table.Number(accuracy.High),
				Gain: folder.GainOf(gain(i, 0, model).Estimate()), GroupDifference: study.DifferenceOf(differences[i][model]),
			})
		}
	}
	contrast.Describe(d, len(whole.Models)-1)
	return nil
}

// scoreGroup takes a group's share of the whole study. It scores the group afresh
// if that lacks some of its games, or would leave it hardly any positions.
func scoreGroup(ctx context.Context, whole *study.Results, group *study.Group) (*study.Results, error) {
	const fewestPositions = 500
	j, q := whole.Pool.Job, whole.Question
	q.Games = group.Games
	if step := q.StepFor(max(budgetFor(j.Studied)/50, fewestPositions)); j.Study.SampleEvery == 0 {
		q.Every = min(q.Every, step)
	}
	s, _, err := Sample(ctx, whole.Pool, q)
	if err != nil {
		return nil, err
	}
	isMember := map[*study.Game]bool{}
	for _, g := range s.Games {
		isMember[g] = true
	}
	shared := whole.Only(func(game int) bool { return isMember[whole.Games[game]] })
	if q.Every == whole.Every && shared.Included() == len(s.Games) {
		return shared, nil
	}
	return s.Score(ctx, j.Studied, study.Scoring{Slicings: []*study.Slicing{study.Bands}})
}
