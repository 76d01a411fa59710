package main

import "fmt"

const (
	sumRegisters   = 16
	row          v = 16
	factors      v = 24
	highFactors  v = 25
	carry        v = 26
)

// takeStep adds to the sums the row of the vec.Step at a pointer, and moves that on. It uses R10 and R11.
func (f *file) takeStep(pointer, weights string, valueBytes int) {
	lanes := map[int]string{4: "S4", 8: "D2"}[valueBytes]
	applyToAll := func(apply func(sum, weight v)) {
		for sum := range v(sumRegisters) {
			if sum%4 == 0 {
				f.load("R10", row, 4)
			}
			apply(sum, row+sum%4)
		}
	}
	f.line("LDPW.P 8(%s), (R10, R11)", pointer)
	f.line("ADD R10<<%d, %s, R10", 1+valueBytes/4, weights)
	for _, shortcut := range [][3]string{{"CMPW", "VADD", "notOne"}, {"CMNW", "VSUB", "scaled"}} {
		f.line("%s $1, R11", shortcut[0])
		f.line("BNE %s", shortcut[2])
		applyToAll(func(sum, weight v) { f.op(shortcut[1], lanes, sum, sum, weight) })
		f.line("B stepped")
		f.label(shortcut[2])
	}
	f.line("VDUP R11, V%d.S4", factors)
	if valueBytes == 4 {
		applyToAll(func(sum, weight v) { f.encode(mla32, sum, weight, factors) })
	} else { // The halves of a weight are multiplied apart. The low one is signed, so it lends its top bit to the high one.
		const low = row + 4
		f.line("VSHL $32, V%d.D2, V%d.D2", factors, highFactors)
		applyToAll(func(sum, weight v) {
			f.encode(xtn, low, weight)
			f.encode(smlal, sum, low, factors)
			f.op("VADD", "D2", weight, weight, carry)
			f.encode(mla32, sum, weight, highFactors)
		})
	}
	f.label("stepped")
}

func (f *file) addRows(name string, valueBytes int) {
	kind := fmt.Sprint(" []int", 8*valueBytes)
	offsets := f.begin(name, "", "dst"+kind, "weights"+kind, "steps [][2]int32")
	f.line("MOVD steps_len+%d(FP), R3", offsets[2]+8)
	f.line("CBZ R3, done")
	f.line("ADD R3<<3, R2, R3")
	f.line("MOVD R0, R4")
	f.line("MOVD $0x80000000, R5")
	f.line("VDUP R5, V%d.D2", carry)
	f.whole(16*sumRegisters/valueBytes, func() {
		f.load("R0", 0, sumRegisters)
		f.line("MOVD R2, R5")
		f.label("step")
		f.takeStep("R5", "R1", valueBytes)
		f.line("CMP R3, R5")
		f.line("BNE step")
		f.store("R4", sumRegisters)
		f.line("ADD $%d, R1", 16*sumRegisters)
	})
}

func (f *file) sweep() {
	const sides, outcome, scratch, owners, enemies v = 16, 17, 18, 28, 29
	f.begin("sweep", "", "steps [][2]int32", "weights []int32", "empty []uint64", "blackOwned uint64",
		"whiteOwned uint64", "counts []uint64", "outcomes [][2]uint64")
	f.loadBits()
	f.line("VMOV R3, V%d.D[0]", owners)
	f.line("VMOV R4, V%d.D[1]", owners)
	f.line("VEXT $8, V%d.B16, V%[1]d.B16, V%d.B16", owners, enemies)
	f.line("ORR R4, R3")
	for sum := range v(sumRegisters) {
		f.op("VEOR", "B16", sum, sum, sum)
	}
	f.whole(1, func() {
		f.takeStep("R0", "R1", 4)
		f.line("MOVD.P 8(R2), R12")
		f.op("VEOR", "B16", outcome, outcome, outcome)
		f.line("CBZ R12, counted")
		f.narrow(sides, 0, sumRegisters, 4)
		f.sidesOf(sides)
		f.line("VDUP R12, V%d.D2", scratch)
		f.op("VAND", "B16", sides, sides, scratch)
		f.op("VAND", "B16", outcome, sides, owners)
		f.op("VAND", "B16", scratch, sides, enemies)
		f.op("VADDP", "D2", outcome, outcome, scratch) // No point is on both sides, so this is their union.
		f.line("VCNT V%d.B16, V%[1]d.B16", sides)
		f.line("VCNT V%d.B16, V%d.B16", outcome, scratch)
		f.op("VADDP", "B16", sides, sides, scratch)
		f.op("VADDP", "B16", sides, sides, sides)
		f.encode(uaddlp, sides, sides)
		f.line("VMOV V%d.D[0], R12", sides)
		f.line("MOVD (R5), R13")
		f.line("ADD R12, R13")
		f.line("MOVD R13, (R5)")
		f.label("counted")
		f.line("ADD $8, R5")
		f.line("CBZ R3, judged")
		f.line("VST1.P [V%d.B16], 16(R6)", outcome)
		f.label("judged")
	})
}
