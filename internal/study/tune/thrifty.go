package tune

import (
	"context"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/stats"
)

// This file searches one parameter of a slow model, for which every candidate is a costly pass over the positions.

const (
	// mostPasses leaves, of thirty, a few for the tables about the winner.
	mostPasses = 27
	// A pilot scores so many candidates, on about one position in so many.
	pilotCandidates, pilotShare = 25, 8
)

// exploreThriftily drops poor candidates on few positions, spreads some over the rest, and then halves
// gaps for as long as passes are left.
func (s *search) exploreThriftily(ctx context.Context, _ bool) error {
	a := s.axes[0]
	first, passes, err := s.firstCandidates(ctx)
	if err != nil {
		return err
	}
	for next := onLine(append(first, a.low, a.high)); next != nil; {
		if err := s.consider(ctx, next...); err != nil {
			return err
		}
		if next = nil; len(s.candidates)+passes < mostPasses {
			next = s.nextCandidate()
		}
	}
	_, interval := s.optimum()
	for _, g := range s.gaps() {
		if g.high == interval.low[0] || g.low == interval.high[0] {
			s.blur[0] = max(s.blur[0], g.width())
		}
	}
	return nil
}

// firstCandidates also gives the passes that its pilot has cost, rounded up.
func (s *search) firstCandidates(ctx context.Context) (numbers []int, passes int, err error) {
	const withPilot, without = 7, 11
	a := s.axes[0]
	// Positions of one game tell much the same, so the pilot thins those before it takes fewer games.
	thinning := min(max(int(s.Positions)/len(s.Games)/2, 1), pilotShare)
	games := s.Count[study.Train] * thinning / pilotShare
	if games < stats.FewestGames || a.high-a.low < mostPasses {
		return spread(a.low, a.high, without), 0, nil
	}
	pilot, err := s.newPilot(games, s.Every*thinning)
	if err == nil {
		err = pilot.consider(ctx, onLine(spread(a.low, a.high, pilotCandidates))...)
	}
	if err != nil {
		return nil, 0, err
	}
	contenders, step := pilot.contenders(), (a.high-a.low)/(pilotCandidates-1)+1
	low, high := a.clamp(contenders[0][0]-step), a.clamp(contenders[len(contenders)-1][0]+step)
	return spread(low, high, withPilot), 1 + int(pilotCandidates*pilot.Positions/s.Positions), nil
}

// gap lies between two neighbouring candidates.
type gap struct{ low, high int }

func (g gap) width() int { return g.high - g.low }

// gaps lists those that have room for a candidate, the widest first.
func (s *search) gaps() (gaps []gap) {
	points := s.points()
	for i := 1; i < len(points); i++ {
		if g := (gap{points[i-1][0], points[i][0]}); g.width() > 1 {
			gaps = append(gaps, g)
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return b.width() - a.width() })
	return gaps
}

// nextCandidate halves the widest gap, by turns, beside the best and within its interval. When those are
// closed, it goes on at the ends of the range that is nearly as good. It is nil if there is no such gap.
func (s *search) nextCandidate() []point {
	best, interval := s.optimum()
	near := s.nearlyAsGood(best)
	wanted := []func(gap) bool{
		func(g gap) bool { return len(s.candidates)%2 == 0 && (g.low == best[0] || g.high == best[0]) },
		func(g gap) bool { return g.high >= interval.low[0] && g.low <= interval.high[0] },
		func(g gap) bool { return g.high == near.low[0] || g.low == near.high[0] },
	}
	gaps := s.gaps()
	for _, isWanted := range wanted {
		if i := slices.IndexFunc(gaps, isWanted); i >= 0 {
			return []point{{gaps[i].low + gaps[i].width()/2}}
		}
	}
	return nil
}
