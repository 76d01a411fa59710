package vec

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/seiryoku-go/seiryoku/board"
)

var plain = kernels{
	"plain", addPlain[int32], subPlain[int32], addScaledPlain, addPlain[int64], subPlain[int64],
	signsPlain, packPlain, sweepPlain, boundsPlain,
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

func addScaledPlain(dst, src []int32, factor int32) {
	for i, value := range src[:len(dst)] {
		dst[i] += factor * value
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
func sweepPlain(steps []Step, weights []int32, empty []uint64, blackOwned, whiteOwned uint64, counts []uint64, outcomes []Sides) {
	const half, tops, ones = Block / 2, 0x80000000_80000000, 0x00000001_00000001
	ledger := Ledger{Empty: empty, Owners: Sides{blackOwned, whiteOwned}, Counts: counts, Outcomes: outcomes}
	var sums [half]uint64
	for i := range sums {
		sums[i] = tops
	}
	for s, step := range steps {
		row, factor := (*[Block]int32)(weights[step[0]:]), uint64(step[1])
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
