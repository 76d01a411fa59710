//go:build !purego

package vec

// supported has NEON alone, which Go requires of every arm64 CPU.
func supported() []kernels {
	return []kernels{{
		"neon", subNEON, addRowsNEON, addWideRowsNEON, signsNEON, wideSignsNEON,
		packNEON, sweepNEON, boundsNEON, scaleNEON, shrinkNEON, flowNEON, mixPlain,
	}}
}
