package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// enginePositions is the budget of positions when an engine takes part and the user sets no step.
const enginePositions = 2500

// run compares the job's models.
// If any model fails, nothing is written, so no table ever holds models that saw different positions.
func run(ctx context.Context, task study.Task) (any, error) {
	j := task.Job
	s, unplayable, err := sampleFor(ctx, task.Pool, task.Question())
	if err != nil {
		return nil, err
	}
	baseline, _ := baselineOf(j) // resolve has checked it.
	entries := make([]*entry, len(j.Studied))
	var worst worstPositions
	for _, engines := range []bool{true, false} { // Engines go first, since they are the ones that may fail.
		for i, spec := range j.Studied {
			if spec.IsEngine() != engines {
				continue
			}
			var look func(*study.View, int, []float32)
			if i == baseline {
				look = worst.look(s)
			}
			watch := &stopwatch{
				name: spec.Name, total: s.Positions, engine: engines, progress: task.Progress, notify: task.Notify,
			}
			if entries[i], err = scoreEntry(ctx, s, spec, look, watch.scored); err != nil {
				return nil, err
			}
		}
	}
	var tables folder.Batch
	addRows(&tables, s, entries, baseline, j.Seed)
	*WorstPositions.In(&tables) = worst.rows
	answer := describe(s, baseline, unplayable)
	if err := addGroups(ctx, &tables, s, entries, baseline, &answer.Data); err != nil {
		return nil, err
	}
	if err := task.Out.Write(&tables); err != nil {
		return nil, err
	}
	return answer, task.Out.Stream(ComparisonGames.Info, 0, func(add func(rows any) error) error {
		return addGames(add, s, entries)
	})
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

// sampleFor leaves out, and counts, the games with a position that one of the job's engines would refuse.
func sampleFor(ctx context.Context, pool *study.Pool, q study.Question) (s *study.Study, unplayable int, err error) {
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
	v.Cursor = score.NewCursor(s.Pool.Size, nil)
	for i, g := range s.Games {
		var refusal error
		v.Load(i)
		err := v.Walk(ctx, func(int) {
			refusal = cmp.Or(refusal, engine.Position{Size: s.Pool.Size, Stones: v.Cursor.Stones()}.Check())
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

func describe(s *study.Study, baseline, unplayable int) *Answer {
	j := s.Pool.Job
	c := &Answer{Data: s.Describe(), Baseline: j.Studied[baseline].Name, Models: j.Studied}
	if unplayable > 0 {
		c.Notes = append(c.Notes, text.Plural(unplayable, "game")+
			" had to be left out, because an engine cannot be given a position in which a chain has no liberty.")
	}
	for _, spec := range j.Studied {
		if spec.UserFitted() && !heldOutOnly.In(j.Config) {
			c.Notes = append(c.Notes, spec.Name+" was scored on all games. If it was fitted or trained on them, its "+
				"results are too good. To be fair, train it on the games that are not held out, and compare with "+
				"--held-out-only (in Python, held_out_only=True).")
		}
	}
	return c
}
