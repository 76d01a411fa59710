package vec

import (
	"math"
	"math/rand/v2"
	"reflect"
)

// agreesWithPlain runs every kernel beside its plain twin on n seeded points.
func (k kernels) agreesWithPlain(seed uint64, n int) bool {
	return reflect.DeepEqual(k.exercise(seed, n), plain.exercise(seed, n))
}

// exercise returns all that the kernels wrote, with a guard on each side of every slice.
// The guard's length varies the alignment.
func (k kernels) exercise(seed uint64, n int) []any {
	random := rand.New(rand.NewPCG(seed, 0))
	guard := 1 + random.IntN(Block)
	from, to := guard, guard+n
	awkward := []int32{0, 1, -1, 255, 256, -256, 1 << 16, math.MaxInt32, math.MinInt32}
	values := func() []int32 {
		return fill(to+guard, func() int32 {
			if random.IntN(2) == 0 {
				return awkward[random.IntN(len(awkward))]
			}
			return int32(random.Uint32())
		})
	}
	colors := func() []int8 { return fill(to+guard, func() int8 { return int8(random.IntN(3) - 1) }) }

	wide := func() []int64 {
		high, low := values(), values()
		return fill(to+guard, func() int64 {
			i := random.IntN(len(high))
			return int64(high[i])<<(32*random.IntN(2)) ^ int64(uint32(low[i]))*random.Int64N(2)
		})
	}
	sum, difference, wideSum, signs, wideSigns := values(), values(), wide(), colors(), colors()
	k.sub(difference[from:to], values()[from:to])
	rows := fill(random.IntN(8), func() Step { return Step{random.Int32N(int32(guard)), values()[0]} })
	k.addRows(sum[from:to], values(), rows)
	k.addWideRows(wideSum[from:to], wide(), rows)
	k.wideSigns(wideSigns[from:to], wide()[from:to])
	k.signs(signs[from:to], values()[from:to])
	packed := make([]Sides, n/Block+1)
	k.pack(colors()[from:to], packed[:n/Block])
	least, most := k.bounds(fill(to, func() int32 { return int32(random.Uint32()) })[from:])

	// Small weights give exact ties, and large ones come near to overflow.
	const stepCount = 15
	weights := fill(3*Block, func() int32 { return []int32{0, 1, 1, -1, 1 << 16, 1 << 26, -1 << 26}[random.IntN(7)] })
	steps := fill(stepCount, func() Step { return Step{random.Int32N(2*Block + 1), random.Int32N(5) - 2} })
	counts, outcomes := fill(stepCount+1, random.Uint64), fill(stepCount+1, func() Sides { return Sides{1, 2} })
	owned, black := random.Uint64(), random.Uint64()
	for _, owned := range []uint64{owned, 0} {
		empty := fill(stepCount, func() uint64 { return random.Uint64() * random.Uint64N(3) })
		k.sweep(steps[:min(n, stepCount)], weights, empty, owned&black, owned&^black, counts, outcomes)
	}

	floats := func(n int) []float32 { return fill(n, func() float32 { return float32(random.Int32()-1<<30) / 1e9 }) }
	scaled, flowed, stride := floats(to+guard), floats(to+guard), 1+random.IntN(26)
	k.scale(scaled[from:to], values()[from:to], fill(to, random.Float64)[from:])
	k.flow(flowed[from:to], floats(n+2*stride), floats(len(Stencil{}))[from:], stride)
	shrunk := values()
	k.shrink(shrunk[from:to], floats(to)[from:], 100, random.Int32N(50))
	mixed := fill(to+guard, random.Float64)
	k.mix(mixed[from:min(to, from+MixtureCells)], fill(len(Mixture{}), random.Float64), fill(MixtureRows, random.NormFloat64))
	return []any{
		sum, difference, wideSum, signs, wideSigns, packed, least, most, counts, outcomes, scaled, flowed, shrunk, mixed,
	}
}

func fill[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}
