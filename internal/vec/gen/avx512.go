package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 needs the F and BW extensions.
var avx512 = unit{
	suffix: "AVX512", bytes: 64, register: build.ZMM, move: func(from, to operand.Op) { build.VMOVDQU32(from, to) },
	storeSigns: storeSignsAVX512, byteSides: byteSidesAVX512, halver: halverAVX512,
}

func storeSignsAVX512(u unit) store {
	narrow, one, minusOne := u.narrower(), u.constant(0x01010101), u.constant(0xffffffff)
	return func(values []reg.VecVirtual, to operand.Mem) {
		bytes := narrow(values)[0]
		build.VPMINSB(one, bytes, bytes)
		build.VPMAXSB(minusOne, bytes, bytes)
		u.move(bytes, to)
	}
}

func byteSidesAVX512(bytes []reg.VecVirtual, zero reg.Register) sides {
	s, positive, negative := sides{build.GP64(), build.GP64()}, build.K(), build.K()
	build.VPCMPGTB(zero, bytes[0], positive)
	build.VPMOVB2M(bytes[0], negative)
	build.KMOVQ(positive, s[0])
	build.KMOVQ(negative, s[1])
	return s
}

func halverAVX512(unit) func(low, high reg.VecVirtual) reg.VecVirtual {
	return func(low, high reg.VecVirtual) reg.VecVirtual {
		build.VPMOVSQD(low, low.AsY())
		build.VPMOVSQD(high, high.AsY())
		build.VINSERTI64X4(operand.U8(1), high.AsY(), low, low)
		return low
	}
}
