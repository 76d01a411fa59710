// Package table writes and reads slices of structs as Parquet or Arrow IPC files. It is the only
// package that imports Arrow, and knows nothing of the game: package schema declares the row types.
package table

import (
	"bufio"
	"fmt"
	"io"
	"reflect"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
)

// Format is a file format, and the extension of its files.
type Format string

// The formats.
const (
	Parquet Format = "parquet"
	Arrow   Format = "arrow"
	// Scratch is Arrow with no compression, for files that are soon removed. It is read as Arrow.
	Scratch Format = "scratch"
)

// groupBytes bounds the encoded size of a row group or record batch, and so a writer's memory.
const groupBytes = 2 << 20

// encoder gathers rows into groups and writes them in one format.
type encoder interface {
	add(rows cells)
	flush(rows int) error
	close() error
}

type encoderMaker func(io.Writer, []column) (encoder, error)

// Writer streams rows into one file. It keeps no reference to them.
type Writer struct {
	out               *bufio.Writer
	row               reflect.Type
	encoder           encoder
	pending, perGroup int
}

// NewWriter starts a file of rows of a struct type. listSize is the length of its fixed-size lists, if any.
func NewWriter(out io.Writer, format Format, row reflect.Type, listSize int) (*Writer, error) {
	switch format {
	case Arrow:
		return newWriter(out, row, listSize, ipcEncoder(ipc.WithLZ4()))
	case Scratch:
		return newWriter(out, row, listSize, ipcEncoder())
	}
	return newWriter(out, row, listSize, newDirectEncoder)
}

func newWriter(out io.Writer, row reflect.Type, listSize int, start encoderMaker) (w *Writer, err error) {
	columns := columnsOf(row, listSize)
	// A bufio.Writer keeps its first error, so Close reports one that an encoder lost.
	w = &Writer{out: bufio.NewWriterSize(out, 64<<10), row: row, perGroup: groupBytes / typicalBytes(columns)}
	w.encoder, err = start(w.out, columns)
	return w, err
}

func typicalBytes(columns []column) int {
	total := 0
	for _, c := range columns {
		switch t := c.Type.(type) {
		case *arrow.FixedSizeListType:
			total += 4 * int(t.Len())
		case *arrow.BinaryType:
			total += 361
		case *arrow.ListType:
			total += 64
		case *arrow.StringType, *arrow.Float64Type:
			total += 12
		case *arrow.Int64Type:
			total += 8
		default: // Other integers are delta-coded as they come.
			total += 2
		}
	}
	return total
}

// Append adds rows, which must be a slice of the Writer's row type.
func (w *Writer) Append(rows any) error {
	slice := reflect.ValueOf(rows)
	if slice.Type().Elem() != w.row {
		return fmt.Errorf("table: rows of %T for a file of %v", rows, w.row)
	}
	for done := 0; done < slice.Len(); {
		n := min(slice.Len()-done, w.perGroup-w.pending)
		w.encoder.add(cells{first: slice.Index(done).Addr().UnsafePointer(), stride: w.row.Size(), count: n})
		done, w.pending = done+n, w.pending+n
		if w.pending == w.perGroup {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Writer) flush() error {
	rows := w.pending
	if rows == 0 {
		return nil
	}
	w.pending = 0
	return w.encoder.flush(rows)
}

// Close ends the file, and does not close the io.Writer. The file is whole only if it returns nil.
func (w *Writer) Close() error {
	err := w.flush()
	if err == nil {
		err = w.encoder.close()
	}
	if cause := w.out.Flush(); cause != nil {
		return cause
	}
	return err
}
