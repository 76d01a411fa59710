package table

import (
	"encoding/binary"
	"fmt"
	"math"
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

func numberPage[T int32 | float64](present pageEncoder, nullable bool) pageEncoder {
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

// splitPage encodes the float32 elements of lists, with one stream for each byte of a value.
type splitPage struct {
	streams [4][]byte
}

func (p *splitPage) add(values cells) {
	list, start, n := unsafe.Slice(cell[float32](values, 0), values.count), len(p.streams[0]), values.count
	for i, stream := range p.streams {
		if start+n > cap(stream) { // Doubling copies far less than append's own growth.
			stream = slices.Grow(stream, start+n)
		}
		p.streams[i] = stream[:start+n]
	}
	s0, s1 := p.streams[0][start:][:n], p.streams[1][start:][:n]
	s2, s3 := p.streams[2][start:][:n], p.streams[3][start:][:n]
	for i, value := range list {
		word := math.Float32bits(value)
		s0[i], s1[i], s2[i], s3[i] = byte(word), byte(word>>8), byte(word>>16), byte(word>>24)
	}
}

func (p *splitPage) finish(out []byte) page {
	values := len(p.streams[0])
	for i, stream := range p.streams {
		out, p.streams[i] = append(out, stream...), stream[:0]
	}
	encoding := parquet.Encodings.ByteStreamSplit
	if values == 0 { // Not every reader takes an empty split.
		encoding = parquet.Encodings.Plain
	}
	return page{body: out, values: values, encoding: encoding}
}
