package table

import (
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// Message is a text and a table of numbers, for another process. On the wire it is one Arrow IPC stream, with the
// text in the schema's metadata. An array with several numbers for each row is a column of lists.
type Message struct {
	Header string
	Rows   int
	Arrays map[string]Array
}

const headerKey = "header"

// Array is numbers in Arrow's layout.
type Array struct{ data arrow.ArrayData }

// Element is what an Array can hold.
type Element interface {
	~int8 | ~int32 | ~int64 | ~float32 | ~float64
}

func typeOf[T Element]() arrow.DataType {
	return map[reflect.Kind]arrow.DataType{
		reflect.Int8: arrow.PrimitiveTypes.Int8, reflect.Int32: arrow.PrimitiveTypes.Int32,
		reflect.Int64: arrow.PrimitiveTypes.Int64, reflect.Float32: arrow.PrimitiveTypes.Float32,
		reflect.Float64: arrow.PrimitiveTypes.Float64,
	}[reflect.TypeFor[T]().Kind()]
}

// ArrayOf shares the values' memory.
func ArrayOf[T Element](values []T) Array {
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.GetBytes(values))}
	return Array{array.NewData(typeOf[T](), len(values), buffers, nil, 0, 0)}
}

// ValuesOf gives one of a message's arrays, which must have that type and length. It shares the memory.
func ValuesOf[T Element](m Message, name string, length int) ([]T, error) {
	data := m.Arrays[name].data
	if data == nil || !arrow.TypeEqual(data.DataType(), typeOf[T]()) || data.Len() != length {
		return nil, fmt.Errorf("the message has no %d values of %v as %q", length, typeOf[T](), name)
	}
	return arrow.GetValues[T](data, 1), nil
}

// Write sends the message.
func (m Message) Write(out io.Writer) error {
	var fields []arrow.Field
	var columns []arrow.Array
	for _, name := range slices.Sorted(maps.Keys(m.Arrays)) {
		values := m.Arrays[name].data
		if values.Len() > m.Rows {
			list := arrow.FixedSizeListOf(int32(values.Len()/m.Rows), values.DataType())
			values = array.NewData(list, m.Rows, []*memory.Buffer{nil}, []arrow.ArrayData{values}, 0, 0)
		}
		fields, columns = append(fields, arrow.Field{Name: name, Type: values.DataType()}), append(columns, array.MakeFromData(values))
	}
	metadata := arrow.NewMetadata([]string{headerKey}, []string{m.Header})
	schema := arrow.NewSchema(fields, &metadata)
	stream := ipc.NewWriter(out, ipc.WithSchema(schema))
	if len(columns) > 0 {
		if err := stream.Write(array.NewRecordBatch(schema, columns, int64(m.Rows))); err != nil {
			return err
		}
	}
	return stream.Close()
}

// ReadMessage reads no further than the message's end. It takes any kind of list, and any number of batches.
func ReadMessage(in io.Reader) (m Message, err error) {
	m.Arrays = map[string]Array{}
	err = guard(func() error {
		stream, err := ipc.NewReader(in)
		if err != nil {
			return err
		}
		m.Header, _ = stream.Schema().Metadata().GetValue(headerKey)
		for stream.Next() {
			m.Rows += int(stream.RecordBatch().NumRows())
			for i, column := range stream.RecordBatch().Columns() {
				if err := m.extend(stream.Schema().Field(i).Name, column); err != nil {
					return err
				}
			}
		}
		return stream.Err()
	})
	return m, err
}

// extend adds the numbers of a column to one of the arrays.
func (m Message) extend(name string, column arrow.Array) (err error) {
	if lists, ok := column.(array.ListLike); ok && lists.Len() > 0 && lists.NullN() == 0 {
		start, _ := lists.ValueOffsets(0)
		_, end := lists.ValueOffsets(lists.Len() - 1)
		return m.extend(name, array.NewSlice(lists.ListValues(), start, end))
	}
	switch earlier := m.Arrays[name].data; {
	case column.NullN() > 0:
		return fmt.Errorf("the column %s has nulls", name)
	case column.Len() == 0:
		return nil
	case earlier != nil:
		if column, err = array.Concatenate([]arrow.Array{array.MakeFromData(earlier), column}, memory.DefaultAllocator); err != nil {
			return err
		}
	}
	column.Data().Retain() // The stream lets go of it at its next step.
	m.Arrays[name] = Array{column.Data()}
	return nil
}
