package vec

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/seiryoku-go/seiryoku/board"
)

var plain = kernels{
	"plain", subPlain[int32], addRowsPlain[int32], addRowsPlain[int64], signsPlain, wideSignsPlain,
	packPlain, sweepPlain, boundsPlain, scalePlain, shrinkPlain, flowPlain, mixPlain,
}

func addPlain[T int32 | int64](dst, src []T) {
	for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[8:] {
		dst[0] += src[0]
		dst[1] += src[1]
		dst[2] += src[2]
		dst[3] += src[3]
		dst[4] += src[4]
		dst[5] += src[5]
		dst[6] += src[6]
		dst[7] += src[7]
	}
}

func subPlain[T int32 | int64](dst, src []T) {
	for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[8:] {
		dst[0] -= src[0]
		dst[1] -= src[1]
		dst[2] -= src[2]
		dst[3] -= src[3]
		dst[4] -= src[4]
		dst[5] -= src[5]
		dst[6] -= src[6]
		dst[7] -= src[7]
	}
}

func addRowsPlain[T int32 | int64](dst, weights []T, steps []Step) {
	for _, step := range steps {
		switch row, factor := weights[step[0]:][:len(dst)], T(step[1]); factor {
		case 1:
			addPlain(dst, row)
		case -1:
			subPlain(dst, row)
		default:
			for i, weight := range row {
				dst[i] += factor * weight
			}
		}
	}
}

func wideSignsPlain(dst []int8, src []int64) {
	for i, value := range src[:len(dst)] {
		dst[i] = int8(value>>63) | int8(uint64(-value)>>63)
	}
}

func scalePlain(dst []float32, src []int32, units []float64) {
	for i := range dst {
		dst[i] = float32(float64(src[i]) * units[i])
	}
}

func shrinkPlain(dst []int32, src []float32, factor float32, by int32) {
	for i, value := range src[:len(dst)] {
		whole := int32(value * factor)
		dst[i] = whole - max(min(whole, by), -by)
	}
}

// flowPlain converts each product, which forbids the compiler to fuse it with an addition.
func flowPlain(next, from, terms []float32, stride int) {
	n := len(next)
	term := func(i int) []float32 { return terms[i*StencilCells:][:n] }
	left, right, up, down, gain, feed := term(Left), term(Right), term(Up), term(Down), term(Gain), term(Feed)
	before, after, above, below := from[stride-1:][:n], from[stride+1:][:n], from[:n], from[2*stride:][:n]
	for c := range next {
		across := float32(left[c]*before[c]) + float32(right[c]*after[c])
		next[c] = feed[c] + float32(gain[c]*(across+(float32(up[c]*above[c])+float32(down[c]*below[c]))))
	}
}

func signsPlain(dst []int8, src []int32) {
	sign := func(value int32) int8 { return int8(value>>31) | int8(uint32(-value)>>31) }
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		dst[0], dst[1], dst[2], dst[3] = sign(src[0]), sign(src[1]), sign(src[2]), sign(src[3])
	}
}

// packPlain takes eight signs in a word. In each byte, bit 0 says that the sign is not zero
// and bit 1 that it is negative. A multiplication gathers one bit of each byte at the top.
func packPlain(signs []int8, sides []Sides) {
	const lowBits, gather = 0x0101010101010101, 0x0102040810204080
	bytes := unsafe.Slice((*uint8)(unsafe.Pointer(unsafe.SliceData(signs))), len(signs))
	for i := range sides {
		var signed, negative uint64
		for j := range 8 {
			word := binary.LittleEndian.Uint64(bytes[Block*i+8*j:])
			signed |= (word & lowBits) * gather >> 56 << (8 * j)
			negative |= (word >> 1 & lowBits) * gather >> 56 << (8 * j)
		}
		sides[i] = Sides{Black: signed &^ negative, White: negative}
	}
}

// sweepPlain keeps points i and i+32 in one word, each offset by 2^31, so that
// the top bit of each half says that its sum is not negative.
func sweepPlain(steps []Step, weights []int32, empty []uint64, black, white uint64, counts []uint64, outcomes []Sides) {
	const half, tops, ones = Block / 2, 0x80000000_80000000, 0x00000001_00000001
	ledger := Ledger{Empty: empty, Owners: Sides{black, white}, Counts: counts, Outcomes: outcomes}
	var sums [half]uint64
	for i := range sums {
		sums[i] = tops
	}
	for s, step := range steps {
		row, factor := (*[Block]int32)(weights[step[0]:]), uint64(step[1])
		if empty[s] == 0 {
			for i := range sums {
				sums[i] += factor * uint64(int64(row[i])+int64(row[i+half])<<32)
			}
			ledger.Record(s, Sides{})
			continue
		}
		var positive, notNegative uint64
		for i := range sums {
			sum := sums[i] + factor*uint64(int64(row[i])+int64(row[i+half])<<32)
			sums[i] = sum
			positive, notNegative = positive>>1|(sum-ones)&tops, notNegative>>1|sum&tops
		}
		ledger.Record(s, Sides{Black: positive, White: ^notNegative})
	}
}

func boundsPlain(values []int32) (least, most int32) {
	least, most = math.MaxInt32, math.MinInt32
	for _, value := range values {
		least, most = min(least, value), max(most, value)
	}
	return least, most
}

func int8s(colors []board.Color) []int8 {
	return unsafe.Slice((*int8)(unsafe.SliceData(colors)), len(colors))
}
