// Package score feeds a game's positions to a model, and compares the maps with final ownership.
//
// A [Cursor] is the one way to follow a game with a model, and a [Sheet] the one way to count hits and misses.
package score

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/stats"
)

// Phases names the parts of a game, in order.
var Phases = [...]string{"opening", "middle", "endgame"}

// Period is some of the phases, as tables pool them.
type Period struct {
	Name   string
	Phases []int
}

// Periods has each phase alone, and then all of them.
var Periods = [...]Period{{Phases[0], []int{0}}, {Phases[1], []int{1}}, {Phases[2], []int{2}}, {"all", []int{0, 1, 2}}}

// Sum adds up the tallies of the period's phases.
func (p Period) Sum(byPhase [len(Phases)]Tally) (sum Tally) {
	for _, phase := range p.Phases {
		sum.Add(byPhase[phase])
	}
	return sum
}

// Targets names what can be judged: every owned point, or those not under a living stone.
var Targets = [...]string{Area: "area", Territory: "territory"}

// The indices of Targets.
const (
	Area = iota
	Territory
)

// MovesPerBin is the number of moves that are pooled where accuracy is given by move.
const MovesPerBin = 10

// MaxLines is the most lines that a board has.
const MaxLines = (board.MaxSide + 1) / 2

// PhaseMoves gives the first and last move of a phase in a game of so many moves.
// The limits are 50 and 150 on 19x19, scaled by the number of points and rounded down.
func PhaseMoves(phase int, size board.Size, moves int) (first, last int) {
	limits := [...]int{0, 50 * size.Points() / 361, 150 * size.Points() / 361, moves}
	return limits[phase] + 1, min(limits[phase+1], moves)
}

// PhaseOf is the phase of a move, as an index of Phases.
func PhaseOf(move int, size board.Size) (phase int) {
	for {
		if _, last := PhaseMoves(phase, size, move); move <= last {
			return phase
		}
		phase++
	}
}

// IsTerritory reports whether an owned point does not end under a living stone.
func IsTerritory(owner, finalStone board.Color) bool { return owner != finalStone }

// Tally counts judged points: those that are empty and have a final owner.
// The influence has the owner's sign at a hit, the other at a miss, and is zero at the rest.
type Tally struct{ Judged, Hits, Misses int64 }

// Add adds other to t.
func (t *Tally) Add(other Tally) {
	t.Judged += other.Judged
	t.Hits += other.Hits
	t.Misses += other.Misses
}

// Credit is the numerator of accuracy.
func (t Tally) Credit() float64 { return stats.Credit(t.Judged, t.Hits, t.Misses) }

// Breakdown is a model's counts over one game or many.
type Breakdown struct {
	ByPhase [len(Targets)][len(Phases)]Tally
	// ByLine is on area, from line 1.
	ByLine [MaxLines]Tally
}

// Add adds other to b.
func (b *Breakdown) Add(other *Breakdown) {
	for target := range Targets {
		for phase := range Phases {
			b.ByPhase[target][phase].Add(other.ByPhase[target][phase])
		}
	}
	for line := range MaxLines {
		b.ByLine[line].Add(other.ByLine[line])
	}
}

// WholeGame is the last of Periods.
var WholeGame = Periods[len(Periods)-1]
