package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var avx2 = unit{
	suffix: "AVX2", bytes: 32, register: build.YMM, move: build.VMOVDQU,
	storeSigns: storeSignsAVX2, byteSides: byteSidesAVX2, halver: halverAVX2,
}

func storeSignsAVX2(u unit) store {
	narrow, ones := u.narrower(), u.constant(0x01010101)
	return func(values []reg.VecVirtual, to operand.Mem) {
		for i, bytes := range narrow(values) {
			build.VPSIGNB(bytes, ones, bytes)
			build.VMOVDQU(bytes, to.Offset(32*i))
		}
	}
}

func byteSidesAVX2(bytes []reg.VecVirtual, zero reg.Register) sides {
	positive := []reg.VecVirtual{build.YMM(), build.YMM()}
	for i := range positive {
		build.VPCMPGTB(zero, bytes[i], positive[i])
	}
	return sides{topBits(positive), topBits(bytes)}
}

func topBits(bytes []reg.VecVirtual) reg.GPVirtual {
	low, high := build.GP64(), build.GP64()
	build.VPMOVMSKB(bytes[0], low.As32())
	build.VPMOVMSKB(bytes[1], high.As32())
	build.SHLQ(operand.U8(32), high)
	build.ORQ(high, low)
	return low
}

// halverAVX2 takes each value's upper half, with the last bit set if its lower half is not zero.
func halverAVX2(u unit) func(low, high reg.VecVirtual) reg.VecVirtual {
	one := u.constant(1)
	return func(low, high reg.VecVirtual) reg.VecVirtual {
		lower := build.YMM()
		build.VSHUFPS(operand.U8(0b10_00_10_00), high, low, lower)
		build.VSHUFPS(operand.U8(0b11_01_11_01), high, low, low)
		build.VPMINUD(one, lower, lower)
		build.VPOR(lower, low, low)
		build.VPERMQ(operand.U8(0b11_01_10_00), low, low)
		return low
	}
}
