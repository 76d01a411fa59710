package scores

import (
	"cmp"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/stats"
)

type poolKey struct {
	size   board.Size
	cohort string
}

// pool is the judged games of one board size and cohort.
type pool struct {
	games int64
	// scored counts, by target and period, the games that have a scored point in it.
	scored [len(score.Targets)][len(score.Periods)]int
	// bootstrap has the quantities that quantity numbers.
	bootstrap *stats.Bootstrap
	// These are indexed by model.
	tallies []score.Breakdown
	byMove  [][]moveBin
}

type moveBin struct {
	games int64
	score.Tally
}

// judgedPoints stands for a model in quantity. It is the denominator that all models share.
const judgedPoints = -1

// quantity numbers a model's credit, for one target and phase, among the sums of a bootstrap.
func quantity(model, target, phase int) int {
	return ((model+1)*len(score.Targets)+target)*len(score.Phases) + phase
}

// summarise adds the rows that pool games, larger boards first. Its sums are exact, so their order does not matter.
func summarise(j *job.Job, shares measure.Shares[share], out *folder.Batch) error {
	models, pools := len(j.Specs), map[poolKey]*pool{}
	values := make([]float64, quantity(models, 0, 0))
	polarities := make([]score.Polarity, models)
	err := shares.Each(func(s *share) {
		for model, seen := range s.Polarities {
			polarities[model] |= seen
		}
		if s.Cohort == "" || models == 0 {
			return
		}
		key := poolKey{s.Size(), s.Cohort}
		if pools[key] == nil {
			pools[key] = &pool{
				bootstrap: stats.NewBootstrap(j.Seed, len(values)),
				tallies:   make([]score.Breakdown, models), byMove: make([][]moveBin, models),
			}
		}
		pools[key].add(s, values)
	})
	for model, seen := range polarities {
		err = cmp.Or(err, seen.Check(j.Specs[model]))
	}
	for _, key := range slices.SortedFunc(maps.Keys(pools), func(a, b poolKey) int {
		return cmp.Or(measure.LargerFirst(a.size, b.size), cmp.Compare(a.cohort, b.cohort))
	}) {
		for model := range models {
			subject := Subject{ModelID: int32(model), Board: key.size.String(), Cohort: key.cohort}
			pools[key].addSummary(out, subject, influence.Baseline(j.Specs))
			pools[key].addProfiles(out, subject, key.size.Lines())
		}
	}
	return err
}

// add takes a game, and room for the bootstrap's quantities.
func (p *pool) add(s *share, values []float64) {
	p.games++
	for _, bin := range s.ByMove {
		bins := &p.byMove[bin.ModelID]
		if int(bin.Bin) == len(*bins) {
			*bins = append(*bins, moveBin{})
		}
		(*bins)[bin.Bin].games++
		(*bins)[bin.Bin].Add(bin.Tally)
	}
	for model := range s.Tallies {
		p.tallies[model].Add(&s.Tallies[model])
		for target, phases := range s.Tallies[model].ByPhase {
			for phase, tally := range phases {
				values[quantity(judgedPoints, target, phase)] = float64(tally.Judged)
				values[quantity(model, target, phase)] = tally.Credit()
			}
		}
	}
	for target, phases := range s.Tallies[0].ByPhase {
		for i, period := range score.Periods {
			if period.Sum(phases).Judged > 0 {
				p.scored[target][i]++
			}
		}
	}
	p.bootstrap.Add(s.Key(), values)
}

func (p *pool) addSummary(out *folder.Batch, subject Subject, baseline int) {
	model := int(subject.ModelID)
	for target, targetName := range score.Targets {
		if target == score.Territory && subject.Cohort == folder.PlayedOut { // A playout fills the board.
			continue
		}
		for i, period := range score.Periods {
			games := p.scored[target][i]
			sum := func(model int) stats.Sums {
				var quantities []int
				for _, phase := range period.Phases {
					quantities = append(quantities, quantity(model, target, phase))
				}
				return p.bootstrap.Sum(quantities...)
			}
			accuracy := stats.Ratio(sum(model), sum(judgedPoints), games)
			Summaries.Add(out, Summary{
				Subject: subject, Target: targetName, Phase: period.Name, Games: p.games,
				Accuracy: folder.AccuracyOf(period.Sum(p.tallies[model].ByPhase[target])),
				Low:      table.Number(accuracy.Low), High: table.Number(accuracy.High),
			})
			if model != baseline {
				Differences.Add(out, Difference{
					Subject: subject, Target: targetName, Phase: period.Name, BaselineID: int32(baseline),
					Gain: folder.GainOf(stats.Ratio(sum(model).Minus(sum(baseline)), sum(judgedPoints), games)),
				})
			}
		}
	}
}

func (p *pool) addProfiles(out *folder.Batch, subject Subject, lines int) {
	for i, bin := range p.byMove[subject.ModelID] {
		ByMoves.Add(out, ByMove{
			Subject: subject, FirstMove: int32(i*score.MovesPerBin + 1), LastMove: int32((i + 1) * score.MovesPerBin),
			Games: bin.games, Accuracy: folder.AccuracyOf(bin.Tally),
		})
	}
	for line, tally := range p.tallies[subject.ModelID].ByLine[:lines] {
		ByLines.Add(out, ByLine{Subject: subject, Line: int32(line + 1), Accuracy: folder.AccuracyOf(tally)})
	}
}
