package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// enginePositions is the budget of positions when an engine takes part and the user sets no step.
const enginePositions = 2500

// run compares the job's models.
// If any model fails, nothing is written, so no table ever holds models that saw different positions.
func run(ctx context.Context, task study.Task) (any, error) {
	j := task.Job
	s, unplayable, err := Sample(ctx, task.Pool, task.Question())
	if err != nil {
		return nil, err
	}
	// resolve has checked these.
	baseline, _ := baselineOf(j)
	shown, _ := slicingsOf(j.Config)
	slicings := []*study.Slicing{study.Phases, study.Steps}
	for _, slicing := range shown {
		if slicing != study.Phases {
			slicings = append(slicings, slicing)
		}
	}
	if task.Groups != nil {
		slicings = append(slicings, study.Bands)
	}
	worst := &examples{study: s, most: worstShown, moves: s.Moves}
	r, err := s.Score(ctx, j.Studied, study.Scoring{
		Slicings: slicings, ByPoint: true, Values: true, Losses: true, CrossValidated: true, Thinned: true,
		Look: worst.weighErrors, Watched: baseline, Done: newStopwatch(task, s).scored,
	})
	for i := 0; err == nil && i < len(r.Models); i++ {
		err = r.Models[i].Polarity.Check(j.Studied[i])
	}
	if err != nil {
		return nil, err
	}

	var tables folder.Batch
	ranking := addRows(&tables, r, baseline, shown)
	*WorstPositions.In(&tables) = worst.rows(0)
	answer := &Answer{Data: s.Describe(), Model: j.Studied[ranking[0]].Name, Baseline: j.Studied[baseline].Name, Models: j.Studied}
	if unplayable > 0 {
		answer.Notes = append(answer.Notes, text.Plural(unplayable, "game")+
			" had to be left out, because an engine cannot be given a position in which a chain has no liberty.")
	}
	if step := s.PointStep(); step > 1 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("Fitted losses, precisions and calibration come from one point in %d "+
			"of each position, which moves them by under 0.0005. Accuracies and gains count every point.", step))
	}
	answer.Notes = append(unknownTraining(j), answer.Notes...)
	if err := addGroups(ctx, &tables, r, baseline, &answer.Data); err != nil {
		return nil, err
	}
	if err := task.Out.Write(&tables); err != nil {
		return nil, err
	}
	return answer, task.Out.Stream(ComparisonGames.Info, 0, func(add func(rows any) error) error { return addGames(add, r) })
}

// budgetFor is as many positions as the slowest model allows.
func budgetFor(specs []influence.Spec) int {
	switch {
	case slices.ContainsFunc(specs, influence.Spec.IsEngine):
		return enginePositions
	case slices.ContainsFunc(specs, func(spec influence.Spec) bool { return spec.Cost() != influence.Incremental }):
		return study.Positions / 5
	}
	return study.Positions
}

// Sample gives the positions that a comparison scores. It leaves out, and counts,
// the games with a position that one of the job's engines would refuse.
func Sample(ctx context.Context, pool *study.Pool, q study.Question) (s *study.Study, unplayable int, err error) {
	specs := pool.Job.Studied
	s, err = pool.Study(q, budgetFor(specs))
	if err != nil || !slices.ContainsFunc(specs, influence.Spec.IsEngine) {
		return s, 0, err
	}
	q = s.Question
	if q.Games, err = playable(ctx, s); err != nil {
		return nil, 0, err
	}
	unplayable = len(s.Games) - len(q.Games)
	s, err = pool.Study(q, 0)
	return s, unplayable, err
}

// playable lists the games whose scored positions an engine can set up.
func playable(ctx context.Context, s *study.Study) (games []*study.Game, err error) {
	v := s.NewView()
	for i, g := range s.Games {
		var refusal error
		v.Load(i)
		err := v.Walk(ctx, func(int) {
			refusal = cmp.Or(refusal, engine.Position{Size: s.Size, Stones: v.Cursor.Stones()}.Check())
		})
		if err != nil {
			return nil, err
		}
		if refusal == nil {
			games = append(games, g)
		}
	}
	return games, nil
}
