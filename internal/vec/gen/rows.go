package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// operation takes a source in memory, a register, and the register for the result.
type operation func(ops ...operand.Op)

// width is what differs between sums of int32 and of int64.
type width struct {
	bytes    uint8
	add, sub operation
	// multiplyAdd sets up its constants, and then takes each factor in all int32 lanes of a register.
	multiplyAdd func(unit) func(factors reg.Register) operation
}

var (
	narrow = width{4, build.VPADDD, build.VPSUBD, multiplyAddNarrow}
	wide   = width{8, build.VPADDQ, build.VPSUBQ, multiplyAddWide}
)

func multiplyAddNarrow(u unit) func(reg.Register) operation {
	return func(factors reg.Register) operation {
		return func(ops ...operand.Op) {
			product := u.register()
			build.VPMULLD(ops[0], factors, product)
			build.VPADDD(product, ops[1], ops[2])
		}
	}
}

// multiplyAddWide multiplies the halves of a weight apart. The low one is signed, so it lends its top bit to the high one.
func multiplyAddWide(u unit) func(reg.Register) operation {
	carry := u.constant(1 << 31)
	build.VPSRLQ(operand.U8(32), carry, carry)
	return func(factors reg.Register) operation {
		highFactors := u.register()
		build.VPSLLQ(operand.U8(32), factors, highFactors)
		return func(ops ...operand.Op) {
			low, high := u.load(ops[0].(operand.Mem)), u.register()
			build.VPADDQ(carry, low, high)
			build.VPMULDQ(factors, low, low)
			build.VPMULLD(highFactors, high, high)
			build.VPADDQ(low, high, high)
			build.VPADDQ(high, ops[1], ops[2])
		}
	}
}

// stepper sets up its constants, and returns a way to add the row of a vec.Step to some sums.
// That branches on the factor, which the CPU predicts well, to save a multiplication.
func (u unit) stepper(w width) func(step operand.Mem, weights reg.Register, sums []reg.VecVirtual) {
	multiplyAdd := w.multiplyAdd(u)
	return func(step operand.Mem, weights reg.Register, sums []reg.VecVirtual) {
		offset, factor := build.GP64(), step.Offset(4)
		build.MOVLQSX(step, offset)
		build.LEAQ(operand.Mem{Base: weights, Index: offset, Scale: w.bytes}, offset)
		applyToAll := func(apply operation) {
			for i, sum := range sums {
				apply(operand.Mem{Base: offset, Disp: i * u.bytes}, sum, sum)
			}
		}
		for _, shortcut := range []struct {
			factor    operand.I8
			apply     operation
			otherwise string
		}{{1, w.add, "notOne"}, {-1, w.sub, "scaled"}} {
			build.CMPL(factor, shortcut.factor)
			build.JNE(operand.LabelRef(shortcut.otherwise))
			applyToAll(shortcut.apply)
			build.JMP(operand.LabelRef("stepped"))
			build.Label(shortcut.otherwise)
		}
		factors := u.register()
		build.VPBROADCASTD(factor, factors)
		applyToAll(multiplyAdd(factors))
		build.Label("stepped")
	}
}

// addRows takes all steps for a few registers of sums, and then goes on to the next few.
func (u unit) addRows(name string, w width) {
	const mostRegisters = 8
	l := u.begin(name, fmt.Sprintf("func(dst, weights []int%d, steps [][2]int32)", 8*w.bytes), "dst", "weights", "steps")
	end, takeStep := build.Load(build.Param("steps").Len(), build.GP64()), u.stepper(w)
	build.LEAQ(operand.Mem{Base: l.bases["steps"], Index: end, Scale: stepBytes}, end)
	sums := make([]reg.VecVirtual, min(block*int(w.bytes)/u.bytes, mostRegisters))
	l.run(uint8(len(sums)*u.bytes/int(w.bytes)), func() {
		for i := range sums {
			sums[i] = u.load(l.at("dst", w.bytes).Offset(i * u.bytes))
		}
		step, weights := build.GP64(), build.GP64()
		build.MOVQ(l.bases["steps"], step)
		build.LEAQ(l.at("weights", w.bytes), weights)
		build.JMP(operand.LabelRef("testStep"))
		build.Label("step")
		takeStep(operand.Mem{Base: step}, weights, sums)
		build.ADDQ(operand.U8(stepBytes), step)
		build.Label("testStep")
		build.CMPQ(step, end)
		build.JB(operand.LabelRef("step"))
		for i, sum := range sums {
			u.move(sum, l.at("dst", w.bytes).Offset(i*u.bytes))
		}
	})
	finish()
}
