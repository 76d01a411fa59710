package main

import (
	"cmp"
	"fmt"
	"strings"
)

// v is a vector register.
type v int

// instruction is one that Go's assembler lacks. The encodings are those of the Arm Architecture
// Reference Manual for A-profile, chapter C7, with all register fields zero.
type instruction struct {
	name string
	bits uint32
}

var (
	mla32   = instruction{"MLA.4S", 0x4ea09400}
	smlal   = instruction{"SMLAL.2D", 0x0ea08000}
	xtn     = instruction{"XTN.2S", 0x0ea12800}
	smin32  = instruction{"SMIN.4S", 0x4ea06c00}
	smax32  = instruction{"SMAX.4S", 0x4ea06400}
	smin8   = instruction{"SMIN.16B", 0x4e206c00}
	smax8   = instruction{"SMAX.16B", 0x4e206400}
	sminv   = instruction{"SMINV.4S", 0x4eb1a800}
	smaxv   = instruction{"SMAXV.4S", 0x4eb0a800}
	cmgt    = instruction{"CMGT.16B #0", 0x4e208800}
	cmlt    = instruction{"CMLT.16B #0", 0x4e20a800}
	uaddlp  = instruction{"UADDLP.4H", 0x2e202800}
	fadd32  = instruction{"FADD.4S", 0x4e20d400}
	fmul32  = instruction{"FMUL.4S", 0x6e20dc00}
	fmul64  = instruction{"FMUL.2D", 0x6e60dc00}
	scvtf64 = instruction{"SCVTF.2D", 0x4e61d800}
	fcvtzs  = instruction{"FCVTZS.4S", 0x4ea1b800}
	sxtl    = instruction{"SXTL.2D", 0x0f20a400}
	fcvtn   = instruction{"FCVTN.2S", 0x0e616800}
	// sqxtn is indexed by the bytes of a value before it is narrowed.
	sqxtn = map[int]instruction{2: {"SQXTN.8B", 0x0e214800}, 4: {"SQXTN.4H", 0x0e614800}, 8: {"SQXTN.2S", 0x0ea14800}}
)

// upper is the form that reads or writes the upper half of its narrow register.
func (i instruction) upper() instruction { return instruction{i.name + " upper", i.bits | 1<<30} }

// file gathers the assembly and its Go declarations.
type file struct{ code, stubs strings.Builder }

func (f *file) line(format string, args ...any) { fmt.Fprintf(&f.code, "\t"+format+"\n", args...) }

func (f *file) label(name string) { fmt.Fprintf(&f.code, "\n%s:\n", name) }

// encode takes the destination, and then one or two sources.
func (f *file) encode(i instruction, registers ...v) {
	for field, register := range registers {
		i.bits |= uint32(register) << []int{0, 5, 16}[field]
		i.name += fmt.Sprintf(" V%d", register)
	}
	f.line("WORD $0x%08x // %s", i.bits, i.name)
}

// op writes an instruction that Go's assembler has, with its registers in the order of encode.
func (f *file) op(name, lanes string, to, first, second v) {
	f.line("%s V%d.%[5]s, V%[3]d.%[5]s, V%[4]d.%[5]s", name, second, first, to, lanes)
}

// load fills a multiple of four registers from first on, and moves the pointer past what it read.
func (f *file) load(pointer string, first v, count int) {
	for r := first; r < first+v(count); r += 4 {
		f.line("VLD1.P 64(%s), %s", pointer, four(r))
	}
}

// store is load in reverse, from V0 on.
func (f *file) store(pointer string, count int) {
	for r := v(0); r < v(count); r += 4 {
		f.line("VST1.P %s, 64(%s)", four(r), pointer)
	}
}

func four(r v) string { return fmt.Sprintf("[V%d.B16, V%d.B16, V%d.B16, V%d.B16]", r, r+1, r+2, r+3) }

const sliceBytes = 24

var scalarBytes = map[string]int{"int": 8, "uint64": 8, "int32": 4, "float32": 4}

// begin takes parameters such as "dst []int32". It loads the ith, or its base, into Ri.
// It returns where each one is, with one more entry for the results.
func (f *file) begin(name, results string, parameters ...string) (offsets []int) {
	fmt.Fprintf(&f.stubs, "\n//go:noescape\nfunc %sNEON(%s)%s\n", name, strings.Join(parameters, ", "), results)
	offsets = []int{0}
	for i, parameter := range parameters {
		_, kind, _ := strings.Cut(parameter, " ")
		offsets = append(offsets, offsets[i]+cmp.Or(scalarBytes[kind], sliceBytes))
	}
	size := offsets[len(parameters)]
	if results != "" {
		size += 8
	}
	fmt.Fprintf(&f.code, "\nTEXT ·%sNEON(SB), NOSPLIT, $0-%d\n", name, size)
	for i, parameter := range parameters {
		name, kind, _ := strings.Cut(parameter, " ")
		if move := map[int]string{4: "MOVW", 8: "MOVD"}[scalarBytes[kind]]; move != "" {
			f.line("%s %s+%d(FP), R%d", move, name, offsets[i], i)
			continue
		}
		f.line("MOVD %s_base+%d(FP), R%d", name, offsets[i], i)
		if i == 0 {
			f.line("MOVD %s_len+8(FP), %s", name, left)
		}
	}
	return offsets
}

// left is what remains of the first slice's length.
const left = "R8"

// loop repeats a body that takes so many values of the first slice.
func (f *file) loop(values int, body func()) {
	f.line("CBZ %s, done", left)
	f.label("turn")
	body()
	f.line("SUB $%d, %s", values, left)
	f.line("CBNZ %s, turn", left)
	f.label("done")
}

// whole is loop for a function that has nothing to do after it.
func (f *file) whole(values int, body func()) {
	f.loop(values, body)
	f.line("RET")
}
