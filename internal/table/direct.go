package table

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"io"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

const parquetMagic = "PAR1"

// directEncoder writes Parquet. It encodes values straight from the rows, one page for each
// column of a row group, and leaves the schema, headers and footer to the library.
// The tests compare it with its plain twin, the library's own writer.
type directEncoder struct {
	out     *countingWriter
	columns []column
	footer  *metadata.FileMetaDataBuilder
	groups  int16
	*workspace
	spares *sync.Pool
}

// workspace is an encoder's memory, which the next file of the same schema reuses.
type workspace struct {
	pages           []pageEncoder
	raw, compressed []byte
}

// workspaces holds a *sync.Pool for each schema.
var workspaces sync.Map

func sparesFor(schema *arrow.Schema) *sync.Pool {
	pool, _ := workspaces.LoadOrStore(schema.String(), &sync.Pool{New: func() any {
		w := &workspace{}
		for _, field := range schema.Fields() {
			w.pages = append(w.pages, newPageEncoder(field.Type, field.Nullable))
		}
		return w
	}})
	return pool.(*sync.Pool)
}

func newDirectEncoder(out io.Writer, columns []column) (encoder, error) {
	schema, properties := schemaOf(columns), parquetProperties(columns)
	layout, err := pqarrow.ToParquet(schema, properties, pqarrow.DefaultWriterProps())
	if err != nil {
		return nil, err
	}
	// Readers restore fixed-size lists from the Arrow schema.
	var stored bytes.Buffer
	if err := ipc.NewWriter(&stored, ipc.WithSchema(schema)).Close(); err != nil {
		return nil, err
	}
	keys := metadata.NewKeyValueMetadata()
	if err := keys.Append("ARROW:schema", base64.StdEncoding.EncodeToString(stored.Bytes())); err != nil {
		return nil, err
	}
	e := &directEncoder{
		out: &countingWriter{out: out}, columns: columns,
		footer: metadata.NewFileMetadataBuilder(layout, properties, keys),
	}
	e.spares = sparesFor(schema)
	e.workspace = e.spares.Get().(*workspace)
	_, err = io.WriteString(e.out, parquetMagic)
	return e, err
}

func (e *directEncoder) add(rows cells) {
	for i, c := range e.columns {
		e.pages[i].add(rows.field(c.offset))
	}
}

func (e *directEncoder) flush(rows int) error {
	group := e.footer.AppendRowGroup()
	group.SetNumRows(rows)
	for i, encoder := range e.pages {
		p := encoder.finish(e.raw[:0])
		e.raw = p.body
		if err := e.writeChunk(group.NextColumnChunk(), int16(i), p); err != nil {
			return err
		}
	}
	e.groups++
	return group.Finish(0, e.groups-1)
}

func (e *directEncoder) writeChunk(chunk *metadata.ColumnChunkMetaDataBuilder, ordinal int16, p page) error {
	writer, err := file.NewPageWriter(e.out, compress.Codecs.Zstd, compress.DefaultCompressionLevel, chunk,
		e.groups, ordinal, memory.DefaultAllocator, false, nil, nil)
	if err != nil {
		return err
	}
	if p.stats.IsSet() {
		chunk.SetStats(p.stats)
	}
	if p.dictionary != nil {
		entries := int32(len(p.dictionary) / arrow.Int64SizeBytes)
		dictionary := file.NewDictionaryPage(memory.NewBufferBytes(p.dictionary), entries, parquet.Encodings.Plain)
		if _, err := writer.WriteDictionaryPage(dictionary); err != nil {
			return err
		}
	}
	e.compressed = zstdFrame(p.body, e.compressed)
	body := memory.NewBufferBytes(e.compressed)
	levels := parquet.Encodings.RLE
	data := file.NewDataPageV1(body, int32(p.values), p.encoding, levels, levels, int32(len(p.body)))
	if _, err := writer.WriteDataPage(data); err != nil {
		return err
	}
	return writer.Close(p.dictionary != nil, false)
}

func (e *directEncoder) close() error {
	e.spares.Put(e.workspace) // The last flush has emptied it.
	e.workspace = nil
	footer, err := e.footer.Finish()
	if err != nil {
		return err
	}
	length, err := footer.WriteTo(e.out, nil)
	if err != nil {
		return err
	}
	_, err = e.out.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(length)), parquetMagic...))
	return err
}

type countingWriter struct {
	out     io.Writer
	written int64
}

func (w *countingWriter) Write(data []byte) (int, error) {
	n, err := w.out.Write(data)
	w.written += int64(n)
	return n, err
}

// Tell is the offset of the next byte.
func (w *countingWriter) Tell() int64 { return w.written }

// parquetProperties are what the footer says of each column, and what the twin is given.
func parquetProperties(columns []column) *parquet.WriterProperties {
	options := []parquet.WriterProperty{
		parquet.WithCompression(compress.Codecs.Zstd),
		parquet.WithDictionaryDefault(false),
		parquet.WithStats(false),
	}
	for _, c := range columns {
		path, leaf := c.Name, c.Type
		if list, ok := leaf.(arrow.ListLikeType); ok {
			path, leaf = path+".list.element", list.Elem()
		}
		if arrow.IsInteger(leaf.ID()) {
			options = append(options, parquet.WithStatsFor(path, path == c.Name))
		}
		if leaf.ID() == arrow.INT64 {
			options = append(options, parquet.WithDictionaryFor(path, true))
		} else if arrow.IsInteger(leaf.ID()) {
			options = append(options, parquet.WithEncodingFor(path, parquet.Encodings.DeltaBinaryPacked))
		}
	}
	return parquet.NewWriterProperties(options...)
}
