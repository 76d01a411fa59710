package main

import (
	"math/rand/v2"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

// No straight line separates the planted rule, so the rounded units have to do it.
func TestFitFindsAPlantedRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	examples := make([]example, 2000)
	for i := range examples {
		e := &examples[i]
		e.clues[0], e.clues[1], e.weight = random.IntN(41)-20, random.IntN(17), 1
		if e.clues[0] > 10 || e.clues[0] < -10 {
			e.alive = 1
		}
	}
	network := fit(examples, 500)
	for clue, alive := range map[int]bool{-18: true, -4: false, 5: false, 17: true} {
		if odds := network.LogOdds(ownership.Clues{clue, 8}); odds > 0 != alive || max(odds, -odds) < 200 {
			t.Errorf("clue %d has log odds %d", clue, odds)
		}
	}
}
