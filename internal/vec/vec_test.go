package vec

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func accumulate[T int32 | int64](sign T) func(dst, src []T) {
	return func(dst, src []T) {
		for i := range dst {
			dst[i] += sign * src[i]
		}
	}
}

func addEachRow[T int32 | int64](dst, weights []T, steps []Step) {
	for _, step := range steps {
		accumulate(T(step[1]))(dst, weights[step[0]:])
	}
}

func eachSign[T int32 | int64](dst []int8, src []T) {
	for i := range dst {
		dst[i] = int8(cmp.Compare(src[i], 0))
	}
}

// specification is each kernel as the simplest loop.
var specification = kernels{
	name: "specification",
	sub:  accumulate[int32](-1), addRows: addEachRow[int32], addWideRows: addEachRow[int64],
	signs: eachSign[int32], wideSigns: eachSign[int64], scale: scalePlain, shrink: shrinkPlain,
	flow: func(next, from, terms []float32, stride int) {
		for c := range next {
			share := func(term, offset int) float32 { return float32(terms[term*StencilCells+c] * from[stride+c+offset]) }
			inflow := (share(Left, -1) + share(Right, 1)) + (share(Up, -stride) + share(Down, stride))
			next[c] = terms[Feed*StencilCells+c] + float32(terms[Gain*StencilCells+c]*inflow)
		}
	},
	mix: func(dst, rows, factors []float64) {
		for i, factor := range factors {
			for c := range dst {
				dst[c] += float64(factor * rows[i*MixtureCells+c])
			}
		}
	},
	pack: func(signs []int8, sides []Sides) {
		for i := range sides {
			sides[i] = sidesOf(signs[i*Block:][:Block])
		}
	},
	sweep: func(steps []Step, weights []int32, empty []uint64, blackOwned, whiteOwned uint64, counts []uint64, outcomes []Sides) {
		ledger := Ledger{Empty: empty, Owners: Sides{blackOwned, whiteOwned}, Counts: counts, Outcomes: outcomes}
		sums := make([]int32, Block)
		for s, step := range steps {
			accumulate(step[1])(sums, weights[step[0]:])
			ledger.Record(s, sidesOf(sums))
		}
	},
	bounds: func(values []int32) (least, most int32) {
		return slices.Min(slices.Concat(values, []int32{math.MaxInt32})), slices.Max(slices.Concat(values, []int32{math.MinInt32}))
	},
}

func sidesOf[T int8 | int32](values []T) (sides Sides) {
	for i, value := range values {
		if value > 0 {
			sides[Black] |= 1 << i
		} else if value < 0 {
			sides[White] |= 1 << i
		}
	}
	return sides
}

func TestEveryPathGivesTheSameBits(t *testing.T) {
	for _, path := range append(supported(), specification) {
		t.Run(path.name, func(t *testing.T) {
			for seed := range uint64(330) {
				if n := int(seed%11) * Block; !path.agreesWithPlain(seed, n) {
					t.Fatalf("differs from plain Go with seed %d on %d points", seed, n)
				}
			}
		})
	}
}

func TestScaleTakesAnyLength(t *testing.T) {
	for _, n := range []int{0, 1, 63, 64, 65, 361} {
		got, want := make([]float32, n+1), make([]float32, n+1)
		src, units := fill(n, rand.New(rand.NewPCG(1, 0)).Int32), fill(n, rand.New(rand.NewPCG(2, 0)).Float64)
		Scale(got, src, units)
		scalePlain(want[:n], src, units)
		if !slices.Equal(got, want) {
			t.Errorf("differs from plain Go on %d values", n)
		}
	}
}

func TestChoose(t *testing.T) {
	narrow, wide, faulty := plain, plain, plain
	narrow.name, wide.name, faulty.name, faulty.sub = "narrow", "wide", "faulty", addPlain[int32]
	for wanted, want := range map[string]string{"": "wide", "narrow": "narrow", "plain": "plain", "faulty": "wide"} {
		if got := choose([]kernels{narrow, wide, faulty}, wanted).name; got != want {
			t.Errorf("wanting %q chose %q, want %q", wanted, got, want)
		}
	}
}

// BenchmarkKernels calls each kernel for a board of 19x19. The sweep and the rows take ten stones.
func BenchmarkKernels(b *testing.B) {
	const n, stones = 6 * Block, 10
	weights, wide, steps := make([]int32, 19*37*19), make([]int64, 19*37*19), make([]Step, stones)
	empty, counts, sides := make([]uint64, stones), make([]uint64, stones), make([]Sides, stones)
	for i := range steps {
		steps[i], empty[i] = Step{int32(i * 7919 % (len(weights) - n)), int32(i%2*2 - 1)}, math.MaxUint64
	}
	sums, wideSums, signs, floats, units := make([]int32, n), make([]int64, n), make([]int8, n), make([]float32, n), make([]float64, n)
	from, terms := make([]float32, n+40), new(Stencil)
	for _, k := range append(supported(), plain) {
		for name, call := range map[string]func(){
			"sub":         func() { k.sub(sums, weights[:n]) },
			"addRows":     func() { k.addRows(sums, weights, steps) },
			"addWideRows": func() { k.addWideRows(wideSums, wide, steps) },
			"signs":       func() { k.signs(signs, sums) },
			"wideSigns":   func() { k.wideSigns(signs, wideSums) },
			"pack":        func() { k.pack(signs, sides[:n/Block]) },
			"bounds":      func() { k.bounds(sums) },
			"scale":       func() { k.scale(floats, sums, units) },
			"shrink":      func() { k.shrink(sums, floats, 2, 1) },
			"flow":        func() { k.flow(floats, from, terms[:], 20) },
			"sweep": func() {
				for block := range n / Block {
					k.sweep(steps, weights[block*Block:], empty, 1, 2, counts, sides)
				}
			},
		} {
			b.Run(name+"/"+k.name, func(b *testing.B) {
				for b.Loop() {
					call()
				}
			})
		}
	}
}
