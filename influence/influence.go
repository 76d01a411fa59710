// Package influence computes influence maps: for each point of a Go position,
// a number that is positive where Black is stronger and negative where White is.
//
// A [Spec] describes a model and [New] builds it. [Compute] gives one map, and a [Map] follows a game.
// The built-in families add up integers, so a position has one map however it
// was reached, a symmetric tie is exactly zero, and every CPU gives the same bits.
// [Register] adds a family of your own.
package influence

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/board"
)

// Model is an influence function. It is safe for concurrent use.
// One that holds a process or a file may also be an [io.Closer], which is closed when its job ends.
type Model interface {
	// NewMap returns the map of an empty board. The size must be valid.
	NewMap(size board.Size) Map
}

// Map is a model's view of one position, indexed by [board.Point].
// It is not safe for concurrent use.
type Map interface {
	// Reset returns to the empty board.
	Reset()
	// Update moves to the position stones, which the changes led to, in order.
	// They may span many moves. The Map may read stones, which the caller must
	// leave unchanged, in any call of Signs or Values up to the next Update or Reset.
	Update(stones []board.Color, changes []board.Change)
	// Signs is the exact sign of the influence at every point.
	// The Map owns the slice, which is valid until the next call of any method.
	Signs() []board.Color
	// Values writes the influence at every point to dst, with the same signs as Signs.
	Values(dst []float32)
}

// Situation is what a model may know of a position besides its stones. It holds nothing of later play.
type Situation struct {
	// ToMove is the colour whose turn it is.
	ToMove board.Color
	// Move is the number of moves played. LastMove is board.Pass for a pass, and before the first.
	Move     int
	LastMove board.Point
	// Komi is in points, and means something only if HasKomi.
	Komi    float64
	HasKomi bool
}

// SituatedMap is a Map that needs more than stones, or that can fail.
type SituatedMap interface {
	Map
	// Evaluate is called after Update, and before Signs or Values are read. An error ends the job.
	Evaluate(ctx context.Context, situation Situation) error
}

// Positions is a batch of them. Stones has their boards one after another.
type Positions struct {
	Size       board.Size
	Stones     []board.Color
	Situations []Situation
}

// Batched is a model that is slow to ask, however many positions it is given, such as one in another process.
type Batched interface {
	Model
	// Maps gives the values of each position in turn, in a new slice.
	Maps(context.Context, Positions) ([]float32, error)
}

// Compute returns the map of one position, with Black to move and no komi. To follow a game, a [Map] is
// faster. It returns nil where [ComputeIn] fails.
func Compute(model Model, size board.Size, stones []board.Color) []float32 {
	values, _ := ComputeIn(context.Background(), model, size, stones, Situation{ToMove: board.Black, LastMove: board.Pass})
	return values
}

// ComputeIn is Compute for any situation. It fails if the stones are not those of a valid board, or the model does.
func ComputeIn(ctx context.Context, model Model, size board.Size, stones []board.Color,
	s Situation,
) ([]float32, error) {
	if err := size.Validate(); err != nil {
		return nil, err
	}
	if len(stones) != size.Points() {
		return nil, fmt.Errorf("a %v board has %d points, not %d", size, size.Points(), len(stones))
	}
	var changes []board.Change
	for p, color := range stones {
		if color < board.White || color > board.Black {
			return nil, fmt.Errorf("point %d holds %d, and a stone is 1 or -1", p, color)
		}
		if color != board.Empty {
			changes = append(changes, board.Change{Point: board.Point(p), After: color})
		}
	}
	m := model.NewMap(size)
	m.Update(stones, changes)
	if situated, ok := m.(SituatedMap); ok {
		if err := situated.Evaluate(ctx, s); err != nil {
			return nil, err
		}
	}
	values := make([]float32, len(stones))
	m.Values(values)
	return values, nil
}

// New builds the model that s describes. It fails where [Spec.Resolve] does.
func New(s Spec) (Model, error) {
	s, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	return s.family().New(s)
}

// modelFunc is a model that needs nothing but a constructor of maps.
type modelFunc func(size board.Size) Map

func (f modelFunc) NewMap(size board.Size) Map { return f(size) }
