package table

import (
	"errors"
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

// Message is a text and some named arrays, for another process. On the wire it is one Arrow IPC
// stream: the text is in the schema's metadata, and the only row has a list for each array.
type Message struct {
	Header string
	Arrays map[string]Array
}

const headerKey = "header"

// Array is numbers in Arrow's layout.
type Array struct{ data arrow.ArrayData }

// Element is what an Array can hold.
type Element interface {
	~int8 | ~int32 | ~int64 | ~float32
}

func typeOf[T Element]() arrow.DataType {
	return map[reflect.Kind]arrow.DataType{
		reflect.Int8: arrow.PrimitiveTypes.Int8, reflect.Int32: arrow.PrimitiveTypes.Int32,
		reflect.Int64: arrow.PrimitiveTypes.Int64, reflect.Float32: arrow.PrimitiveTypes.Float32,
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
		list := arrow.ListOf(values.DataType())
		buffers := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.GetBytes([]int32{0, int32(values.Len())}))}
		fields = append(fields, arrow.Field{Name: name, Type: list})
		columns = append(columns, array.NewListData(array.NewData(list, 1, buffers, []arrow.ArrayData{values}, 0, 0)))
	}
	metadata := arrow.NewMetadata([]string{headerKey}, []string{m.Header})
	schema := arrow.NewSchema(fields, &metadata)
	stream := ipc.NewWriter(out, ipc.WithSchema(schema))
	if len(columns) > 0 {
		if err := stream.Write(array.NewRecordBatch(schema, columns, 1)); err != nil {
			return err
		}
	}
	return stream.Close()
}

// ReadMessage reads no further than the message's end.
func ReadMessage(in io.Reader) (m Message, err error) {
	m.Arrays = map[string]Array{}
	err = guard(func() error {
		stream, err := ipc.NewReader(in)
		if err != nil {
			return err
		}
		m.Header, _ = stream.Schema().Metadata().GetValue(headerKey)
		for stream.Next() {
			for i, column := range stream.RecordBatch().Columns() {
				list, ok := column.(*array.List)
				if !ok {
					return errors.New("a message's columns must be lists")
				}
				values := list.ListValues().Data()
				values.Retain() // The stream lets go of it at its next step.
				m.Arrays[stream.Schema().Field(i).Name] = Array{values}
			}
		}
		return stream.Err()
	})
	return m, err
}
