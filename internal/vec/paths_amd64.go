//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// supported lists the vector paths that this CPU can run, narrowest first.
func supported() []kernels {
	var paths []kernels
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		paths = append(paths, kernels{
			"avx2", subAVX2, addRowsAVX2, addWideRowsAVX2, signsAVX2, wideSignsAVX2,
			packAVX2, sweepAVX2, boundsAVX2, scaleAVX2, shrinkAVX2, flowAVX2, mixAVX2,
		})
		if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
			paths = append(paths, kernels{
				"avx512", subAVX512, addRowsAVX512, addWideRowsAVX512, signsAVX512, wideSignsAVX512,
				packAVX512, sweepAVX512, boundsAVX512, scaleAVX512, shrinkAVX512, flowAVX512, mixAVX512,
			})
		}
	}
	return paths
}
