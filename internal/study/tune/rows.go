package tune

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func columnsOf(spec influence.Spec) Candidate {
	return Candidate{
		Exponent: table.Maybe(spec.Value("exponent"), spec.Takes("exponent")),
		Base:     table.Maybe(spec.Value("base"), spec.Takes("base")),
	}
}

// sortedTrials is in order of candidate_id.
func (b *bench) sortedTrials() []*trial {
	return slices.SortedFunc(maps.Values(b.trials), func(a, b *trial) int {
		for _, name := range []string{"exponent", "base", "radius", "dilations", "erosions"} {
			if order := cmp.Compare(a.Spec.Value(name), b.Spec.Value(name)); order != 0 {
				return order
			}
		}
		return cmp.Or(cmp.Compare(a.Spec.Name, b.Spec.Name), cmp.Compare(a.Spec.Key(), b.Spec.Key()))
	})
}

func (b *bench) scoreColumns(t *trial, part, split int) (ObjectiveScore, folder.Gain) {
	e := t.outcomes[part][split].score()
	return ObjectiveScore{
		Score: table.Number(e.Value), ScoreLow: table.Number(e.Low), ScoreHigh: table.Number(e.High),
	}, folder.GainOf(b.gain(t, article, part, split))
}

// addCurve adds a row for each model tried and each split that has games.
func (b *bench) addCurve(out *folder.Batch, searches ...*search) {
	parameters := map[*trial]string{}
	for _, s := range searches {
		for p, t := range s.candidates {
			text, _ := json.Marshal(s.values(p)) // They are finite.
			parameters[t] = string(text)
		}
	}
	for id, t := range b.sortedTrials() {
		for split, games := range b.Count {
			if games == 0 {
				continue
			}
			o := t.outcomes[0][split]
			row := Curve{
				Candidate: columnsOf(t.Spec), CandidateID: int32(id), Model: t.Spec.Name, Parameters: parameters[t],
				Split: study.SplitNames[split], Games: int64(games), Judged: int64(o.judged[0]),
			}
			if o.isLoss {
				row.Scale, row.Loss = table.Number(t.Scales[study.Train][lossOf[b.objective]]), table.Some(-o.merit[0])
			}
			for i := range b.Games {
				if b.Split[i] == split {
					row.Hits, row.Misses = row.Hits+int64(t.Hits[i]), row.Misses+int64(t.Misses[i])
				}
			}
			row.ObjectiveScore, row.Gain = b.scoreColumns(t, 0, split)
			Curves.Add(out, row)
		}
	}
}

// curveGames gives a row for each game and model tried, in order of game_id.
func (b *bench) curveGames(add func(rows any) error) error {
	trials := b.sortedTrials()
	rows := make([]CurveGame, len(trials))
	for id, t := range trials {
		rows[id].Candidate, rows[id].CandidateID = columnsOf(t.Spec), int32(id)
	}
	for _, i := range b.OrderByID() {
		fingerprint := b.Games[i].Fingerprint.String()
		for id, t := range trials {
			row := &rows[id]
			row.GameID, row.Fingerprint, row.Split = b.Games[i].ID, fingerprint, study.SplitNames[b.Split[i]]
			row.Judged, row.Hits, row.Misses = b.Judged[i], t.Hits[i], t.Misses[i]
			if t.loss != nil {
				row.Loss = table.Some(t.loss[i])
			}
		}
		if err := add(rows); err != nil {
			return err
		}
	}
	return nil
}

// addProfiles scores models by move and by line on the held-out games, or on all if there are none.
func (b *bench) addProfiles(ctx context.Context, out *folder.Batch, specs ...influence.Spec) error {
	q := b.Question
	if b.Count[study.HeldOut] > 0 {
		q.Games = slices.DeleteFunc(slices.Clone(q.Games), func(g *study.Game) bool { return !g.HeldOut })
	}
	s, err := b.Pool.Study(q, 0)
	if err != nil {
		return err
	}
	var distinct []influence.Spec
	var order []int
	for _, spec := range specs {
		if !slices.ContainsFunc(distinct, spec.Equal) {
			distinct, order = append(distinct, spec), append(order, len(order))
		}
	}
	r, err := s.Score(ctx, distinct, study.Scoring{Slicings: []*study.Slicing{study.Steps}, ByPoint: true})
	if err == nil {
		r.AddProfiles(out, order, slices.IndexFunc(distinct, b.powerLaw(article).Equal), 1)
	}
	return err
}
