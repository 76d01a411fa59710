// Package vec holds the inner loops over a board, in AVX-512, AVX2, NEON and plain Go.
//
// All of them give the same bits. Slices may have any alignment. Those with a value for each
// point must have a length that is a multiple of Block, and a slice that is too short panics.
package vec

import (
	"os"

	"github.com/seiryoku-go/seiryoku/board"
)

//go:generate go run -C gen . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg vec
//go:generate go run -C gen ./neon

// Block is the number of points that a kernel takes at once.
const Block = 64

// Padded rounds n up to a multiple of Block.
func Padded(n int) int { return (n + Block - 1) &^ (Block - 1) }

// Sides has a bit for each point of a Block, lowest first: in [Black] if its value is
// positive, and in [White] if it is negative.
type Sides = [2]uint64

// The indices of Sides.
const (
	Black = iota
	White
)

// kernels is one implementation of every loop.
type kernels struct {
	name        string
	sub         func(dst, src []int32)
	addRows     func(dst, weights []int32, steps []Step)
	addWideRows func(dst, weights []int64, steps []Step)
	signs       func(signs []int8, src []int32)
	wideSigns   func(signs []int8, src []int64)
	pack        func(signs []int8, sides []Sides)
	sweep       func(steps []Step, weights []int32, empty []uint64, black, white uint64, counts []uint64, outcomes []Sides)
	bounds      func(values []int32) (least, most int32)
	scale       func(dst []float32, src []int32, units []float64)
	shrink      func(dst []int32, src []float32, factor float32, by int32)
	flow        func(next, from, terms []float32, stride int)
	mix         func(dst, rows, factors []float64)
}

var active = choose(supported(), os.Getenv("SEIRYOKU_VECTOR"))

// choose takes the wanted path if the CPU has it, and otherwise the widest.
// A path that disagrees with plain Go, as under a faulty emulator, is never used.
func choose(paths []kernels, wanted string) kernels {
	chosen := plain
	if wanted == plain.name {
		return chosen
	}
	for _, path := range paths {
		if path.agreesWithPlain(1, 2*Block) {
			chosen = path
			if path.name == wanted {
				break
			}
		}
	}
	return chosen
}

// Path names the kernels in use: "avx512", "avx2", "neon" or "plain".
// The environment variable SEIRYOKU_VECTOR selects a narrower one.
func Path() string { return active.name }

// Sub subtracts src from dst, wrapping on overflow.
func Sub(dst, src []int32) { active.sub(dst, src[:whole(len(dst))]) }

// Signs stores the sign of each value.
func Signs(dst []board.Color, src []int32) { active.signs(int8s(dst), src[:whole(len(dst))]) }

// WideSigns is Signs for int64.
func WideSigns(dst []board.Color, src []int64) { active.wideSigns(int8s(dst), src[:whole(len(dst))]) }

// Scale stores each value times its unit, multiplied as float64. It takes any number of units.
func Scale(dst []float32, src []int32, units []float64) {
	n := len(units)
	if n < Block {
		scalePlain(dst[:n], src, units)
		return
	}
	active.scale(dst[:n-n%Block], src[:n], units)
	active.scale(dst[n-Block:n], src[n-Block:n], units[n-Block:])
}

// Shrink stores each value times factor, cut to a whole number and then moved towards zero by up to by.
// The product must fit an int32.
func Shrink(dst []int32, src []float32, factor float32, by int32) {
	active.shrink(dst, src[:whole(len(dst))], factor, by)
}

// Pack turns each Block of signs into bits.
func Pack(dst []Sides, signs []board.Color) { active.pack(int8s(signs[:Block*len(dst)]), dst) }

// Bounds gives the least and the greatest value.
func Bounds(values []int32) (least, most int32) { return active.bounds(values[:whole(len(values))]) }

// whole keeps a kernel from running past the end of its slices.
func whole(n int) int {
	if n%Block != 0 {
		panic("vec: length is not a multiple of Block")
	}
	return n
}
