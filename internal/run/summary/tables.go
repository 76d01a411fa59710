package summary

import (
	"cmp"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Tables adds the rows that pool games, larger boards first. Differences are from the model baseline.
func (t *Totals) Tables(out *folder.Batch, baseline int) {
	for _, key := range slices.SortedFunc(maps.Keys(t.pools), func(a, b poolKey) int {
		return cmp.Or(largerFirst(a.size, b.size), cmp.Compare(a.cohort, b.cohort))
	}) {
		for model := range t.models {
			subject := folder.Subject{ModelID: int32(model), Board: key.size.String(), Cohort: key.cohort}
			t.pools[key].addSummary(out, subject, baseline)
			t.pools[key].addProfiles(out, subject, key.size.Lines())
		}
	}
	for _, e := range t.extras {
		e.addRows(out)
	}
}

func largerFirst(a, b board.Size) int {
	return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(b.Width, a.Width))
}

func (p *pool) addSummary(out *folder.Batch, subject folder.Subject, baseline int) {
	model := int(subject.ModelID)
	for target, targetName := range score.Targets {
		if target == score.Territory && subject.Cohort == folder.PlayedOut { // A playout fills the board.
			continue
		}
		for _, period := range score.Periods {
			sum := func(model int) stats.Sums {
				var quantities []int
				for _, phase := range period.Phases {
					quantities = append(quantities, quantity(model, target, phase))
				}
				return p.bootstrap.Sum(quantities...)
			}
			accuracy := stats.Ratio(sum(model), sum(judgedPoints))
			folder.Summaries.Add(out, folder.Summary{
				Subject: subject, Target: targetName, Phase: period.Name, Games: p.games,
				Accuracy: folder.AccuracyOf(period.Sum(p.tallies[model].ByPhase[target])),
				Low:      table.Number(accuracy.Low), High: table.Number(accuracy.High),
			})
			if model != baseline {
				folder.Differences.Add(out, folder.Difference{
					Subject: subject, Target: targetName, Phase: period.Name, BaselineID: int32(baseline),
					Gain: folder.GainOf(stats.Ratio(sum(model).Minus(sum(baseline)), sum(judgedPoints))),
				})
			}
		}
	}
}

func (p *pool) addProfiles(out *folder.Batch, subject folder.Subject, lines int) {
	for i, bin := range p.byMove[subject.ModelID] {
		folder.ByMoves.Add(out, folder.ByMove{
			Subject: subject, FirstMove: int32(i*score.MovesPerBin + 1), LastMove: int32((i + 1) * score.MovesPerBin),
			Games: bin.games, Accuracy: folder.AccuracyOf(bin.Tally),
		})
	}
	for line, tally := range p.tallies[subject.ModelID].ByLine[:lines] {
		folder.ByLines.Add(out, folder.ByLine{Subject: subject, Line: int32(line + 1), Accuracy: folder.AccuracyOf(tally)})
	}
}
