package vec

import "math/bits"

// The indices of an outcome.
const (
	Hits = iota
	Misses
)

// Ledger counts one Block of points over a series of positions. Its slices have an entry for each.
type Ledger struct {
	// Empty has the points to count.
	Empty  []uint64
	Owners Sides
	// Counts gains the positive points, negative points, hits and misses, in 16 bits each from the lowest.
	Counts []uint64
	// Outcomes gets the hits and misses, but only if some point has an owner.
	Outcomes []Sides
}

// Record counts the signs of position i.
func (l *Ledger) Record(i int, signs Sides) {
	black, white := signs[Black]&l.Empty[i], signs[White]&l.Empty[i]
	l.Counts[i] += uint64(bits.OnesCount64(black)) | uint64(bits.OnesCount64(white))<<16
	if l.Owners != (Sides{}) {
		hits, misses := black&l.Owners[Black]|white&l.Owners[White], black&l.Owners[White]|white&l.Owners[Black]
		l.Counts[i] += uint64(bits.OnesCount64(hits))<<32 | uint64(bits.OnesCount64(misses))<<48
		l.Outcomes[i] = Sides{Hits: hits, Misses: misses}
	}
}

// Sweep follows the Block through a whole game, with its sums in registers. From zero, it takes
// each step in turn and records the signs after it. A point whose sum
// overflows gets any sign, and so may the point 32 after it.
func (l *Ledger) Sweep(weights []int32, steps *Steps) {
	n := len(steps.list)
	weights = weights[:int(steps.furthest)+Block]
	active.sweep(steps.list, weights, l.Empty[:n], l.Owners[Black], l.Owners[White], l.Counts[:n], l.Outcomes[:n])
}
