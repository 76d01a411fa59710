package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file saves a search of one parameter from scoring hopeless candidates on all games. A pilot search
// on a few of the games covers the whole range, and shows where the optimum may lie.

// pilotGames is enough to rule out most of the range. A study of under three times as many has no pilot.
const pilotGames = 400

// contenders lists the candidates that the best does not clearly beat: the 95% interval of its gain includes 0.
func (s *search) contenders() []point {
	points := s.points()
	best := s.training(slices.MaxFunc(points, func(a, b point) int { return cmp.Compare(s.merit(a), s.merit(b)) }))
	return slices.DeleteFunc(points, func(p point) bool { return best.gain(s.training(p)).Low > 0 })
}

// pilot searches the first games of the seeded order, on the given grids, and gives its contenders in order.
// It gives none if the study is too small for that to pay.
func (s *search) pilot(ctx context.Context, steps []int) ([]point, error) {
	if s.Count[study.Train] < 3*pilotGames {
		return nil, nil
	}
	pilot, err := s.newPilot(pilotGames, s.Every)
	if err == nil {
		err = pilot.consider(ctx, point{s.axes[0].low})
	}
	if err != nil || pilot.training(point{s.axes[0].low}).games < stats.FewestGames { // Its part may be rare.
		return nil, err
	}
	err = pilot.refine(ctx, s.axes[0].low, s.axes[0].high, steps)
	return pilot.contenders(), err
}

// newPilot is the same search on so many training games, at a step. All parts of a bench share the first.
func (s *search) newPilot(games, every int) (*search, error) {
	if s.few == nil {
		q := s.Question
		q.Games, q.Every, q.NoHoldout = nil, every, true
		for i, g := range s.Games {
			if s.Split[i] == study.Train && len(q.Games) < games {
				q.Games = append(q.Games, g)
			}
		}
		few, err := s.Pool.Study(q, 0)
		if err != nil {
			return nil, err
		}
		s.few = newBench(few, s.objective, s.reference)
		s.few.parts, s.few.how = s.parts, s.how
	}
	return &search{bench: s.few, part: s.part, model: s.model, axes: s.axes, candidates: map[point]*trial{}}, nil
}

// surround scores the given points, and then both neighbours of every contender, until none is new.
func (s *search) surround(ctx context.Context, points []point, step int) error {
	for len(points) > 0 {
		if err := s.consider(ctx, points...); err != nil {
			return err
		}
		points = nil
		for _, p := range s.contenders() {
			for _, number := range multiples(step, p[0]-step, p[0]+step) {
				if next := (point{s.axes[0].clamp(number)}); s.candidates[next] == nil {
					points = append(points, next)
				}
			}
		}
	}
	return nil
}
