package compare

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// This file finds the positions that show most plainly where models go wrong.

// worstShown is the number of positions in the table worst.
const worstShown = 3

// examples keeps the positions of greatest weight, each from another game.
type examples struct {
	study *study.Study
	most  int
	moves sample.Range

	mutex sync.Mutex
	kept  []example
}

type example struct {
	game   *study.Game
	move   int
	weight float64
	stones []board.Color
	// owners has none at the points that are never scored. maps has one for each model.
	owners []board.Color
	maps   [][]float32
}

func heavierFirst(a, b example) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), bytes.Compare(a.game.Fingerprint[:], b.game.Fingerprint[:]), a.move-b.move)
}

// weighErrors counts each wrong point by the size of the value there. So a few confident
// errors outweigh the many coin tosses of the opening, whatever the model's unit.
func (e *examples) weighErrors(v *study.View, move int, margins []study.Margin) {
	e.offer(v, move, study.Shortfall(margins), nil)
}

// offer takes the view's position and map. earlier is another model's map, or nil.
func (e *examples) offer(v *study.View, move int, weight float64, earlier []float32) {
	if weight == 0 || !e.moves.Has(move) {
		return
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	offered := example{game: e.study.Games[v.Game], move: move, weight: weight}
	if len(e.kept) == e.most && heavierFirst(e.kept[e.most-1], offered) <= 0 {
		return
	}
	if i := slices.IndexFunc(e.kept, func(held example) bool { return held.game == offered.game }); i >= 0 {
		if heavierFirst(e.kept[i], offered) <= 0 {
			return
		}
		e.kept = slices.Delete(e.kept, i, i+1)
	}
	offered.stones, offered.owners = slices.Clone(v.Cursor.Stones()), slices.Clone(v.Owners)
	if earlier != nil {
		offered.maps = append(offered.maps, slices.Clone(earlier))
	}
	offered.maps = append(offered.maps, slices.Clone(v.Cursor.Values()))
	place, _ := slices.BinarySearchFunc(e.kept, offered, heavierFirst)
	e.kept = slices.Insert(e.kept, place, offered)[:min(len(e.kept)+1, e.most)]
}

// rows gives each position with one model's map.
func (e *examples) rows(model int) (rows []WorstPosition) {
	for _, x := range e.kept {
		var tally score.Tally
		for p, owner := range x.owners {
			if owner == board.Empty || x.stones[p] != board.Empty {
				continue
			}
			tally.Judged++
			if margin := x.maps[model][p] * float32(owner); margin > 0 {
				tally.Hits++
			} else if margin < 0 {
				tally.Misses++
			}
		}
		rows = append(rows, WorstPosition{
			GameID: x.game.ID, Source: x.game.Source, Move: int32(x.move), ToMove: x.game.Situation(x.move).ToMove,
			Accuracy: folder.AccuracyOf(tally), Stones: x.stones, Influence: x.maps[model], Ownership: x.game.Owners,
		})
	}
	return rows
}

// Examples gives so many positions at some moves, with the rows of each model. For one model they are
// those of its most confident errors. For two they are those where the models disagree with most confidence.
func Examples(ctx context.Context, s *study.Study, specs []influence.Spec, moves sample.Range, most int) ([][]WorstPosition, error) {
	e := &examples{study: s, most: most, moves: moves}
	if len(specs) == 1 {
		_, err := s.Score(ctx, specs, study.Scoring{Look: e.weighErrors, Thinned: true})
		return [][]WorstPosition{e.rows(0)}, err
	}
	err := e.weighDisagreements(ctx, specs)
	return [][]WorstPosition{e.rows(0), e.rows(1)}, err
}

// weighDisagreements counts each point where two maps differ in sign by the gap between their chances.
func (e *examples) weighDisagreements(ctx context.Context, specs []influence.Spec) error {
	const enoughForAScale = 300
	s, q := e.study, e.study.Question
	q.Games, q.NoHoldout = q.Games[:min(len(q.Games), enoughForAScale)], true
	few, err := s.Pool.Study(q, 0)
	if err != nil {
		return err
	}
	fitted, err := few.Score(ctx, specs, study.Scoring{Losses: true})
	if err != nil {
		return err
	}
	chance := func(model int, value float32) float64 {
		m := fitted.Models[model]
		return study.Chance(m.Spec.Output(), float64(value), m.Scales[study.Train][study.LogLoss])
	}
	firstMaps := make([][]float32, s.Workers(specs...)) // Each worker holds the first model's maps of its game.
	return s.Each(ctx, specs, func(ctx context.Context, v *study.View) error {
		held := &firstMaps[v.Worker]
		if v.Model == 0 {
			*held = (*held)[:0]
			return v.Walk(ctx, func(int) { *held = append(*held, v.Cursor.Values()...) })
		}
		rest := *held
		return v.Walk(ctx, func(move int) {
			second, weight := v.Cursor.Values(), 0.0
			first := rest[:len(second)]
			for p := range v.Sheet.Judged(move) {
				if cmp.Compare(first[p], 0) != cmp.Compare(second[p], 0) {
					weight += math.Abs(chance(0, first[p]) - chance(1, second[p]))
				}
			}
			rest = rest[len(second):]
			e.offer(v, move, weight, first)
		})
	})
}
