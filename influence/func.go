package influence

import (
	"context"
	"math"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Func is the simplest way to write a Model: a function that computes a whole map afresh.
// It finds values zeroed, must not change stones, and is called from many goroutines at once.
// It runs only for the positions whose map is read. A NaN counts as zero.
type Func func(size board.Size, stones []board.Color, values []float32)

// NewMap implements Model.
func (f Func) NewMap(size board.Size) Map { return newLazyMap(size, &funcMap{newFloatMap(size), f}) }

type funcMap struct {
	floatMap
	compute Func
}

func (m *funcMap) evaluate(stones []board.Color) {
	clear(m.values)
	m.compute(m.size, stones, m.values)
	m.findSigns()
}

// SituatedFunc is [Func] for a model that needs the [Situation], or that can fail.
type SituatedFunc func(ctx context.Context, size board.Size, stones []board.Color, s Situation, values []float32) error

// NewMap implements Model. The Map is a [SituatedMap].
func (f SituatedFunc) NewMap(size board.Size) Map {
	return &situatedMap{newFloatMap(size), f, make([]board.Color, size.Points())}
}

type situatedMap struct {
	floatMap
	compute SituatedFunc
	stones  []board.Color
}

func (m *situatedMap) Reset()                                        { clear(m.stones) }
func (m *situatedMap) Update(stones []board.Color, _ []board.Change) { copy(m.stones, stones) }

func (m *situatedMap) Evaluate(ctx context.Context, s Situation) error {
	clear(m.values)
	err := m.compute(ctx, m.size, m.stones, s, m.values)
	m.findSigns()
	return err
}

// floatMap holds a map that a function wrote.
type floatMap struct {
	size   board.Size
	values []float32
	signs  []board.Color
}

func newFloatMap(size board.Size) floatMap {
	points := size.Points()
	return floatMap{size, make([]float32, points), make([]board.Color, points, vec.Padded(points))}
}

// findSigns also turns each NaN into zero. It reads bits, since the CPU could not predict tests of the values.
func (m *floatMap) findSigns() {
	const infinity = 0x7f800000
	signs := m.signs[:len(m.values)]
	for p, value := range m.values {
		word := int32(math.Float32bits(value))
		size := word & math.MaxInt32
		counts := (-size &^ (infinity - size)) >> 31 // All ones, or 0 for a zero or a NaN.
		signs[p], m.values[p] = board.Color((word>>31|1)&counts), math.Float32frombits(uint32(word&counts))
	}
}

func (m *floatMap) Signs() []board.Color { return m.signs }
func (m *floatMap) Values(dst []float32) { copy(dst, m.values) }

// evaluator computes a map from a position alone.
type evaluator interface {
	evaluate(stones []board.Color)
	Signs() []board.Color
	Values(dst []float32)
}

// lazyMap runs an evaluator for just the positions that are read.
type lazyMap struct {
	evaluator
	empty []board.Color
	// pending is the position to evaluate, or nil if the evaluator is up to date.
	pending []board.Color
}

func newLazyMap(size board.Size, e evaluator) *lazyMap {
	empty := make([]board.Color, size.Points())
	return &lazyMap{evaluator: e, empty: empty, pending: empty}
}

func (m *lazyMap) Reset() { m.pending = m.empty }

func (m *lazyMap) Update(stones []board.Color, _ []board.Change) { m.pending = stones[:len(m.empty)] }

func (m *lazyMap) Signs() []board.Color {
	m.refresh()
	return m.evaluator.Signs()
}

func (m *lazyMap) Values(dst []float32) {
	m.refresh()
	m.evaluator.Values(dst)
}

func (m *lazyMap) refresh() {
	if m.pending != nil {
		m.evaluate(m.pending)
		m.pending = nil
	}
}
