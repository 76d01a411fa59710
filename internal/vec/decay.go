package vec

import "math"

// Decay is a stone's weight at a squared distance of 1 or more.
type Decay func(squared int) float64

// Power is 1/distance^exponent.
func Power(exponent float64) Decay {
	return func(squared int) float64 { return exp2(float64(-exponent / 2 * log2(float64(squared)))) }
}

// Exponential is base^distance, for a positive base.
func Exponential(base float64) Decay {
	rate := log2(base)
	return func(squared int) float64 { return exp2(float64(rate * math.Sqrt(float64(squared)))) }
}

// The last bits of math.Pow, Exp and Log differ between CPUs. These series use only
// operations that IEEE 754 rounds exactly, and convert each product to float64,
// which forbids the compiler to fuse it with an addition. Both are exact at powers of two.

// log2 needs a positive, finite x.
func log2(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	z := (fraction - 0.5) / (fraction + 0.5) // ln(2 fraction) = 2 atanh(z), and z < 1/3.
	square, sum := float64(z*z), 0.0
	for n := 37.0; n > 0; n -= 2 {
		sum = float64(sum*square) + 1/n
	}
	return float64(exponent-1) + float64(float64(z*sum)*(2/math.Ln2))
}

func exp2(x float64) float64 {
	whole := math.Floor(x)
	z, sum := float64((x-whole)*math.Ln2), 1.0
	for n := 20.0; n > 0; n-- {
		sum = 1 + float64(sum*z)/n
	}
	return math.Ldexp(sum, int(whole))
}
