package main

import "fmt"

// bits has, in each byte, the bit of its place among eight.
const bits v = 27

// narrow turns the values of some registers into int8 with saturation, which keeps signs.
// It works in the registers from to on.
func (f *file) narrow(to, from v, count, valueBytes int) {
	for ; valueBytes > 1; from, count, valueBytes = to, count/2, valueBytes/2 {
		for r := range v(count / 2) {
			f.encode(sqxtn[valueBytes], to+r, from+2*r)
			f.encode(sqxtn[valueBytes].upper(), to+r, from+2*r+1)
		}
	}
}

func (f *file) loadBits() {
	f.line("MOVD $0x8040201008040201, R9")
	f.line("VDUP R9, V%d.D2", bits)
}

// sidesOf turns four registers of int8 into a vec.Sides in the first. It overwrites the four after them too.
func (f *file) sidesOf(first v) {
	for r := first; r < first+4; r++ {
		f.encode(cmlt, r+4, r)
		f.encode(cmgt, r, r)
		f.op("VAND", "B16", r, r, bits)
		f.op("VAND", "B16", r+4, r+4, bits)
	}
	for count := v(4); count > 0; count /= 2 {
		for r := range count {
			f.op("VADDP", "B16", first+r, first+2*r, first+2*r+1)
		}
	}
}

func (f *file) signs(name string, valueBytes int) {
	const one, minusOne v = 30, 31
	f.begin(name, "", "signs []int8", fmt.Sprint("src []int", 8*valueBytes))
	f.line("VMOVI $1, V%d.B16", one)
	f.line("VMOVI $255, V%d.B16", minusOne)
	f.whole(16*sumRegisters/valueBytes, func() {
		f.load("R1", 0, sumRegisters)
		f.narrow(0, 0, sumRegisters, valueBytes)
		for r := range v(sumRegisters / valueBytes) {
			f.encode(smin8, r, r, one)
			f.encode(smax8, r, r, minusOne)
			f.line("VST1.P [V%d.B16], 16(R0)", r)
		}
	})
}

func (f *file) pack() {
	f.begin("pack", "", "signs []int8", "sides [][2]uint64")
	f.loadBits()
	f.whole(block, func() {
		f.load("R0", 0, 4)
		f.sidesOf(0)
		f.line("VST1.P [V0.B16], 16(R1)")
	})
}
