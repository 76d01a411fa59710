package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// termBytes is the distance between two terms of a vec.Stencil.
const termBytes = 4 * (1024 + 16)

func (u unit) scale() {
	l := u.begin("scale", "func(dst []float32, src []int32, units []float64)", "dst", "src", "units")
	l.run(uint8(u.bytes/8), func() {
		values := u.register()
		half, convert := values.AsX(), operation(func(ops ...operand.Op) { build.VCVTPD2PSY(ops...) })
		if u.bytes == 64 {
			half, convert = values.AsY(), build.VCVTPD2PS
		}
		build.VCVTDQ2PD(l.at("src", 4), values)
		build.VMULPD(l.at("units", 8), values, values)
		convert(values, half)
		build.VMOVUPS(half, l.at("dst", 4))
	})
	finish()
}

func (u unit) shrink() {
	l := u.begin("shrink", "func(dst []int32, src []float32, factor float32, by int32)", "dst", "src")
	factor, by := u.register(), build.Load(build.Param("by"), build.GP32())
	build.VBROADCASTSS(parameter("factor"), factor)
	most := u.broadcast(by)
	build.NEGL(by)
	least := u.broadcast(by)
	l.run(uint8(u.bytes/4), func() {
		values, near := u.register(), u.register()
		build.VMULPS(l.at("src", 4), factor, values)
		build.VCVTTPS2DQ(values, values)
		build.VPMINSD(most, values, near)
		build.VPMAXSD(least, near, near)
		build.VPSUBD(near, values, values)
		u.move(values, l.at("dst", 4))
	})
	finish()
}

func (u unit) flow() {
	l := u.begin("flow", "func(next, from, terms []float32, stride int)", "next", "from", "terms")
	stride := build.Load(build.Param("stride"), build.GP64())
	for _, rows := range [][2]string{{"from", "row"}, {"row", "below"}} {
		l.bases[rows[1]] = build.GP64()
		build.LEAQ(operand.Mem{Base: l.bases[rows[0]], Index: stride, Scale: 4}, l.bases[rows[1]])
	}
	l.run(uint8(u.bytes/4), func() {
		term := func(i int) operand.Mem { return l.at("terms", 4).Offset(i * termBytes) }
		var shares []reg.VecVirtual
		row := l.at("row", 4)
		for i, neighbour := range []operand.Mem{row.Offset(-4), row.Offset(4), l.at("from", 4), l.at("below", 4)} {
			shares = append(shares, u.load(neighbour))
			build.VMULPS(term(i), shares[i], shares[i])
		}
		sum := shares[0]
		build.VADDPS(shares[1], sum, sum)
		build.VADDPS(shares[3], shares[2], shares[2])
		build.VADDPS(shares[2], sum, sum)
		build.VMULPS(term(4), sum, sum)
		build.VADDPS(term(5), sum, sum)
		u.move(sum, l.at("next", 4))
	})
	finish()
}

// mixBytes is the distance between two rows of a vec.Mixture.
const mixBytes = 8 * 1008

func (u unit) mix() {
	l := u.begin("mix", "func(dst, rows, factors []float64)", "dst", "rows", "factors")
	var factors [4]reg.VecVirtual
	for i := range factors {
		factors[i] = u.register()
		build.VBROADCASTSD(operand.Mem{Base: l.bases["factors"], Disp: 8 * i}, factors[i])
	}
	l.run(uint8(u.bytes/8), func() {
		sum, term := u.load(l.at("dst", 8)), u.register()
		for i, factor := range factors {
			build.VMULPD(l.at("rows", 8).Offset(i*mixBytes), factor, term)
			build.VADDPD(term, sum, sum)
		}
		u.move(sum, l.at("dst", 8))
	})
	finish()
}
