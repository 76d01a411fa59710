package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unit is what differs between the vector units.
type unit struct {
	suffix   string
	bytes    int
	register func() reg.VecVirtual
	move     func(from, to operand.Op)
	// storeSigns sets up its constants, and returns a way to store the signs of a block of int32.
	storeSigns func(unit) store
	// halver returns a way to make one register of int32 from two of int64, with the same signs.
	halver func(unit) func(low, high reg.VecVirtual) reg.VecVirtual
	// byteSides gets the signs of a block of int8.
	byteSides func(bytes []reg.VecVirtual, zero reg.Register) sides
}

// store leaves its registers as they are.
type store func(values []reg.VecVirtual, to operand.Mem)

func (u unit) load(from operand.Mem) reg.VecVirtual {
	values := u.register()
	u.move(from, values)
	return values
}

func (u unit) loadBlock(from operand.Mem, valueBytes int) (values []reg.VecVirtual) {
	for offset := 0; offset < valueBytes*block; offset += u.bytes {
		values = append(values, u.load(from.Offset(offset)))
	}
	return values
}

func (u unit) broadcast(value reg.Register) reg.VecVirtual {
	all := u.register()
	build.VMOVD(value, all.AsX())
	build.VPBROADCASTD(all.AsX(), all)
	return all
}

// constant repeats four bytes across a register.
func (u unit) constant(value uint32) reg.VecVirtual {
	scalar := build.GP32()
	build.MOVL(operand.U32(value), scalar)
	return u.broadcast(scalar)
}

// narrower turns int32 into int8 with saturation, which keeps signs. Packing works
// within each 16 bytes of a register, so a permutation restores the order.
func (u unit) narrower() func(values []reg.VecVirtual) []reg.VecVirtual {
	order, lanes := u.register(), u.bytes/16
	var indices [2]uint64
	for i := range 4 * lanes {
		indices[i/8] |= uint64(i%lanes*4+i/lanes) << (8 * (i % 8))
	}
	low, high := build.GP64(), build.GP64()
	build.MOVQ(operand.U64(indices[0]), low)
	build.MOVQ(operand.U64(indices[1]), high)
	build.VMOVQ(low, order.AsX())
	build.VPINSRQ(operand.U8(1), high, order.AsX(), order.AsX())
	build.VPMOVZXBD(order.AsX(), order)
	return func(values []reg.VecVirtual) (bytes []reg.VecVirtual) {
		for four := range slices.Chunk(values, 4) {
			low, high := u.register(), u.register()
			build.VPACKSSDW(four[1], four[0], low)
			build.VPACKSSDW(four[3], four[2], high)
			build.VPACKSSWB(high, low, low)
			build.VPERMD(low, order, low)
			bytes = append(bytes, low)
		}
		return bytes
	}
}

// fold combines a register's int32 values into its first, halving their number each time.
func (u unit) fold(values reg.VecVirtual, combine operation) {
	other := u.register()
	if u.bytes == 64 {
		build.VEXTRACTI64X4(operand.U8(1), values, other.AsY())
		combine(other.AsY(), values.AsY(), values.AsY())
	}
	build.VEXTRACTI128(operand.U8(1), values.AsY(), other.AsX())
	combine(other.AsX(), values.AsX(), values.AsX())
	for _, order := range []uint8{0b01_00_11_10, 0b10_11_00_01} {
		build.VPSHUFD(operand.U8(order), values.AsX(), other.AsX())
		combine(other.AsX(), values.AsX(), values.AsX())
	}
}

// loop steps through a function's first slice.
type loop struct {
	bases         map[string]reg.Register
	index, length reg.Register
}

func (u unit) begin(name, signature string, slices ...string) *loop {
	build.TEXT(name+u.suffix, build.NOSPLIT, signature)
	build.Pragma("noescape")
	l := &loop{bases: map[string]reg.Register{}, index: build.GP64()}
	build.XORQ(l.index, l.index)
	for _, slice := range slices {
		l.bases[slice] = build.Load(build.Param(slice).Base(), build.GP64())
	}
	l.length = build.Load(build.Param(slices[0]).Len(), build.GP64())
	return l
}

// at is a slice's value at the loop's index.
func (l *loop) at(slice string, valueBytes uint8) operand.Mem {
	return operand.Mem{Base: l.bases[slice], Index: l.index, Scale: valueBytes}
}

func (l *loop) run(stride uint8, body func()) {
	build.JMP(operand.LabelRef("test"))
	build.Label("turn")
	body()
	build.ADDQ(operand.U8(stride), l.index)
	build.Label("test")
	build.CMPQ(l.index, l.length)
	build.JL(operand.LabelRef("turn"))
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}
