// Package sample says which games count, for runs and studies alike. The order is always the same: first the
// Filter, then the Draw of a sample, and only then the choice among Duplicates.
//
// Random choices follow from the seed and the fingerprint, so they do not depend on the order of the inputs.
package sample

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
)

// The purposes of Rank.
const (
	ForFilter = "sample"
	ForSplit  = "split"
	ForOffset = "offset"
)

// Rank is uniform from 0 up to 1, and independent for each seed and purpose.
func Rank(seed int64, purpose string, fingerprint game.Fingerprint) float64 {
	key := binary.LittleEndian.AppendUint64(fingerprint[:], uint64(seed))
	sum := sha256.Sum256(append(key, purpose...))
	return float64(binary.LittleEndian.Uint64(sum[:])>>11) / (1 << 53)
}

// HeldOut reports whether a tuning holds out the game whose copies share a key.
func HeldOut(seed int64, share float64, key game.Fingerprint) bool {
	return Rank(seed, ForSplit, key) < share
}

// Lowest keeps the Size items of lowest rank from a stream, in memory for about twice as many.
type Lowest[T any] struct {
	Size int
	Rank func(T) float64
	// Prefer, if set, orders items of equal rank. Only the first of those is kept.
	Prefer func(a, b T) int
	items  []T
}

// Add offers an item.
func (l *Lowest[T]) Add(item T) {
	l.items = append(l.items, item)
	if len(l.items)/2 > l.Size {
		l.Items()
	}
}

// Items is the choice so far, by rising rank.
func (l *Lowest[T]) Items() []T {
	slices.SortStableFunc(l.items, func(a, b T) int {
		switch rankA, rankB := l.Rank(a), l.Rank(b); {
		case rankA < rankB:
			return -1
		case rankA > rankB:
			return 1
		case l.Prefer != nil:
			return l.Prefer(a, b)
		}
		return 0
	})
	l.items = slices.CompactFunc(l.items, func(a, b T) bool { return l.Rank(a) == l.Rank(b) })
	l.items = l.items[:min(len(l.items), l.Size)]
	return l.items
}
