package ownership

import (
	_ "embed" // for the weights
	"encoding/json"
	"sync"
)

// WeightUnit is 1 in a Network's weights and biases.
const WeightUnit = 1 << 12

// oddsUnit is 1 in the natural logarithm of a group's odds of being alive.
const oddsUnit = 100

// Network weighs Clues with one layer of rectified units. "ownershipcheck fit" writes network.json.
type Network struct {
	Units []Unit `json:"units"`
	Bias  int64  `json:"bias"`
}

// Unit adds Output * max(0, Bias + Weights·clues) to the logarithm of the odds.
type Unit struct {
	Weights [clueCount]int64 `json:"weights"`
	Bias    int64            `json:"bias"`
	Output  int64            `json:"output"`
}

// LogOdds is 100 times the natural logarithm of the odds that a group is alive.
func (n *Network) LogOdds(clues Clues) int {
	total := n.Bias * WeightUnit
	for _, unit := range n.Units {
		sum := unit.Bias
		for i, clue := range clues {
			sum += unit.Weights[i] * int64(clue)
		}
		total += unit.Output * max(sum, 0)
	}
	return int(total * oddsUnit / (WeightUnit * WeightUnit))
}

//go:embed network.json
var networkJSON []byte

var fitted = sync.OnceValue(func() *Network {
	var n Network
	if err := json.Unmarshal(networkJSON, &n); err != nil {
		panic("ownership: network.json is damaged: " + err.Error())
	}
	return &n
})
