package vec

// A Mixture has so many rows, of so many cells.
const (
	MixtureRows  = 4
	MixtureCells = 1008 // With a power of two, the rows would fall in the same sets of the CPU's cache.
)

// Mixture is rows of numbers that are added to many sums, to each with factors of its own.
type Mixture [MixtureRows * MixtureCells]float64

// Row is one of the rows.
func (m *Mixture) Row(i int) *[MixtureCells]float64 {
	return (*[MixtureCells]float64)(m[i*MixtureCells:])
}

// AddTo adds each row times its factor in turn. Each operation is rounded by itself.
func (m *Mixture) AddTo(sums *[MixtureCells]float64, factors *[MixtureRows]float64) {
	active.mix(sums[:], m[:], factors[:])
}

func mixPlain(dst, rows, factors []float64) {
	a, b, c, d := rows[:len(dst)], rows[MixtureCells:][:len(dst)], rows[2*MixtureCells:][:len(dst)], rows[3*MixtureCells:][:len(dst)]
	by := [MixtureRows]float64(factors)
	for i, sum := range dst {
		dst[i] = sum + float64(by[0]*a[i]) + float64(by[1]*b[i]) + float64(by[2]*c[i]) + float64(by[3]*d[i])
	}
}
