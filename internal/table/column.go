package table

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

type scalar interface{ bool | int32 | float64 }

// Null is a value that may be missing.
type Null[T scalar] struct {
	Value T
	Valid bool
}

// Some is a Null that holds a value.
func Some[T scalar](value T) Null[T] { return Null[T]{Value: value, Valid: true} }

// Maybe is a Null that holds the value only if it is known.
func Maybe[T scalar](value T, known bool) Null[T] {
	if !known {
		return Null[T]{}
	}
	return Some(value)
}

// Number is a Null that is missing if the value is NaN, as a ratio without data is.
func Number(value float64) Null[float64] { return Maybe(value, !math.IsNaN(value)) }

// MarshalJSON writes the value or null.
func (n Null[T]) MarshalJSON() ([]byte, error) {
	if !n.Valid {
		return []byte("null"), nil
	}
	return json.Marshal(n.Value)
}

// cells is one field of every row of a slice. Reflection would cost more than all the encoding.
type cells struct {
	first  unsafe.Pointer
	stride uintptr
	count  int
}

func cellsOf[Row any](rows []Row) cells {
	return cells{first: unsafe.Pointer(unsafe.SliceData(rows)), stride: unsafe.Sizeof(rows[0]), count: len(rows)}
}

func (c cells) field(offset uintptr) cells {
	c.first = unsafe.Add(c.first, offset)
	return c
}

func cell[T any](c cells, row int) *T { return (*T)(unsafe.Add(c.first, uintptr(row)*c.stride)) }

// column binds a struct field to an Arrow field.
type column struct {
	arrow.Field
	offset uintptr
	// since is the first version of a file that has the column.
	since int
	put   func(array.Builder, cells)
	get   func(arrow.Array, cells)
}

// columnsOf reads the tags `column:"name,option"` of a row type. The options are
// "null" (an empty string or nil slice is null), "binary" (a slice as its bytes)
// and "fixed" (a list of exactly listSize values). Embedded structs are flattened. A column with the
// tag `since:"2"` is left zero when a file of an earlier version is read.
//
// Binary slices of elements wider than a byte are for Scratch files only, and must hold no pointer.
func columnsOf(row reflect.Type, listSize int) []column {
	var columns []column
	for field := range row.Fields() {
		since, _ := strconv.Atoi(field.Tag.Get("since")) // No tag is 0.
		if field.Anonymous {
			for _, inner := range columnsOf(field.Type, listSize) {
				inner.offset, inner.since = inner.offset+field.Offset, max(inner.since, since)
				columns = append(columns, inner)
			}
			continue
		}
		name, option, _ := strings.Cut(field.Tag.Get("column"), ",")
		c := bind(field.Type, option, listSize)
		c.Name, c.offset, c.since = name, field.Offset, since
		columns = append(columns, c)
	}
	return columns
}

func schemaOf(columns []column) *arrow.Schema {
	fields := make([]arrow.Field, len(columns))
	for i, c := range columns {
		fields[i] = c.Field
	}
	return arrow.NewSchema(fields, nil)
}

func bind(t reflect.Type, option string, listSize int) column {
	types, nullable := arrow.PrimitiveTypes, option == "null"
	switch {
	case t == reflect.TypeFor[Null[bool]]():
		return nullableColumn[bool](arrow.FixedWidthTypes.Boolean)
	case t == reflect.TypeFor[Null[int32]]():
		return nullableColumn[int32](types.Int32)
	case t == reflect.TypeFor[Null[float64]]():
		return nullableColumn[float64](types.Float64)
	case option == "binary":
		return binaryColumn(int(t.Elem().Size()))
	case option == "fixed":
		return listColumn[float32](arrow.FixedSizeListOfField(int32(listSize), element(types.Float32)), false)
	case t.Kind() == reflect.Slice:
		return bindList(t.Elem().Kind(), nullable)
	}
	switch t.Kind() {
	case reflect.Bool:
		return scalarColumn[bool](arrow.FixedWidthTypes.Boolean)
	case reflect.Int8:
		return scalarColumn[int8](types.Int8)
	case reflect.Int32:
		return scalarColumn[int32](types.Int32)
	case reflect.Int64:
		return scalarColumn[int64](types.Int64)
	case reflect.Float64:
		return scalarColumn[float64](types.Float64)
	case reflect.String:
		return textColumn(nullable)
	}
	panic(fmt.Sprintf("table: no column type for %v", t))
}

func bindList(kind reflect.Kind, nullable bool) column {
	types := arrow.PrimitiveTypes
	switch kind {
	case reflect.Int8:
		return listColumn[int8](arrow.ListOfField(element(types.Int8)), nullable)
	case reflect.Int16:
		return listColumn[int16](arrow.ListOfField(element(types.Int16)), nullable)
	case reflect.Int32:
		return listColumn[int32](arrow.ListOfField(element(types.Int32)), nullable)
	case reflect.Float32:
		return listColumn[float32](arrow.ListOfField(element(types.Float32)), nullable)
	case reflect.String:
		return listColumn[string](arrow.ListOfField(element(arrow.BinaryTypes.String)), nullable)
	}
	panic(fmt.Sprintf("table: no list type for %v", kind))
}

// element has the name that Parquet gives it, so that both formats have one schema.
func element(t arrow.DataType) arrow.Field { return arrow.Field{Name: "element", Type: t} }

type (
	appender[T any] interface {
		Append(T)
		AppendValues([]T, []bool)
	}
	valuer[T any] interface{ Value(int) T }
)

func scalarColumn[T any](t arrow.DataType) column {
	var gathered []T
	return column{
		Field: arrow.Field{Type: t},
		put: func(b array.Builder, c cells) {
			gathered = gathered[:0]
			for i := range c.count {
				gathered = append(gathered, *cell[T](c, i))
			}
			b.(appender[T]).AppendValues(gathered, nil)
		},
		get: func(a arrow.Array, c cells) {
			values, full := a.(valuer[T]), a.NullN() == 0
			for i := range c.count {
				if full || a.IsValid(i) {
					*cell[T](c, i) = values.Value(i)
				}
			}
		},
	}
}

func nullableColumn[T scalar](t arrow.DataType) column {
	return column{
		Field: arrow.Field{Type: t, Nullable: true},
		put: putEach(func(v Null[T]) bool { return !v.Valid },
			func(b array.Builder, v Null[T]) { b.(appender[T]).Append(v.Value) }),
		get: func(a arrow.Array, c cells) {
			values := a.(valuer[T])
			for i := range c.count {
				if a.IsValid(i) {
					*cell[Null[T]](c, i) = Some(values.Value(i))
				}
			}
		},
	}
}

func textColumn(nullable bool) column {
	return column{
		Field: arrow.Field{Type: arrow.BinaryTypes.String, Nullable: nullable},
		put: putEach(func(text string) bool { return nullable && text == "" },
			func(b array.Builder, text string) { b.(appender[string]).Append(validText(text)) }),
		get: getEach(func(a arrow.Array, i int) string { return strings.Clone(a.(valuer[string]).Value(i)) }),
	}
}

// validText keeps one bad byte from making a whole file unreadable.
func validText(text string) string {
	if utf8.ValidString(text) { // This is much the quicker.
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// binaryColumn treats a slice of elements of any width as a []byte whose length counts those elements.
func binaryColumn(width int) column {
	return column{
		Field: arrow.Field{Type: arrow.BinaryTypes.Binary},
		put: putEach(func([]byte) bool { return false }, func(b array.Builder, value []byte) {
			b.(appender[[]byte]).Append(unsafe.Slice(unsafe.SliceData(value), len(value)*width))
		}),
		get: getEach(func(a arrow.Array, i int) []byte {
			value := a.(valuer[[]byte]).Value(i)
			return slices.Clone(value)[: len(value)/width : len(value)/width]
		}),
	}
}

func listColumn[T any](t arrow.DataType, nullable bool) column {
	return column{
		Field: arrow.Field{Type: t, Nullable: nullable},
		put: putEach(func(list []T) bool { return nullable && list == nil }, func(b array.Builder, list []T) {
			lists := b.(array.ListLikeBuilder)
			lists.Append(true)
			lists.ValueBuilder().(appender[T]).AppendValues(list, nil)
		}),
		get: getEach(func(a arrow.Array, i int) []T {
			lists := a.(array.ListLike)
			start, end := lists.ValueOffsets(i)
			list := make([]T, end-start)
			if numbers, ok := lists.ListValues().(interface{ Values() []T }); ok {
				copy(list, numbers.Values()[start:end])
				return list
			}
			for j := range list {
				list[j] = lists.ListValues().(valuer[T]).Value(int(start) + j)
			}
			return list
		}),
	}
}

func putEach[T any](isNull func(T) bool, put func(array.Builder, T)) func(array.Builder, cells) {
	return func(b array.Builder, c cells) {
		for i := range c.count {
			if value := *cell[T](c, i); isNull(value) {
				b.AppendNull()
			} else {
				put(b, value)
			}
		}
	}
}

// getEach leaves the zero value where the array is null.
func getEach[T any](get func(arrow.Array, int) T) func(arrow.Array, cells) {
	return func(a arrow.Array, c cells) {
		for i := range c.count {
			if a.IsValid(i) {
				*cell[T](c, i) = get(a, i)
			}
		}
	}
}
