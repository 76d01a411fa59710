package learned

import "math"

// Three rules keep floating point exact under symmetry, and the same on every CPU:
// a product that is added to anything goes through mul, neighbours are added in opposite
// pairs, and any longer sum, whose order would depend on the orientation, is in fixed point.

// mul rounds its product, which forbids the compiler to fuse it with an addition.
func mul(a, b float32) float32 { return float32(a * b) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// squash is odd, rises with slope 1 through zero, and stays between -1 and 1.
func squash(x float32) float32 { return x / (1 + abs(x)) }

// fixed is a number in units of 1/one.
type fixed = int32

const one = 1 << 10

func toFixed(x float32) fixed { return fixed(x * one) }

func toFloat(x fixed) float32 { return mul(float32(x), 1.0/one) }
