package tune

import (
	"cmp"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/schema"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func (s *search) sortedTrials() []*study.Trial {
	return slices.SortedFunc(maps.Values(s.trials), func(a, b *study.Trial) int {
		return cmp.Or(cmp.Compare(a.Spec.Exponent, b.Spec.Exponent), cmp.Compare(a.Spec.Base, b.Spec.Base))
	})
}

func (s *search) scoreColumns(t *study.Trial, split int) (score schema.ObjectiveScore, gain schema.Gain) {
	e := t.Score(split)
	score.Score, score.ScoreLow, score.ScoreHigh = table.Number(e.Value), table.Number(e.Low), table.Number(e.High)
	return score, schema.GainOf(s.gain(t, article, split))
}

// curve has a row for each model tried and each split that has games.
func (s *search) curve() (rows []schema.Curve) {
	for _, t := range s.sortedTrials() {
		for split, games := range s.Count {
			if games == 0 {
				continue
			}
			row := schema.Curve{
				Candidate: columnsOf(t.Spec), Split: study.SplitNames[split], Games: int64(games), Judged: int64(t.Judged(split)[0]),
				Scale: table.Maybe(t.Scale, t.Loss != nil), Loss: table.Maybe(-t.Merit[split][0], t.Loss != nil),
			}
			for i := range s.Games {
				if s.Split[i] == split {
					row.Hits, row.Misses = row.Hits+int64(t.Hits[i]), row.Misses+int64(t.Misses[i])
				}
			}
			row.ObjectiveScore, row.Gain = s.scoreColumns(t, split)
			rows = append(rows, row)
		}
	}
	return rows
}

// curveGames gives a row for each game and model tried, in order of game_id.
func (s *search) curveGames(add func(any) error) error {
	order := make([]int, len(s.Games))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(s.Games[a].ID, s.Games[b].ID) })
	trials := s.sortedTrials()
	rows := make([]schema.CurveGame, len(trials))
	for _, i := range order {
		row := schema.CurveGame{GameID: s.Games[i].ID, Fingerprint: s.Games[i].Fingerprint.String(), Split: study.SplitNames[s.Split[i]], Judged: s.Judged[i]}
		for j, t := range trials {
			if row.Candidate, row.Hits, row.Misses = columnsOf(t.Spec), t.Hits[i], t.Misses[i]; t.Loss != nil {
				row.Loss = table.Some(t.Loss[i])
			}
			rows[j] = row
		}
		if err := add(rows); err != nil {
			return err
		}
	}
	return nil
}
