package outlook

import (
	"cmp"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// perPoint is the unit of a sum of values. Whole numbers add up alike in any order, so symmetric moves tie.
const perPoint = 1 << 24

// mostCornered stones or fewer, whose last liberty is on the first line, have nowhere to run. The map takes them for
// alive, but they are lost already, so their capture adds nothing to a size.
const mostCornered = 4

// BigPoints lists every move that is no suicide, the biggest first, and equal ones in the order of their points.
// A player's expected area adds up their chance at every point. A stone may die, so it is no sure point.
func BigPoints(size board.Size, stones []board.Color, mover board.Color) ([]learned.BigPoint, error) {
	model, err := influence.New(influence.Spec{Family: "chance"})
	if err != nil {
		return nil, err
	}
	position, changes, err := setUp(size, stones)
	if err != nil {
		return nil, err
	}
	m, values := model.NewMap(size), make([]float32, len(stones))
	balanceAfter := func(stones []board.Color, changes []board.Change) int64 {
		m.Update(stones, changes)
		m.Values(values)
		return int64(mover) * balance(values)
	}
	before := balanceAfter(stones, changes)
	var points []learned.BigPoint
	for p := range board.Point(len(stones)) {
		trial := position.Clone()
		changes, err := trial.Play(mover, p, changes[:0])
		if err != nil || trial.Stones()[p] != mover {
			continue
		}
		if size.Line(p) == 1 && len(changes)-1 <= mostCornered {
			changes = changes[:1] // The stone, without its captures.
		}
		gain := balanceAfter(trial.Stones(), changes) - before
		points = append(points, learned.BigPoint{Point: p, Size: float64(gain) / (2 * perPoint)}) // What one side gains, the other loses.
		m.Update(stones, undoing(changes))
	}
	slices.SortStableFunc(points, func(a, b learned.BigPoint) int { return cmp.Compare(b.Size, a.Size) })
	return points, nil
}

// setUp gives a board with the stones, and the changes that put them there.
func setUp(size board.Size, stones []board.Color) (position *board.Board, changes []board.Change, err error) {
	position, err = board.New(size)
	for p := 0; p < len(stones) && err == nil; p++ {
		changes, err = position.Set(stones[p], board.Point(p), changes)
	}
	return position, changes, err
}

// balance is Black's expected area less White's.
func balance(values []float32) (sum int64) {
	for _, value := range values {
		sum += int64(value * perPoint)
	}
	return sum
}

// undoing turns changes into those that take them back.
func undoing(changes []board.Change) []board.Change {
	slices.Reverse(changes)
	for i, change := range changes {
		changes[i].Before, changes[i].After = change.After, change.Before
	}
	return changes
}

// WithoutKo leaves out the move that would bring back the stones as they were before the last one.
func WithoutKo(points []learned.BigPoint, size board.Size, before, now []board.Color, mover board.Color) []learned.BigPoint {
	var changed []board.Point
	for p := range board.Point(len(now)) {
		if before[p] != now[p] {
			changed = append(changed, p)
		}
	}
	if len(changed) != 2 { // A ko changes one stone for another.
		return points
	}
	position, _, err := setUp(size, now)
	if err != nil {
		return points
	}
	return slices.DeleteFunc(points, func(big learned.BigPoint) bool {
		if !slices.Contains(changed, big.Point) {
			return false
		}
		trial := position.Clone()
		_, err := trial.Play(mover, big.Point, nil)
		return err == nil && slices.Equal(trial.Stones(), before)
	})
}
