package table

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/apache/arrow-go/v18/parquet"

	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// The shape of Parquet's DELTA_BINARY_PACKED encoding.
const (
	blockValues     = 128
	miniblocks      = 2
	miniblockValues = blockValues / miniblocks
)

type integer interface{ int8 | int16 | int32 }

// integerPage encodes a block as soon as it is full, while the rows are still in the cache.
// T is the field's type. Parquet stores it as int32, in which the differences wrap.
type integerPage[T integer] struct {
	first, last, least, most int32
	count                    int
	pending, before          [blockValues]int32
	filled                   int
	blocks                   []byte
}

func (p *integerPage[T]) add(values cells) {
	row := 0
	if p.count == 0 && values.count > 0 {
		p.first = int32(*cell[T](values, 0))
		p.last, p.least, p.most, row = p.first, p.first, p.first, 1
	}
	for p.count += values.count; row < values.count; {
		n := min(values.count-row, blockValues-p.filled)
		gather[T](p.pending[p.filled:p.filled+n], values.field(uintptr(row)*values.stride))
		row, p.filled = row+n, p.filled+n
		if p.filled == blockValues {
			p.encodeBlock()
		}
	}
}

func gather[T integer](into []int32, values cells) {
	first, stride := values.first, values.stride
	for i := range into {
		into[i] = int32(*(*T)(unsafe.Add(first, uintptr(i)*stride)))
	}
}

func (p *integerPage[T]) encodeBlock() {
	var highest [miniblocks]int32
	lowest, used := p.pending[0]-p.last, (p.filled+miniblockValues-1)/miniblockValues
	if p.filled == blockValues {
		lowest, highest = p.vectorDeltas()
	} else {
		for m := range used {
			low, high := p.toDeltas(p.pending[m*miniblockValues : min((m+1)*miniblockValues, p.filled)])
			lowest, highest[m] = min(lowest, low), high
		}
	}
	for i := p.filled; i < blockValues; i++ {
		p.pending[i] = lowest
	}
	p.blocks = binary.AppendVarint(p.blocks, int64(lowest))
	widths := len(p.blocks)
	p.blocks = append(p.blocks, make([]byte, miniblocks)...)
	for m := range used {
		width := uint(bits.Len64(uint64(int64(highest[m]) - int64(lowest))))
		p.blocks[widths+m] = byte(width)
		miniblock := (*[miniblockValues]int32)(p.pending[m*miniblockValues:])
		p.blocks = appendPacked(p.blocks, miniblock, int64(lowest), width)
	}
	p.filled = 0
}

// toDeltas replaces values by their differences, and returns the range of those.
func (p *integerPage[T]) toDeltas(values []int32) (low, high int32) {
	last, least, most := p.last, p.least, p.most
	low, high = values[0]-last, values[0]-last
	for i, value := range values {
		delta := value - last
		values[i], last = delta, value
		low, high, least, most = min(low, delta), max(high, delta), min(least, value), max(most, value)
	}
	p.last, p.least, p.most = last, least, most
	return low, high
}

// vectorDeltas is toDeltas for each miniblock of a full block.
func (p *integerPage[T]) vectorDeltas() (low int32, high [miniblocks]int32) {
	least, most := vec.Bounds(p.pending[:])
	p.before[0] = p.last
	copy(p.before[1:], p.pending[:])
	p.last, p.least, p.most = p.pending[blockValues-1], min(p.least, least), max(p.most, most)
	vec.Sub(p.pending[:], p.before[:])
	low = p.pending[0]
	for m := range high {
		least, high[m] = vec.Bounds(p.pending[m*miniblockValues:][:miniblockValues])
		low = min(low, least)
	}
	return low, high
}

// appendPacked appends each value less base in width bits, lowest bit first.
func appendPacked(out []byte, values *[miniblockValues]int32, base int64, width uint) []byte {
	if width == 0 {
		return out
	}
	start, size := len(out), int(width)*miniblockValues/8
	out = slices.Grow(out, size+8)[:start+size+8]
	if width <= 8 {
		// Eight values fill exactly width bytes. Multiplying shifts them, and lets base be taken off once.
		one := int64(1) << width
		two := one * one
		four := two * two
		bases := base * (1 + one) * (1 + two) * (1 + four)
		for i := range miniblockValues / 8 {
			v := (*[8]int32)(values[8*i:])
			low := int64(v[0]) + int64(v[1])*one + (int64(v[2])+int64(v[3])*one)*two
			high := int64(v[4]) + int64(v[5])*one + (int64(v[6])+int64(v[7])*one)*two
			binary.LittleEndian.PutUint64(out[start+i*int(width):], uint64(low+high*four-bases))
		}
		return out[:start+size]
	}
	var word uint64
	at, used := start, uint(0)
	for _, value := range values {
		packed := uint64(int64(value) - base)
		word |= packed << used
		used += width
		if used >= 64 {
			binary.LittleEndian.PutUint64(out[at:], word)
			at, used = at+8, used-64
			word = packed >> (width - used)
		}
	}
	binary.LittleEndian.PutUint64(out[at:], word)
	return out[:start+size]
}

func (p *integerPage[T]) finish(out []byte) page {
	if p.filled > 0 {
		p.encodeBlock()
	}
	for _, number := range []int{blockValues, miniblocks, p.count} {
		out = binary.AppendUvarint(out, uint64(number))
	}
	out = append(binary.AppendVarint(out, int64(p.first)), p.blocks...)
	if p.count == 0 || p.count%blockValues == 1 {
		// fastparquet reads the head of one more block here, and may crash on what lies beyond the page.
		out = append(out, make([]byte, 1+miniblocks)...)
	}
	done := page{body: out, values: p.count, encoding: parquet.Encodings.DeltaBinaryPacked}
	done.stats.Signed = true
	done.stats.SetNullCount(0)
	if p.count > 0 {
		done.stats.SetMin(binary.LittleEndian.AppendUint32(nil, uint32(p.least)))
		done.stats.SetMax(binary.LittleEndian.AppendUint32(nil, uint32(p.most)))
	}
	*p = integerPage[T]{blocks: p.blocks[:0]}
	return done
}
