package influence_test

import (
	"fmt"
	"log"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
)

func init() {
	influence.Register(influence.Family{Name: "rook", Keys: []string{"radius"}, New: newRook})
}

// newRook counts the stones within the radius on a point's own row and column.
func newRook(s influence.Spec) (influence.Model, error) {
	return influence.Func(func(size board.Size, stones []board.Color, values []float32) {
		for p := range values {
			x, y := size.XY(board.Point(p))
			for d := 1; d <= int(s.Value("radius")); d++ {
				for _, at := range [][2]int{{x - d, y}, {x + d, y}, {x, y - d}, {x, y + d}} {
					if size.Contains(at[0], at[1]) {
						values[p] += float32(stones[size.Point(at[0], at[1])])
					}
				}
			}
		}
	}), nil
}

// Once a family is registered, a Spec or a config can name it.
func ExampleRegister() {
	model, err := influence.New(influence.Spec{Family: "rook"}.With("radius", 2))
	if err != nil {
		log.Fatal(err)
	}
	m := model.NewMap(board.Size{Width: 5, Height: 1})
	m.Update([]board.Color{board.Black, 0, 0, 0, board.White},
		[]board.Change{{Point: 0, After: board.Black}, {Point: 4, After: board.White}})
	fmt.Println(m.Signs())
	// Output: [0 1 0 -1 0]
}

func Example() {
	size := board.Size{Width: 9, Height: 9}
	position, err := board.New(size)
	if err != nil {
		log.Fatal(err)
	}
	model, err := influence.New(influence.Spec{}.With("exponent", 2))
	if err != nil {
		log.Fatal(err)
	}
	m := model.NewMap(size)
	changes, err := position.Play(board.Black, size.Point(2, 0), nil)
	if err != nil {
		log.Fatal(err)
	}
	m.Update(position.Stones(), changes)
	values := make([]float32, size.Points())
	m.Values(values)
	fmt.Printf("%.2f\n", values[:size.Width])
	// Output: [0.25 1.00 0.00 1.00 0.25 0.11 0.06 0.04 0.03]
}
