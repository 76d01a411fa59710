package compare

import (
	"context"
	"errors"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// tallies has each model's counts in a game.
type tallies map[*study.Game][]score.Tally

func (t tallies) add(s *study.Study, p *study.Profile) {
	for i, g := range s.Games {
		t[g] = append(t[g], score.WholeGame.Sum(p.ByGame[i]))
	}
}

// addGroups adds the rows of comparison_groups, if the job has groups, and describes them.
func addGroups(ctx context.Context, out *folder.Batch, whole *study.Study, entries []*entry, baseline int,
	d *study.Data,
) error {
	pool := whole.Pool
	if pool.Groups == nil {
		return nil
	}
	known := tallies{}
	for _, e := range entries {
		known.add(whole, e.Profile)
	}
	groups := make([]study.GroupColumns, len(pool.Groups))
	// These are indexed by model and then by group.
	accuracies, gains := make([][]study.Draws, len(entries)), make([][]study.Draws, len(entries))
	for i, group := range pool.Groups {
		s, sums, err := scoreGroup(ctx, whole, group, known)
		if err != nil && !errors.Is(err, study.ErrNothingJudged) {
			return err
		}
		groups[i] = group.Columns(s)
		for model := range entries {
			var accuracy, gain study.Draws
			if s != nil {
				credit, judged := sums.Sum(model), sums.Sum(len(entries))
				accuracy = study.RatioDraws(credit, judged)
				gain = study.RatioDraws(credit.Minus(sums.Sum(baseline)), judged)
			}
			accuracies[model], gains[model] = append(accuracies[model], accuracy), append(gains[model], gain)
		}
	}
	for i, group := range groups {
		for model, e := range entries {
			accuracy := accuracies[model][i].Estimate(group.TooFewGames)
			ComparisonGroups.Add(out, ComparisonGroup{
				GroupColumns: group, Name: e.Spec.Name, Accuracy: table.Number(accuracy.Value),
				AccuracyLow: table.Number(accuracy.Low), AccuracyHigh: table.Number(accuracy.High),
				Gain:            folder.GainOf(gains[model][i].Estimate(group.TooFewGames)),
				GroupDifference: pool.Difference(i, groups, gains[model]),
			})
		}
	}
	pool.DescribeGroups(d, groups, len(entries)-1)
	return nil
}

// scoreGroup adds up each model's credit, and last the scored points. A group keeps the step of the whole
// study, whose tallies are known, unless that would leave it hardly any positions.
func scoreGroup(ctx context.Context, whole *study.Study, group *study.Group, known tallies,
) (*study.Study, *stats.Bootstrap, error) {
	const fewestPositions = 500
	pool, q := whole.Pool, whole.Question
	j := pool.Job
	q.Games = group.Games
	if step := q.StepFor(max(budgetFor(j.Studied)/50, fewestPositions)); step < q.Every && j.Study.SampleEvery == 0 {
		q.Every, known = step, tallies{}
	}
	s, _, err := sampleFor(ctx, pool, q)
	if err != nil {
		return nil, nil, err
	}
	q.Games = slices.DeleteFunc(slices.Clone(s.Games), func(g *study.Game) bool { return known[g] != nil })
	if len(q.Games) > 0 {
		rest, err := pool.Study(q, 0)
		if err != nil {
			return nil, nil, err
		}
		for _, spec := range j.Studied {
			profile, err := rest.Profile(ctx, spec, nil)
			if err != nil {
				return nil, nil, err
			}
			known.add(rest, profile)
		}
	}
	sums := stats.NewBootstrap(j.Seed, len(j.Studied)+1)
	for _, g := range s.Games {
		var values []float64
		for _, tally := range known[g] {
			values = append(values, tally.Credit())
		}
		sums.Add(g.Fingerprint, append(values, float64(known[g][0].Judged)))
	}
	return s, sums, nil
}
