package table

import (
	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/metadata"
)

// pageEncoder turns one column's values into the body of a version 1 data page.
type pageEncoder interface {
	add(values cells)
	// finish appends the body to out, and starts a new page.
	finish(out []byte) page
}

type page struct {
	body     []byte
	values   int
	encoding parquet.Encoding
	// dictionary holds the int64 values that the body points to, or is nil.
	dictionary []byte
	stats      metadata.EncodedStatistics
}

func newPageEncoder(t arrow.DataType, nullable bool) pageEncoder {
	switch t.ID() {
	case arrow.BOOL:
		return numberPage[bool](&boolPage{}, nullable)
	case arrow.INT8:
		return &integerPage[int8]{}
	case arrow.INT16:
		return &integerPage[int16]{}
	case arrow.INT64:
		return &longPage{}
	case arrow.FLOAT32:
		return &floatPage{}
	case arrow.BINARY:
		return &plainPage[[]byte]{encode: appendBytes[[]byte]}
	case arrow.INT32:
		return numberPage[int32](&integerPage[int32]{}, nullable)
	case arrow.FLOAT64:
		return numberPage[float64](&plainPage[float64]{encode: appendFloat}, nullable)
	case arrow.STRING:
		texts := &plainPage[string]{encode: appendText}
		if nullable {
			return &nullablePage[string]{isNull: func(text *string) bool { return *text == "" }, present: texts}
		}
		return texts
	}
	return newListEncoder(t.(arrow.ListLikeType), nullable)
}

func newListEncoder(t arrow.ListLikeType, nullable bool) pageEncoder {
	elements, size := newPageEncoder(t.Elem(), false), 0
	if fixed, ok := t.(*arrow.FixedSizeListType); ok {
		size = int(fixed.Len())
	}
	switch t.Elem().ID() {
	case arrow.INT8:
		return &listPage[int8]{nullable: nullable, elements: elements}
	case arrow.INT16:
		return &listPage[int16]{nullable: nullable, elements: elements}
	case arrow.INT32:
		return &listPage[int32]{nullable: nullable, elements: elements}
	case arrow.FLOAT32:
		return &listPage[float32]{nullable: nullable, elements: elements, size: size}
	}
	return &listPage[string]{nullable: nullable, elements: elements}
}
