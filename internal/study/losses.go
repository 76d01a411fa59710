package study

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/vec"
	"github.com/seiryoku-go/seiryoku/stats"
)

// The indices of Losses.
const (
	Brier = iota
	LogLoss
)

// Losses measure a model's values as chances. Unless the model states its chances, they need a fitted scale.
var Losses = [...]stats.Loss{Brier: stats.Brier, LogLoss: stats.LogLoss}

// Folds is the number of parts into which the games are divided for fitting a scale.
const Folds = 2

// leastChance keeps a log loss finite. It is about the least that a float32 ownership can tell from certainty.
const leastChance = 1e-7

// Chance is the probability that Black owns a point. scale matters only for a model that states none.
func Chance(output influence.Output, value, scale float64) float64 {
	switch output {
	case influence.AsInfluence:
		return 1 / (1 + math.Exp(-scale*value))
	case influence.AsLogit:
		return 1 / (1 + math.Exp(-value))
	}
	return min(max((1+value)/2, 0), 1)
}

// scalePilot gives the number of games, from the first, on which scales are fitted, and for how many models their
// margins fit in memory at once. With so many, a scale is off by about 2%, which adds about 0.00003 to a loss.
func (s *Study) scalePilot(how Scoring) (games, modelsAtOnce int) {
	const fewestGames, fewestPositions, mostKept = 300, 12_000, 160_000
	positions := 0
	for ; games < len(s.Games) && (games < fewestGames || positions < fewestPositions); games++ {
		positions += s.Stride(s.Games[games]).Count(&s.Games[games].Game)
	}
	if how.Thinned {
		positions /= s.PointStep()
	}
	if how.Apart {
		positions *= 1 + len(how.Slicings)
	}
	return games, min(max(mostKept/max(positions, 1), 1), ModelsAtOnce)
}

// lossTable has the Losses of each bin of margins, which saves an exp for each point.
type lossTable [1 << 16][len(Losses)]float32

// sum is the plain sum but for rounding. Two sums of each loss need not wait for each other.
func (t *lossTable) sum(margins []Margin) [len(Losses)]float64 {
	var brier, logLoss, otherBrier, otherLogLoss float32
	for ; len(margins) >= 2; margins = margins[2:] {
		one, other := &t[margins[0].bin()], &t[margins[1].bin()]
		brier, logLoss = brier+one[Brier], logLoss+one[LogLoss]
		otherBrier, otherLogLoss = otherBrier+other[Brier], otherLogLoss+other[LogLoss]
	}
	for _, m := range margins {
		brier, logLoss = brier+t[m.bin()][Brier], logLoss+t[m.bin()][LogLoss]
	}
	return [...]float64{float64(brier + otherBrier), float64(logLoss + otherLogLoss)}
}

// statedLosses adds up those of a model that states its chances.
func statedLosses(output influence.Output, values []float32, owners []board.Color, points *vec.Set) (sums [len(Losses)]float64) {
	product := 1.0 // Chances share a logarithm, for as long as they multiply without underflow.
	for p := range points.All {
		right := Chance(output, float64(values[p]*float32(owners[p])), 1)
		sums[Brier] += float64((1 - right) * (1 - right))
		if product *= max(right, leastChance); product < 1e-250 {
			sums[LogLoss], product = sums[LogLoss]-math.Log(product), 1
		}
	}
	sums[LogLoss] -= math.Log(product)
	return sums
}

func newLossTable(scales [len(Losses)]float64) *lossTable {
	const negligible, overwhelming = 1e-7, 1e7
	t := new(lossTable)
	for i, loss := range Losses {
		last, cost := math.NaN(), float32(0)
		for b := range t {
			margin := scales[i] * valueOf(bin(b))
			if margin = min(max(margin, -overwhelming), overwhelming); math.Abs(margin) < negligible {
				margin = 0
			}
			if margin != last {
				last, cost = margin, float32(loss(margin))
			}
			t[b][i] = cost
		}
	}
	return t
}

// lossMeter adds up one model's losses in a single pass. It keeps the margins of the pilot's games until it has
// fitted the scales on them, and from then on looks each loss up at once.
type lossMeter struct {
	*Scores
	output influence.Output
	// kept is indexed by game. tables is indexed by part and fold, and is nil until the fit.
	kept   [][]keptMargins
	tables [][Folds]*lossTable
}

// destination is the part whose scale a loss takes and to which it is added, and a slice that also gets it, or 0.
type destination struct{ part, also int32 }

type keptMargins struct {
	destination
	bins []bin
}

func newLossMeter(m *Scores, pilot int) *lossMeter {
	return &lossMeter{Scores: m, output: m.Spec.Output(), kept: make([][]keptMargins, pilot)}
}

func (r *Results) foldOf(game int) int {
	if r.how.CrossValidated {
		return game % Folds
	}
	return r.Split[game]
}

// addPosition takes the walker's values and margins at a position.
func (m *lossMeter) addPosition(r *Results, w *walker, values []float32, judged *vec.Set, pieces []piece) {
	add := func(to destination, points *vec.Set, margins []Margin) {
		switch {
		case m.output != influence.AsInfluence:
			m.record(w.Game, to, statedLosses(m.output, values, w.Owners, points), 1)
		case m.tables == nil:
			bins := make([]bin, len(margins))
			for i, margin := range margins {
				bins[i] = margin.bin()
			}
			m.kept[w.Game] = append(m.kept[w.Game], keptMargins{to, bins})
		default:
			m.record(w.Game, to, m.tables[to.part][r.foldOf(w.Game)].sum(margins), r.step)
		}
	}
	var whole destination
	if len(pieces) > 0 && !r.how.Apart {
		whole.also = pieces[0].part
	}
	add(whole, judged, w.margins)
	for i := 0; r.how.Apart && i < len(pieces); i++ {
		var room [board.MaxSide * board.MaxSide]Margin
		add(destination{part: pieces[i].part}, &pieces[i].points, marginsOf(room[:], values, w.Owners, &pieces[i].points))
	}
}

func (m *lossMeter) record(game int, to destination, sums [len(Losses)]float64, times int) {
	for loss, sum := range sums {
		row, sum := m.losses[loss].row(game), sum*float64(times)
		if row[to.part] += float32(sum); to.also != 0 {
			row[to.also] += float32(sum)
		}
	}
}

// fit finds the scales, and adds the losses of the margins that were kept.
func (m *lossMeter) fit(r *Results) {
	m.tables = make([][Folds]*lossTable, m.losses[0].parts)
	for part := range m.tables {
		for fold := range Folds {
			m.fitScale(r, part, fold)
		}
	}
	for game, all := range m.kept {
		for _, kept := range all {
			var sums [len(Losses)]float64
			for _, b := range kept.bins {
				for loss, cost := range m.tables[kept.part][r.foldOf(game)][b] {
					sums[loss] += float64(cost)
				}
			}
			m.record(game, kept.destination, sums, r.step)
		}
	}
	m.kept = nil
}

// fitScale makes one table. A slice with no margins of its own in the pilot takes that of all points.
func (m *lossMeter) fitScale(r *Results, part, fold int) {
	if !r.how.CrossValidated && fold != Train {
		m.tables[part][fold] = m.tables[part][Train]
		return
	}
	source := Train
	if r.how.CrossValidated {
		source = 1 - fold
	}
	margins, counts := m.keptIn(r, part, source)
	if len(margins) == 0 && part > 0 {
		m.tables[part][fold] = m.tables[0][fold]
		return
	}
	scales := [...]float64{math.NaN(), math.NaN()}
	for i := 0; len(margins) > 0 && i < len(Losses); i++ {
		scales[i] = stats.FitScale(Losses[i], margins, counts)
	}
	if part == 0 {
		m.Scales[fold] = scales
	}
	if m.output == influence.AsInfluence {
		m.tables[part][fold] = newLossTable(scales)
	}
}

// keptIn counts the kept margins of one part and fold. To save time it takes 8 bins together, at their mean.
func (m *lossMeter) keptIn(r *Results, part, fold int) (margins, counts []float64) {
	var cells *[1 << 16 / 8]struct{ sum, count float64 }
	for game, all := range m.kept {
		for _, kept := range all {
			if int(kept.part) != part || r.foldOf(game) != fold {
				continue
			}
			if cells == nil {
				cells = new([1 << 16 / 8]struct{ sum, count float64 })
			}
			for _, b := range kept.bins {
				cells[b/8].sum += valueOf(b)
				cells[b/8].count++
			}
		}
	}
	for i := 0; cells != nil && i < len(cells); i++ {
		if cell := cells[i]; cell.count > 0 {
			margins, counts = append(margins, cell.sum/cell.count), append(counts, cell.count)
		}
	}
	return margins, counts
}
