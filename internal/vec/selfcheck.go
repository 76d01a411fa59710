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

	sum, difference, scaled, signs := values(), values(), values(), colors()
	k.add(sum[from:to], values()[from:to])
	k.sub(difference[from:to], values()[from:to])
	k.addScaled(scaled[from:to], values()[from:to], int32(random.Uint32()))
	wide := func() []int64 { return fill(to+guard, func() int64 { return int64(random.Uint64()) }) }
	wideSum, wideDifference := wide(), wide()
	k.addWide(wideSum[from:to], wide()[from:to])
	k.subWide(wideDifference[from:to], wide()[from:to])
	k.signs(signs[from:to], values()[from:to])
	packed := make([]Sides, n/Block+1)
	k.pack(colors()[from:to], packed[:n/Block])
	least, most := k.bounds(fill(to, func() int32 { return int32(random.Uint32()) })[from:])

	// Small weights give exact ties, and large ones come near to overflow.
	const stepCount = 15
	weights := fill(3*Block, func() int32 { return []int32{0, 1, 1, -1, 1 << 16, 1 << 26, -1 << 26}[random.IntN(7)] })
	steps := fill(stepCount, func() Step { return Step{random.Int32N(2*Block + 1), random.Int32N(5) - 2} })
	counts, outcomes, owned, black := fill(stepCount+1, random.Uint64), make([]Sides, stepCount+1), random.Uint64(), random.Uint64()
	for _, owned := range []uint64{owned, 0} {
		k.sweep(steps[:min(n, stepCount)], weights, fill(stepCount, random.Uint64), owned&black, owned&^black, counts, outcomes)
	}
	return []any{sum, difference, scaled, wideSum, wideDifference, signs, packed, least, most, counts, outcomes}
}

func fill[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}
