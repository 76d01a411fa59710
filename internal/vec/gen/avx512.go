package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 needs the F and BW extensions.
var avx512 = unit{
	suffix: "AVX512", bytes: 64, register: build.ZMM, move: func(from, to operand.Op) { build.VMOVDQU32(from, to) },
	storeSigns: storeSignsAVX512, sides: sidesAVX512, byteSides: byteSidesAVX512, halver: halverAVX512,
}

func storeSignsAVX512(u unit) store {
	one, minusOne := u.constant(1), u.constant(0xffffffff)
	return func(values []reg.VecVirtual, to operand.Mem) {
		for i, sixteen := range values {
			sign := build.ZMM()
			build.VPMINSD(one, sixteen, sign)
			build.VPMAXSD(minusOne, sign, sign)
			build.VPMOVDB(sign, sign.AsX())
			build.VMOVDQU(sign.AsX(), to.Offset(16*i))
		}
	}
}

func sidesAVX512(u unit) func([]reg.VecVirtual) sides {
	zero := u.constant(0)
	return func(values []reg.VecVirtual) sides {
		return compareAll(build.VPCMPGTD, values, zero, func(k []reg.Register) {
			build.KUNPCKWD(k[0], k[1], k[0])
			build.KUNPCKWD(k[2], k[3], k[2])
			build.KUNPCKDQ(k[0], k[2], k[0])
		})
	}
}

func byteSidesAVX512(bytes []reg.VecVirtual, zero reg.Register) sides {
	return compareAll(build.VPCMPGTB, bytes, zero, func([]reg.Register) {})
}

// compareAll gives a mask for each register to join, which must leave all 64 bits in the first.
func compareAll(greater operation, values []reg.VecVirtual, zero reg.Register, join func(masks []reg.Register)) (s sides) {
	for side := range s {
		var masks []reg.Register
		for i, register := range values {
			if masks = append(masks, build.K()); side == 0 {
				greater(zero, register, masks[i])
			} else {
				greater(register, zero, masks[i])
			}
		}
		join(masks)
		s[side] = build.GP64()
		build.KMOVQ(masks[0], s[side])
	}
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
