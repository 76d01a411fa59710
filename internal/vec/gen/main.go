// Command gen writes package vec's assembly for amd64. It is a module of its own, so that
// users of Seiryoku do not depend on avo.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// block is vec.Block.
	block = 64
	// The sizes in bytes of vec.Sides and vec.Step.
	sidesBytes, stepBytes = 16, 8
)

func main() {
	build.ConstraintExpr("!purego")
	for _, u := range []unit{avx2, avx512} {
		u.sub()
		u.addRows("addRows", narrow)
		u.addRows("addWideRows", wide)
		u.signs()
		u.wideSigns()
		u.pack()
		u.sweep()
		u.bounds()
		u.scale()
		u.shrink()
		u.flow()
		u.mix()
	}
	build.Generate()
}

func (u unit) sub() {
	l := u.begin("sub", "func(dst, src []int32)", "dst", "src")
	l.run(block, func() {
		for offset := 0; offset < 4*block; offset += u.bytes {
			sum := u.load(l.at("dst", 4).Offset(offset))
			build.VPSUBD(l.at("src", 4).Offset(offset), sum, sum)
			u.move(sum, l.at("dst", 4).Offset(offset))
		}
	})
	finish()
}

func (u unit) signs() {
	l := u.begin("signs", "func(signs []int8, src []int32)", "signs", "src")
	store := u.storeSigns(u)
	l.run(block, func() { store(u.loadBlock(l.at("src", 4), 4), l.at("signs", 1)) })
	finish()
}

func (u unit) wideSigns() {
	l := u.begin("wideSigns", "func(signs []int8, src []int64)", "signs", "src")
	store, halve := u.storeSigns(u), u.halver(u)
	l.run(block, func() {
		var values []reg.VecVirtual
		for offset := 0; offset < 8*block; offset += 2 * u.bytes {
			from := l.at("src", 8).Offset(offset)
			values = append(values, halve(u.load(from), u.load(from.Offset(u.bytes))))
		}
		store(values, l.at("signs", 1))
	})
	finish()
}

func (u unit) pack() {
	l := u.begin("pack", "func(signs []int8, sides [][2]uint64)", "signs", "sides")
	zero := u.constant(0)
	l.run(block, func() {
		u.byteSides(u.loadBlock(l.at("signs", 1), 1), zero).store(l.bases["sides"])
		build.ADDQ(operand.U8(sidesBytes), l.bases["sides"])
	})
	finish()
}

func (u unit) bounds() {
	l := u.begin("bounds", "func(values []int32) (least, most int32)", "values")
	results := []reg.VecVirtual{u.constant(math.MaxInt32), u.constant(1 << 31)}
	picks := []operation{build.VPMINSD, build.VPMAXSD}
	l.run(block, func() {
		for _, values := range u.loadBlock(l.at("values", 4), 4) {
			for i, pick := range picks {
				pick(values, results[i], results[i])
			}
		}
	})
	for i, pick := range picks {
		u.fold(results[i], pick)
		result := build.GP32()
		build.VMOVD(results[i].AsX(), result)
		build.Store(result, build.ReturnIndex(i))
	}
	finish()
}
