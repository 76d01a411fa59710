// Package summary does the sums of a run's last step: which copy of a game counts,
// and the small tables that pool the games that do.
package summary

import (
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Totals pools games. Its sums are exact, so their order does not matter.
// It is not safe for concurrent use.
type Totals struct {
	Counts folder.Counts
	seed   int64
	models int
	pools  map[poolKey]*pool
	styles *styles
	extras []extra
	values []float64
}

// extra pools what a further measure staged for each game.
type extra interface {
	add(g *folder.StagedGame, fingerprint game.Fingerprint)
	addRows(out *folder.Batch)
}

type poolKey struct {
	size   board.Size
	cohort string
}

// pool is the judged games of one board size and cohort.
type pool struct {
	games int64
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

// NewTotals starts the sums for a run with so many models.
func NewTotals(seed int64, models int) *Totals {
	s := &styles{seed: seed, played: map[group]*[2]int64{}, sums: map[group]*stats.Bootstrap{}}
	return &Totals{
		Counts: folder.NewCounts(), seed: seed, models: models, values: make([]float64, quantity(models, 0, 0)),
		pools: map[poolKey]*pool{}, styles: s,
		extras: []extra{classes{}, &outlooks{seed: seed, bySize: map[board.Size]*stats.Bootstrap{}}, s},
	}
}

// Add takes a game whose IsDuplicate is settled.
func (t *Totals) Add(g *folder.StagedGame) error {
	if g.IsDuplicate {
		t.Counts.Duplicates++
		return nil
	}
	fingerprint, err := game.ParseFingerprint(g.Fingerprint)
	if err != nil || g.Ownership != nil && len(g.Tallies) != t.models || len(g.Outlooks) > folder.OutlookBins(g.Size()) {
		return fmt.Errorf("the staged counts of game %d are damaged", g.GameID)
	}
	for _, e := range t.extras {
		e.add(g, fingerprint)
	}
	if g.Ownership == nil {
		return nil
	}
	t.Counts.AddJudged(&g.Game)
	p := t.pool(poolKey{g.Size(), g.Cohort})
	p.games++
	for _, bin := range g.ByMove {
		bins := &p.byMove[bin.ModelID]
		if int(bin.Bin) == len(*bins) {
			*bins = append(*bins, moveBin{})
		}
		(*bins)[bin.Bin].games++
		(*bins)[bin.Bin].Add(bin.Tally)
	}
	for model := range g.Tallies {
		p.tallies[model].Add(&g.Tallies[model])
		for target, phases := range g.Tallies[model].ByPhase {
			for phase, tally := range phases {
				t.values[quantity(judgedPoints, target, phase)] = float64(tally.Judged)
				t.values[quantity(model, target, phase)] = tally.Credit()
			}
		}
	}
	p.bootstrap.Add(fingerprint, t.values)
	return nil
}

func (t *Totals) pool(key poolKey) *pool {
	if t.pools[key] == nil {
		t.pools[key] = &pool{
			bootstrap: stats.NewBootstrap(t.seed, len(t.values)),
			tallies:   make([]score.Breakdown, t.models), byMove: make([][]moveBin, t.models),
		}
	}
	return t.pools[key]
}
