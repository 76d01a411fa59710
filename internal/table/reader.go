package table

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

// ErrStop, returned by a visitor, ends Read early and without an error.
var ErrStop = errors.New("stop reading")

// File is a stored file of rows.
type File struct {
	Path   string
	Format Format
	// Version says which columns it may lack: see columnsOf.
	Version int
	// Only, unless it is nil, has the rows that Read gives, in order. No batch then crosses the end of a span.
	Only []Span
}

// Span is the rows from First up to End.
type Span struct{ First, End int64 }

// Read visits a file's rows in batches, which the visitor may keep. Row may have fewer
// columns than the file. If names are given, only those columns are filled in.
func Read[Row any](f File, visit func([]Row) error, names ...string) error {
	columns := slices.DeleteFunc(columnsOf(reflect.TypeFor[Row](), 1), func(c column) bool {
		return c.since > f.Version || len(names) > 0 && !slices.Contains(names, c.Name)
	})
	in, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer in.Close()
	var batches batchReader
	for {
		var rows []Row
		err := guard(func() (err error) {
			if batches == nil {
				if batches, err = openBatches(in, f.Format, columns); err != nil {
					return err
				}
				if f.Only != nil {
					batches = &spanReader{whole: batches, spans: f.Only}
				}
			}
			rows, err = nextRows[Row](batches, columns)
			return err
		})
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a file cut short.
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read %s: %w", f.Path, err)
		}
		if err := visit(rows); errors.Is(err, ErrStop) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// guard turns the library's panics on a damaged file into errors.
func guard(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged: %v", cause)
		}
	}()
	return read()
}

type batchReader interface {
	Read() (arrow.RecordBatch, error)
}

// spanReader gives some rows of another reader, which saves making a struct of each of the rest.
type spanReader struct {
	whole batchReader
	spans []Span
	// batch has the rows of held.
	batch arrow.RecordBatch
	held  Span
	// next is the first row that has not been passed.
	next int64
}

func (r *spanReader) Read() (_ arrow.RecordBatch, err error) {
	for len(r.spans) > 0 && r.next >= r.spans[0].End {
		r.spans = r.spans[1:]
	}
	if len(r.spans) == 0 {
		return nil, io.EOF
	}
	first := max(r.next, r.spans[0].First)
	for r.held.End <= first {
		if r.batch, err = r.whole.Read(); err != nil {
			return nil, err
		}
		r.held = Span{r.held.End, r.held.End + r.batch.NumRows()}
	}
	r.next = min(r.spans[0].End, r.held.End)
	return r.batch.NewSlice(first-r.held.First, r.next-r.held.First), nil
}

func openBatches(in *os.File, format Format, columns []column) (batchReader, error) {
	if format == Arrow {
		return ipc.NewFileReader(in)
	}
	parquetFile, err := file.NewParquetReader(in)
	if err != nil {
		return nil, fmt.Errorf("not a whole Parquet file: %w", err)
	}
	layout := parquetFile.MetaData().Schema
	leaves := []int{}
	for i := range layout.NumColumns() {
		name := layout.ColumnRoot(i).Name()
		if slices.ContainsFunc(columns, func(c column) bool { return c.Name == name }) {
			leaves = append(leaves, i)
		}
	}
	properties := pqarrow.ArrowReadProperties{BatchSize: int64(groupBytes / typicalBytes(columns))}
	reader, err := pqarrow.NewFileReader(parquetFile, properties, memory.DefaultAllocator)
	if err != nil {
		return nil, err
	}
	return reader.GetRecordReader(context.Background(), leaves, nil)
}

func nextRows[Row any](batches batchReader, columns []column) ([]Row, error) {
	batch, err := batches.Read()
	if err != nil || batch.NumRows() == 0 {
		return nil, err
	}
	rows := make([]Row, batch.NumRows())
	for _, c := range columns {
		found := batch.Schema().FieldIndices(c.Name)
		if len(found) != 1 {
			return nil, fmt.Errorf("it has no column %q", c.Name)
		}
		c.get(batch.Column(found[0]), cellsOf(rows).field(c.offset))
	}
	return rows, nil
}

// Count gives a file's number of rows, and fails if the file is not whole.
func Count(f File) (rows int64, err error) {
	in, err := os.Open(f.Path)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	err = guard(func() error {
		if f.Format == Arrow { // Its footer has no count.
			return Read(f, func(batch []struct{}) error {
				rows += int64(len(batch))
				return nil
			})
		}
		parquetFile, err := file.NewParquetReader(in)
		if err == nil {
			rows = parquetFile.NumRows()
		}
		return err
	})
	return rows, err
}
