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
	// sources lists each side's stones in order of arrival, and blockers their squares and pairs, with images.
	sources  [2][]source
	blockers [2][]blocker
	// standing says, by side and position, where those blockers are. fallen are the ones that were just captured.
	standing [2][]bool
	fallen   [2][]blocker
	// open is the set of rays of the stone in hand that nothing stops.
	open []uint64
}

// source is a stone, with its coordinates to save dividing.
type source struct {
	point        board.Point
	x, y, origin int
}

// blocker stands as long as both of its stones do, which for a square are the same.
type blocker struct {
	position int32
	stones   [2]board.Point
}

// side is 0 for White and 1 for Black.
func side(color board.Color) int { return int(color+1) >> 1 }

func newWallMap(s *sight, units []float64) *wallMap {
	return &wallMap{
		sums:     newSums(wide, units),
		sight:    s,
		charges:  make([]int32, len(units)),
		placed:   make([]board.Color, len(units)),
		counted:  make([]int32, len(units)),
		lit:      make([]uint64, len(s.landing)),
		standing: [2][]bool{make([]bool, len(s.shadowAt)), make([]bool, len(s.shadowAt))},
		open:     make([]uint64, s.words),
	}
}

func (m *wallMap) Reset() {
	m.sums.Reset()
	clear(m.charges)
	clear(m.placed)
	clear(m.counted)
	clear(m.lit)
	for i := range 2 {
		clear(m.standing[i])
		m.blockers[i], m.sources[i] = m.blockers[i][:0], m.sources[i][:0]
	}
	m.stale = false
}

func (m *wallMap) Update(stones []board.Color, changes []board.Change) {
	m.stones, m.stale = stones, true
	for _, change := range changes {
		m.charges[change.Point] += int32(change.After - change.Before)
	}
}

func (m *wallMap) Signs() []board.Color {
	m.refresh()
	return m.sums.Signs()
}

func (m *wallMap) Values(dst []float32) {
	m.refresh()
	m.sums.Values(dst)
}

func (m *wallMap) refresh() {
	if !m.stale || len(m.open) == 0 { // A board of one point has no rays.
		return
	}
	m.stale = false
	var kept [2]int
	for i := range 2 {
		m.dropCaptured(i)
		kept[i] = len(m.sources[i])
	}
	firstNew := [2]int{len(m.blockers[0]), len(m.blockers[1])}
	m.placeNew()
	for own, sources := range m.sources {
		blockers := m.blockers[1-own]
		newBlockers := blockers[firstNew[1-own]:]
		for _, s := range sources[kept[own]:] {
			copy(m.open, m.raysOf(m.sight.landing, s))
			m.cast(s, blockers)
			m.relight(s, m.charges[s.point])
		}
		for _, s := range sources[:kept[own]] {
			if len(m.fallen[1-own]) > 0 {
				m.reopen(s, 1-own)
			} else if m.charges[s.point] != m.counted[s.point] || m.mayStop(s, newBlockers) {
				copy(m.open, m.raysOf(m.lit, s))
			} else {
				continue
			}
			m.cast(s, newBlockers)
			m.relight(s, m.charges[s.point])
		}
	}
}

// mayStop is false if the blockers stop none of the lit rays of s.
func (m *wallMap) mayStop(s source, blockers []blocker) bool {
	for _, b := range blockers {
		lit, sh := m.lit[int(s.point)*len(m.open):], &m.sight.shadows[m.sight.shadowAt[int(b.position)-s.origin]]
		if lit[sh.first.word]&sh.first.rays|lit[sh.second.word]&sh.second.rays != 0 || sh.more != nil {
			return true
		}
	}
	return false
}

// reopen sets m.open to the lit rays of s, and those that only the enemy's fallen blockers stopped.
func (m *wallMap) reopen(s source, enemy int) {
	landing, lit, standing := m.raysOf(m.sight.landing, s), m.raysOf(m.lit, s), m.standing[enemy]
	copy(m.open, landing)
	m.cast(s, m.fallen[enemy])
	for word, unshaded := range m.open {
		m.open[word] = lit[word]
		for set := landing[word] &^ unshaded; set != 0; set &= set - 1 {
			path := m.sight.rays[word*64+bits.TrailingZeros64(set)].path
			if !slices.ContainsFunc(path, func(position int32) bool { return standing[int(position)+s.origin] }) {
				m.open[word] |= set & -set
			}
		}
	}
}

func (m *wallMap) raysOf(sets []uint64, s source) []uint64 {
	return sets[int(s.point)*len(m.open):][:len(m.open)]
}

// dropCaptured takes out one side's stones that are gone.
func (m *wallMap) dropCaptured(side int) {
	m.fallen[side] = m.fallen[side][:0]
	gone := func(s source) bool { return m.stones[s.point] != m.placed[s.point] }
	if !slices.ContainsFunc(m.sources[side], gone) {
		return
	}
	clear(m.open)
	kept := m.sources[side][:0]
	for _, s := range m.sources[side] {
		if gone(s) {
			m.relight(s, 0)
			m.placed[s.point] = board.Empty
		} else {
			kept = append(kept, s)
		}
	}
	m.sources[side] = kept
	m.blockers[side] = slices.DeleteFunc(m.blockers[side], func(b blocker) bool {
		if m.placed[b.stones[0]] == board.Empty || m.placed[b.stones[1]] == board.Empty {
			m.standing[side][b.position], m.fallen[side] = false, append(m.fallen[side], b)
		}
		return !m.standing[side][b.position]
	})
}

func (m *wallMap) placeNew() {
	placed := m.placed
	for p, color := range m.stones[:len(placed)] {
		if color != placed[p] {
			m.place(board.Point(p), color)
		}
	}
}

func (m *wallMap) place(p board.Point, color board.Color) {
	sight, own := m.sight, side(color)
	raise := func(position int, other board.Point) {
		m.standing[own][position] = true
		m.blockers[own] = append(m.blockers[own], blocker{int32(position), [2]board.Point{p, other}})
	}
	x, y := sight.size.XY(p)
	m.placed[p], m.sources[own] = color, append(m.sources[own], source{p, x, y, sight.origin(offset{x, y})})
	for _, image := range sight.images[p] {
		raise(sight.position(square, image), p)
		for _, step := range [...]offset{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			diagonal := offset{image.dx + step.dx, image.dy + step.dy}
			if q, exists := sight.pointAt(diagonal); exists && m.placed[q] == color {
				raise(sight.pair(image, diagonal), q)
			}
		}
	}
}

// cast removes from m.open the rays of s that the blockers stop. One out of reach has an empty shadow, which spares a test.
func (m *wallMap) cast(s source, blockers []blocker) {
	open, shadows, shadowAt := m.open, m.sight.shadows, m.sight.shadowAt
	for _, b := range blockers {
		sh := &shadows[shadowAt[int(b.position)-s.origin]]
		open[sh.first.word] &^= sh.first.rays
		open[sh.second.word] &^= sh.second.rays
		if sh.more != nil {
			for _, w := range *sh.more {
				open[w.word] &^= w.rays
			}
		}
	}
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
