// Package learned has the models whose numbers were fitted to professional games. They never see how a game ends.
//
// chance.go turns exponential influence into the chance of owning a point, by a curve for each line.
//
// The other files are the family "best" and the strength "fitted". They guess, from one position alone,
// how safe each chain is, and spread influence accordingly:
//
//  1. chains.go finds chains and their liberties.
//  2. safety.go scores each chain by its liberties, eye space and surroundings, twice over,
//     so that a chain gains from the weakness of its enemies.
//  3. spread.go lets influence flow from the stones, by their safety and shape.
//
// estimator.go keeps from one position to the next what a move leaves as it was.
// arithmetic.go says how the result stays exactly symmetric, and the same on every CPU.
package learned

import (
	_ "embed"
	"encoding/json"
)

// ByLine has a value for each of the first four lines, and one for all higher ones.
type ByLine [5]float32

// ByLiberties has a value for one, two and three liberties, and one for more.
type ByLiberties [4]float32

// Params are the fitted numbers. Most are the weight of one feature in a sum.
type Params struct {
	// In a step of flow a point takes these shares of its neighbours' values, by its own line:
	// from the neighbour nearer the centre, and, on lines 2 to 4, from the one nearer the edge.
	FromCentre ByLine
	FromEdge   [3]float32

	// A chain's first safety, before its surroundings are known.
	FirstSafety ByLiberties
	// Support is the sum of other stones' safety times SupportBase^distance. SupportScale makes up for the edge.
	SupportBase  float32
	SupportScale ByLine
	// A point is part of a group's space where flow exceeds SpaceLimit, and eye space above EyeLimit.
	SpaceLimit, EyeLimit float32
	Safety               SafetyWeights

	// Source is what a stone feeds into the last flow, and Halo what it adds directly by distance.
	Source, Halo StoneWeights
	// A stone feeds its neighbours directly, and damps the flow through them and its diagonals.
	Contact, ContactDamping, DiagonalDamping float32
	// Leak is how much of the flow passes through a stone whose source is zero.
	Leak float32
	// The halo falls as HaloBase^distance, plus shares of a short and of a long decay.
	HaloBase, HaloNear, HaloFar float32
	// Influence is Flow times the flow, FlowSquared times its signed square,
	// Diagonal times the colours of diagonal stones, and HaloScale times the halo.
	Flow, FlowSquared, Diagonal float32
	HaloScale                   ByLine
	// Scale and ScalePerStone set the size of the influence, never its sign.
	Scale         ByLine
	ScalePerStone float32

	// A chain's chance to live is a logistic-like curve of Chance[0] + Chance[1] times its safety.
	Chance [2]float32
}

// SafetyWeights weigh the features of a chain.
type SafetyWeights struct {
	Liberties ByLiberties
	Line      ByLine
	// MeanFlow is the flow at the liberties, and OwnFlow the sum of its favourable part.
	MeanFlow, OwnFlow float32
	Support           float32
	// WeakestEnemy is the least safety among touching chains.
	WeakestEnemy float32
	// Smallness is one over the number of stones.
	Smallness   float32
	Space, Eyes float32
	// ClosedEyes is for a group with one, and with more. Nooks lack one stone of being closed.
	ClosedEyes [2]float32
	Nooks      float32
}

// StoneWeights weigh the features of a stone.
type StoneWeights struct {
	Line                  ByLine
	Safety, SafetySquared float32
	Smallness, Support    float32
	// Empty counts empty neighbours. Friends and Diagonals count own stones less enemy ones.
	Empty, Friends, Diagonals float32
}

//go:embed best.json
var fitted []byte

// FittedParams returns the parameters that tools/fitbest found.
func FittedParams() (p Params) {
	if err := json.Unmarshal(fitted, &p); err != nil {
		panic("learned: best.json: " + err.Error())
	}
	return p
}
