package table

import (
	"io"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// recordEncoder builds Arrow record batches and hands them to one of the library's writers.
type recordEncoder struct {
	columns []column
	builder *array.RecordBuilder
	file    recordWriter
}

type recordWriter interface {
	Write(arrow.RecordBatch) error
	Close() error
}

func newRecordEncoder(columns []column, file recordWriter) encoder {
	return &recordEncoder{columns, array.NewRecordBuilder(memory.DefaultAllocator, schemaOf(columns)), file}
}

func ipcEncoder(options ...ipc.Option) encoderMaker {
	return func(out io.Writer, columns []column) (encoder, error) {
		file, err := ipc.NewFileWriter(out, append(options, ipc.WithSchema(schemaOf(columns)))...)
		return newRecordEncoder(columns, file), err
	}
}

func (e *recordEncoder) add(rows cells) {
	for i, c := range e.columns {
		c.put(e.builder.Field(i), rows.field(c.offset))
	}
}

func (e *recordEncoder) flush(int) error {
	batch := e.builder.NewRecordBatch()
	defer batch.Release()
	return e.file.Write(batch)
}

func (e *recordEncoder) close() error { return e.file.Close() }
