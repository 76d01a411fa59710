package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sides is a vec.Sides in two registers.
type sides [2]reg.GPVirtual

func (s sides) store(pointer reg.Register) {
	for i, bits := range s {
		build.MOVQ(bits, operand.Mem{Base: pointer, Disp: 8 * i})
	}
}

// count adds the number of bits of each side to 16 bits of total, from the given shift up.
func (s sides) count(total reg.Register, shift int) {
	for i, bits := range s {
		number := build.GP64()
		build.POPCNTQ(bits, number)
		if shift+16*i > 0 {
			build.SHLQ(operand.U8(shift+16*i), number)
		}
		build.ADDQ(number, total)
	}
}

func (u unit) sweep() {
	l := u.begin("sweep",
		"func(steps [][2]int32, weights []int32, empty []uint64, blackOwned, whiteOwned uint64, "+
			"counts []uint64, outcomes [][2]uint64)",
		"steps", "weights", "empty", "counts", "outcomes")
	owned := build.Load(build.Param("blackOwned"), build.GP64())
	build.ORQ(parameter("whiteOwned"), owned)
	toBytes, zero, takeStep := u.narrower(), u.constant(0), u.stepper(narrow)
	sums := make([]reg.VecVirtual, 4*block/u.bytes)
	for i := range sums {
		sums[i] = u.constant(0)
	}
	l.run(1, func() {
		takeStep(l.at("steps", stepBytes), l.bases["weights"], sums)
		build.CMPQ(l.at("empty", 8), operand.I8(0))
		build.JNE(operand.LabelRef("count"))
		build.TESTQ(owned, owned)
		build.JZ(operand.LabelRef("skipped"))
		for side := range 2 {
			build.MOVQ(operand.U32(0), operand.Mem{Base: l.bases["outcomes"], Disp: 8 * side})
		}
		build.ADDQ(operand.U8(sidesBytes), l.bases["outcomes"])
		build.JMP(operand.LabelRef("skipped"))
		build.Label("count")
		signs, total := u.byteSides(toBytes(sums), zero), build.GP64()
		build.MOVQ(l.at("counts", 8), total)
		for _, bits := range signs {
			build.ANDQ(l.at("empty", 8), bits)
		}
		signs.count(total, 0)
		build.TESTQ(owned, owned)
		build.JZ(operand.LabelRef("counted"))
		outcome := judge(signs, owned)
		outcome.store(l.bases["outcomes"])
		build.ADDQ(operand.U8(sidesBytes), l.bases["outcomes"])
		outcome.count(total, 32)
		build.Label("counted")
		build.MOVQ(total, l.at("counts", 8))
		build.Label("skipped")
	})
	finish()
}

func parameter(name string) operand.Mem {
	resolved, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// judge turns signs into hits and misses. It overwrites the signs.
func judge(signs sides, owned reg.Register) sides {
	black, white, called := signs[0], signs[1], build.GP64()
	build.MOVQ(black, called)
	build.ORQ(white, called)
	build.ANDQ(owned, called)
	build.ANDQ(parameter("blackOwned"), black)
	build.ANDQ(parameter("whiteOwned"), white)
	build.ORQ(white, black)
	build.XORQ(black, called)
	return sides{black, called}
}
