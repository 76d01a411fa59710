package table

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/apache/arrow-go/v18/parquet"
)

// levels holds definition or repetition levels as Parquet's runs.
type levels struct {
	runs   []byte
	level  byte
	length int
	count  int
}

func (l *levels) add(level byte, count int) {
	if count == 0 {
		return
	}
	if level != l.level {
		l.endRun()
	}
	l.level, l.length, l.count = level, l.length+count, l.count+count
}

func (l *levels) endRun() {
	if l.length > 0 {
		l.runs = append(binary.AppendUvarint(l.runs, uint64(l.length)<<1), l.level)
	}
	l.length = 0
}

func (l *levels) finish(out []byte) []byte {
	l.endRun()
	out = append(binary.LittleEndian.AppendUint32(out, uint32(len(l.runs))), l.runs...)
	l.runs, l.count = l.runs[:0], 0
	return out
}

// nullablePage encodes cells of type T, each of which starts with its value.
type nullablePage[T any] struct {
	isNull  func(*T) bool
	present pageEncoder
	defined levels
}

func numberPage[T scalar](present pageEncoder, nullable bool) pageEncoder {
	if !nullable {
		return present
	}
	return &nullablePage[Null[T]]{isNull: func(n *Null[T]) bool { return !n.Valid }, present: present}
}

func (p *nullablePage[T]) add(values cells) {
	for row := 0; row < values.count; {
		start := row
		for row < values.count && !p.isNull(cell[T](values, row)) {
			row++
		}
		if row == start {
			p.defined.add(0, 1)
			row++
			continue
		}
		run := values.field(uintptr(start) * values.stride)
		run.count = row - start
		p.defined.add(1, run.count)
		p.present.add(run)
	}
}

func (p *nullablePage[T]) finish(out []byte) page {
	rows := p.defined.count
	done := p.present.finish(p.defined.finish(out))
	done.stats.SetNullCount(int64(rows - done.values))
	done.values = rows
	return done
}

// listPage encodes slices, whose elements are never null.
type listPage[T any] struct {
	// nullable takes a nil slice for null. size is the length of every list, or 0 for any.
	nullable          bool
	size              int
	elements          pageEncoder
	repeated, defined levels
}

func (p *listPage[T]) add(values cells) {
	var empty byte // The definition level of an empty list. A null's is one less, and an element's one more.
	if p.nullable {
		empty = 1
	}
	for row := range values.count {
		list := *cell[[]T](values, row)
		if p.size != 0 && len(list) != p.size {
			panic(fmt.Sprintf("table: a list of %d values in a column of %d", len(list), p.size))
		}
		p.repeated.add(0, 1)
		switch {
		case list == nil:
			p.defined.add(0, 1)
		case len(list) == 0:
			p.defined.add(empty, 1)
		default:
			p.repeated.add(1, len(list)-1)
			p.defined.add(empty+1, len(list))
			p.elements.add(cellsOf(list))
		}
	}
}

func (p *listPage[T]) finish(out []byte) page {
	values := p.defined.count
	done := p.elements.finish(p.defined.finish(p.repeated.finish(out)))
	return page{body: done.body, values: values, encoding: done.encoding}
}

type plainPage[T any] struct {
	encode func(out []byte, value T) []byte
	plain  []byte
	count  int
}

func (p *plainPage[T]) add(values cells) {
	for row := range values.count {
		p.plain = p.encode(p.plain, *cell[T](values, row))
	}
	p.count += values.count
}

func (p *plainPage[T]) finish(out []byte) page {
	done := page{body: append(out, p.plain...), values: p.count, encoding: parquet.Encodings.Plain}
	p.plain, p.count = p.plain[:0], 0
	return done
}

func appendBytes[T []byte | string](out []byte, value T) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(value))), value...)
}

func appendText(out []byte, text string) []byte { return appendBytes(out, validText(text)) }

func appendFloat(out []byte, value float64) []byte {
	return binary.LittleEndian.AppendUint64(out, math.Float64bits(value))
}

// boolPage packs eight values into a byte.
type boolPage struct {
	packed []byte
	count  int
}

func (p *boolPage) add(values cells) {
	for row := range values.count {
		if p.count%8 == 0 {
			p.packed = append(p.packed, 0)
		}
		if *cell[bool](values, row) {
			p.packed[p.count/8] |= 1 << (p.count % 8)
		}
		p.count++
	}
}

func (p *boolPage) finish(out []byte) page {
	done := page{body: append(out, p.packed...), values: p.count, encoding: parquet.Encodings.Plain}
	p.packed, p.count = p.packed[:0], 0
	return done
}

// floatPage encodes the float32 elements of lists plainly. BYTE_STREAM_SPLIT would pack them
// better, but Spark and fastparquet cannot read it.
type floatPage struct{ plain []byte }

func (p *floatPage) add(values cells) {
	list := unsafe.Slice(cell[float32](values, 0), values.count)
	added := extend(&p.plain, 4*len(list))
	for i, value := range list {
		binary.LittleEndian.PutUint32(added[4*i:], math.Float32bits(value))
	}
}

func (p *floatPage) finish(out []byte) page {
	done := page{body: append(out, p.plain...), values: len(p.plain) / 4, encoding: parquet.Encodings.Plain}
	p.plain = p.plain[:0]
	return done
}

// longPage encodes int64 by a dictionary with an entry for each run, since game_id has long ones. From deltas
// as wide as those between two game_ids, fastparquet reads wrong numbers without any error.
type longPage struct {
	values  []int64
	lengths []uint64
	count   int
}

func (p *longPage) add(values cells) {
	p.count += values.count
	for row := 0; row < values.count; {
		start, value := row, *cell[int64](values, row)
		for row < values.count && *cell[int64](values, row) == value {
			row++
		}
		if len(p.values) == 0 || p.values[len(p.values)-1] != value {
			p.values, p.lengths = append(p.values, value), append(p.lengths, 0)
		}
		p.lengths[len(p.lengths)-1] += uint64(row - start)
	}
}

// finish needs some values.
func (p *longPage) finish(out []byte) page {
	done := page{values: p.count, encoding: parquet.Encodings.RLEDict}
	width := bits.Len(uint(len(p.values)))
	done.body = append(out, byte(width))
	for i, value := range p.values {
		done.dictionary = binary.LittleEndian.AppendUint64(done.dictionary, uint64(value))
		var index [4]byte
		binary.LittleEndian.PutUint32(index[:], uint32(i))
		done.body = append(binary.AppendUvarint(done.body, p.lengths[i]<<1), index[:(width+7)/8]...)
	}
	done.stats.Signed = true
	done.stats.SetNullCount(0)
	done.stats.SetMin(binary.LittleEndian.AppendUint64(nil, uint64(slices.Min(p.values))))
	done.stats.SetMax(binary.LittleEndian.AppendUint64(nil, uint64(slices.Max(p.values))))
	*p = longPage{values: p.values[:0], lengths: p.lengths[:0]}
	return done
}

// extend lengthens a buffer and returns its new end. Doubling copies far less than append's own growth.
func extend(buffer *[]byte, size int) []byte {
	start := len(*buffer)
	if start+size > cap(*buffer) {
		*buffer = slices.Grow(*buffer, start+size)
	}
	*buffer = (*buffer)[:start+size]
	return (*buffer)[start:]
}
