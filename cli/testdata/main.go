// This is a user's own program. The test builds it as a module of its own.
package main

import (
	"math"
	"os"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/cli"
	"github.com/seiryoku-go/seiryoku/influence"
)

func main() {
	influence.Register(influence.Family{
		Name:       "stretched",
		Parameters: []influence.Parameter{{Name: "stretch", Default: 1, Min: 0.25, Max: 4}},
		New:        func(s influence.Spec) (influence.Model, error) { return stretched(s.Value("stretch")), nil },
	})
	os.Exit(cli.Main())
}

// stretched is 1/distance^2, where a step along a row counts as stretch steps.
func stretched(stretch float64) influence.Func {
	return func(size board.Size, stones []board.Color, values []float32) {
		for from, stone := range stones {
			for to := 0; to < len(values) && stone != board.Empty; to++ {
				dx, dy := float64(from%size.Width-to%size.Width), float64(from/size.Width-to/size.Width)
				if to != from {
					values[to] += float32(float64(stone) / math.Pow(math.Hypot(stretch*dx, dy), 2))
				}
			}
		}
	}
}
