package influence

import (
	"math/bits"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// wallMap sums, for each stone, only the rays that no enemy stone stops.
// It does its work when it is read, and then only for the rays that changed.
type wallMap struct {
	sums[int64]
	sight *sight
	// stones and charges are what the caller has asked for.
	stones  []board.Color
	charges []int32
	stale   bool
	// placed, counted and lit are the stones, charges and sets of rays that the sums hold.
	placed  []board.Color
	counted []int32
	lit     []uint64
	// sources and blockers list each side's stones in order of arrival, blockers with their images.
	sources  [2][]source
	blockers [2][]offset
	// open is the set of rays of the stone in hand that nothing stops.
	open []uint64
}

// source is a stone, with its coordinates to save dividing.
type source struct {
	point board.Point
	x, y  int
}

// side is 0 for White and 1 for Black.
func side(color board.Color) int { return int(color+1) >> 1 }

func newWallMap(s *sight, units []float64) *wallMap {
	return &wallMap{
		sums:    newSums(wide, units),
		sight:   s,
		charges: make([]int32, len(units)),
		placed:  make([]board.Color, len(units)),
		counted: make([]int32, len(units)),
		lit:     make([]uint64, len(s.landing)),
		open:    make([]uint64, s.words),
	}
}

func (m *wallMap) Reset() {
	m.sums.Reset()
	clear(m.charges)
	clear(m.placed)
	clear(m.counted)
	clear(m.lit)
	for i := range 2 {
		m.blockers[i], m.sources[i] = m.blockers[i][:0], m.sources[i][:0]
	}
	m.stale = false
}

func (m *wallMap) Update(stones []board.Color, changes []board.Change) {
	m.stones, m.stale = stones, true
	for _, change := range changes {
		m.charge(change.Point, int32(change.After-change.Before))
	}
}

func (m *wallMap) charge(p board.Point, amount int32) { m.charges[p] += amount }

func (m *wallMap) Signs() []board.Color {
	m.refresh()
	return m.sums.Signs()
}

func (m *wallMap) Values(dst []float32) {
	m.refresh()
	m.sums.Values(dst)
}

func (m *wallMap) refresh() {
	if !m.stale {
		return
	}
	m.stale = false
	var lost [2]bool
	var kept [2]int
	for i := range 2 {
		lost[i] = m.dropCaptured(i)
		kept[i] = len(m.sources[i])
	}
	firstNew := [2]int{len(m.blockers[0]), len(m.blockers[1])}
	m.placeNew()
	for own, sources := range m.sources {
		blockers := m.blockers[1-own]
		newBlockers := blockers[firstNew[1-own]:]
		for i, s := range sources {
			if i >= kept[own] || lost[1-own] {
				m.retrace(s, blockers)
			} else if len(newBlockers) > 0 || m.charges[s.point] != m.counted[s.point] {
				m.narrow(s, newBlockers)
			}
		}
	}
}

// retrace finds the rays of s from scratch.
func (m *wallMap) retrace(s source, blockers []offset) {
	copy(m.open, m.raysOf(m.sight.landing, s))
	m.cast(s, blockers)
	m.relight(s, m.charges[s.point])
}

// narrow is retrace for a stone that has lost no blocker since it was traced.
func (m *wallMap) narrow(s source, newBlockers []offset) {
	copy(m.open, m.raysOf(m.lit, s))
	if m.cast(s, newBlockers) || m.charges[s.point] != m.counted[s.point] {
		m.relight(s, m.charges[s.point])
	}
}

func (m *wallMap) raysOf(sets []uint64, s source) []uint64 {
	return sets[int(s.point)*len(m.open):][:len(m.open)]
}

// dropCaptured takes out one side's stones that are gone, and reports whether there were any.
func (m *wallMap) dropCaptured(side int) bool {
	gone := func(s source) bool { return m.stones[s.point] != m.placed[s.point] }
	if !slices.ContainsFunc(m.sources[side], gone) {
		return false
	}
	clear(m.open)
	kept, images := m.sources[side][:0], m.blockers[side][:0]
	for _, s := range m.sources[side] {
		if gone(s) {
			m.relight(s, 0)
			m.placed[s.point] = board.Empty
		} else {
			kept, images = append(kept, s), append(images, m.sight.images[s.point]...)
		}
	}
	m.sources[side], m.blockers[side] = kept, images
	return true
}

func (m *wallMap) placeNew() {
	for p, color := range m.stones[:len(m.placed)] {
		if color != m.placed[p] {
			m.placed[p] = color
			x, y := m.sight.size.XY(board.Point(p))
			m.sources[side(color)] = append(m.sources[side(color)], source{board.Point(p), x, y})
			m.blockers[side(color)] = append(m.blockers[side(color)], m.sight.images[p]...)
		}
	}
}

// cast removes from m.open the rays of s that the blockers stop, and reports whether there were any.
func (m *wallMap) cast(s source, blockers []offset) (stopped bool) {
	sight, enemy := m.sight, -m.placed[s.point]
	for _, blocker := range blockers {
		o := offset{blocker.dx - s.x, blocker.dy - s.y}
		if uint(o.dx+sight.span.dx) > uint(2*sight.span.dx) || uint(o.dy+sight.span.dy) > uint(2*sight.span.dy) {
			continue
		}
		shadows := sight.shadows[sight.cell(o)]
		for i := range shadows {
			sh := &shadows[i]
			if m.open[sh.word]&sh.rays != 0 && m.placed[sight.at(s.x, s.y, sh.partner)] == enemy {
				m.open[sh.word] &^= sh.rays
				stopped = true
			}
		}
	}
	return stopped
}

// relight makes the sums hold the rays m.open of s, at the given charge.
func (m *wallMap) relight(s source, charge int32) {
	lit, before := m.raysOf(m.lit, s), m.counted[s.point]
	for word, open := range m.open {
		if was := lit[word]; was != open || charge != before {
			m.addRays(s, word, was&^open, -before)
			m.addRays(s, word, open&^was, charge)
			m.addRays(s, word, open&was, charge-before)
			lit[word] = open
		}
	}
	m.counted[s.point] = charge
}

func (m *wallMap) addRays(s source, word int, set uint64, amount int32) {
	for ; set != 0 && amount != 0; set &= set - 1 {
		ray := &m.sight.rays[word*64+bits.TrailingZeros64(set)]
		m.totals[m.sight.at(s.x, s.y, ray.offset)] += int64(amount) * ray.weight
	}
}
