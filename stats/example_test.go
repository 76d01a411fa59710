package stats_test

import (
	"fmt"

	"github.com/seiryoku-go/seiryoku/stats"
)

// Games differ far more than the two models do, and yet the paired gain is clear.
func ExampleBootstrap() {
	const games = 200
	const judged, first, second = 0, 1, 2
	bootstrap := stats.NewBootstrap(1, 3)
	for game := range games {
		hits := float64(50 + game%40)
		bootstrap.Add([16]byte{byte(game)}, []float64{judged: 100, first: hits, second: hits + float64(game%3)})
	}
	accuracy := stats.Ratio(bootstrap.Sum(first), bootstrap.Sum(judged), games)
	gain := stats.Ratio(bootstrap.Sum(second).Minus(bootstrap.Sum(first)), bootstrap.Sum(judged), games)
	fmt.Printf("accuracy %.2f, gain %.3f\n", accuracy, gain)
	// Output: accuracy {0.69 0.68 0.71}, gain {0.010 0.009 0.011}
}
