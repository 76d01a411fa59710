package influence

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// newWeighted makes each stone of a radial model count by its chain's chance to live.
func newWeighted(makers func(board.Size) func() Map) Model {
	return modelFunc(func(size board.Size) Map {
		return newLazyMap(size, &weightedMap{
			Map: makers(size)(), estimator: predictors(size).NewEstimator(), recent: recentCharges(size),
			charges: make([]int8, size.Points()), key: make([]byte, size.Points()),
		})
	})
}

// charged is a position and the charges of its stones. Neither changes.
type charged struct {
	stones  []byte
	charges []int8
}

// recentCharges keeps some positions by their hash, since the models of a job ask about the same ones in turn.
var (
	recentCharges = perSize(func(board.Size) []atomic.Pointer[charged] { return make([]atomic.Pointer[charged], 2048) })
	chargesSeed   = maphash.MakeSeed()
)

type weightedMap struct {
	Map
	estimator *learned.Estimator
	recent    []atomic.Pointer[charged]
	// charges are what the sums hold.
	charges []int8
	key     []byte
	changes []board.Change
}

func (m *weightedMap) evaluate(stones []board.Color) {
	wanted, held := m.chargesOf(stones), m.charges
	m.changes = m.changes[:0]
	for p, charge := range wanted[:len(held)] {
		if charge != held[p] {
			change := board.Change{Point: board.Point(p), Before: board.Color(held[p]), After: board.Color(charge)}
			m.changes = append(m.changes, change)
		}
	}
	m.charges = wanted
	m.Update(stones, m.changes)
}

func (m *weightedMap) chargesOf(stones []board.Color) []int8 {
	for p, color := range stones[:len(m.key)] {
		m.key[p] = byte(color)
	}
	slot := &m.recent[maphash.Bytes(chargesSeed, m.key)%uint64(len(m.recent))]
	known := slot.Load()
	if known == nil || !bytes.Equal(known.stones, m.key) {
		known = &charged{bytes.Clone(m.key), m.estimator.Charges(stones)}
		slot.Store(known)
	}
	return known.charges
}
