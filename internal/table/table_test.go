package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

const testPoints = 6

// newParquetEncoder is the plain twin of directEncoder.
func newParquetEncoder(out io.Writer, columns []column) (encoder, error) {
	file, err := pqarrow.NewFileWriter(schemaOf(columns), out, parquetProperties(columns),
		pqarrow.NewArrowWriterProperties(pqarrow.WithStoreSchema()))
	return newRecordEncoder(columns, file), err
}

// direct has a column of each kind.
type direct struct {
	Wide   int64         `column:"wide"`
	Narrow int32         `column:"narrow"`
	Color  board.Color   `column:"color"`
	X      Null[int32]   `column:"x"`
	Value  Null[float64] `column:"value"`
	Text   string        `column:"text"`
	Stones []board.Color `column:"stones,binary"`
	Floats []float32     `column:"floats,fixed"`
	Flag   bool          `column:"flag"`
	Plain  float64       `column:"plain"`
	Name   string        `column:"name,null"`
	Owners []board.Color `column:"owners,null"`
	Points []board.Point `column:"points"`
	Raw    []float32     `column:"raw,null"`
	Words  []string      `column:"words"`
}

func randomRows(seed uint64, count int) []direct {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([]direct, count)
	for i := range rows {
		shift := (uint64(i/200) + seed) % 65 // Every bit width gets whole blocks.
		rows[i] = direct{
			Wide: int64(random.Uint64() >> shift), Narrow: int32(random.Uint32() >> (shift / 2)),
			Color: board.Color(random.IntN(3) - 1), X: Maybe(random.Int32N(19), seed%7 != 0 && random.IntN(9) > 0),
			Value: Maybe(random.NormFloat64(), random.IntN(3) > 0), Text: []string{"", "勢力"}[random.IntN(2)],
			Stones: []board.Color{1, -1, board.Color(random.IntN(2))}, Floats: make([]float32, testPoints),
		}
		r, length := &rows[i], random.IntN(4)
		r.Flag, r.Plain, r.Name = random.IntN(2) == 0, random.Float64(), []string{"", "a"}[random.IntN(2)]
		if i > 0 && seed%2 == 0 && random.IntN(300) > 0 { // Runs, as of game_id.
			r.Wide = rows[i-1].Wide
		}
		r.Points, r.Words = []board.Point{624, 0, 7}[:length], []string{"", "b", "c"}[:random.IntN(4)]
		if seed%5 != 4 && random.IntN(3) > 0 {
			r.Owners, r.Raw = r.Stones[:length], r.Floats[:length]
		}
		rows[i].Floats[random.IntN(testPoints)] = random.Float32()
	}
	return rows
}

func writeInPieces[Row any](w *Writer, rows []Row) error {
	for piece := 1; len(rows) > 0; piece = piece*3 + 1 {
		n := min(piece, len(rows))
		if err := w.Append(rows[:n]); err != nil {
			return err
		}
		rows = rows[n:]
	}
	return w.Close()
}

func readBack[Row any](t *testing.T, format Format, data []byte) (rows []Row, err error) {
	path := filepath.Join(t.TempDir(), "part")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	err = Read(File{Path: path, Format: format}, func(batch []Row) error {
		rows = append(rows, batch...)
		return nil
	})
	return rows, err
}

func TestDirectParquetEqualsTheLibrarys(t *testing.T) {
	gametest.Slow(t)
	for seed, count := range []int{300, 0, 1, 2, 33, 128, 129, 130, 257, 13000, 40000} {
		want := randomRows(uint64(seed), count)
		var fast, twin bytes.Buffer
		fastWriter, err1 := NewWriter(&fast, Parquet, reflect.TypeFor[direct](), testPoints)
		twinWriter, err2 := newWriter(&twin, reflect.TypeFor[direct](), testPoints, newParquetEncoder)
		if err := errors.Join(err1, err2, writeInPieces(fastWriter, want), writeInPieces(twinWriter, want)); err != nil {
			t.Fatal(err)
		}
		got, err1 := readBack[direct](t, Parquet, fast.Bytes())
		plain, err2 := readBack[direct](t, Parquet, twin.Bytes())
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(count, err)
		}
		if !reflect.DeepEqual(got, plain) || len(got) != count || count > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("%d rows came back changed", count)
		}
	}
}

func written[Row any](t *testing.T, format Format, rows []Row) *bytes.Buffer {
	var file bytes.Buffer
	w, err := NewWriter(&file, format, reflect.TypeFor[Row](), testPoints)
	if err := errors.Join(err, writeInPieces(w, rows)); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestALaterColumnIsOptionalInEarlierFilesOnly(t *testing.T) {
	type before struct {
		Old int32 `column:"old"`
	}
	type after struct {
		Old int32 `column:"old"`
		New int32 `column:"new" since:"2"`
	}
	for _, format := range []Format{Parquet, Arrow} {
		path := filepath.Join(t.TempDir(), "part")
		if err := os.WriteFile(path, written(t, format, []before{{7}}).Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
		var got []after
		keep := func(rows []after) error { got = append(got, rows...); return nil }
		if err := Read(File{Path: path, Format: format, Version: 1}, keep); err != nil || !reflect.DeepEqual(got, []after{{7, 0}}) {
			t.Errorf("%s: got %v, %v", format, got, err)
		}
		if err := Read(File{Path: path, Format: format, Version: 2}, keep); err == nil {
			t.Errorf("%s: a file of version 2 may lack the column", format)
		}
	}
}

func TestScratchFilesHoldSlicesOfStructs(t *testing.T) {
	type row struct {
		Pairs []struct{ A, B int64 } `column:"pairs,binary"`
	}
	want := []row{{[]struct{ A, B int64 }{{1, -2}, {3, 1 << 40}}}, {[]struct{ A, B int64 }{{5, 6}}}}
	if got, err := readBack[row](t, Arrow, written(t, Scratch, want).Bytes()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestNullsStayApartFromEmptyListsAndCutFilesFail(t *testing.T) {
	want := randomRows(3, 60)
	for _, format := range []Format{Parquet, Arrow} {
		file := written(t, format, want)
		if got, err := readBack[direct](t, format, file.Bytes()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", format, got, err)
		}
		for cut := 0; cut < file.Len(); cut += 997 {
			if _, err := readBack[direct](t, format, file.Bytes()[:cut]); err == nil {
				t.Errorf("%s cut at byte %d read without an error", format, cut)
			}
		}
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{ room int }

func (d *fullDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestNoWriteErrorIsLost(t *testing.T) {
	rows := randomRows(1, 25000)
	for name, start := range map[string]func(io.Writer) (*Writer, error){
		"direct": func(out io.Writer) (*Writer, error) {
			return NewWriter(out, Parquet, reflect.TypeFor[direct](), testPoints)
		},
		"arrow": func(out io.Writer) (*Writer, error) {
			return NewWriter(out, Arrow, reflect.TypeFor[direct](), testPoints)
		},
		"library": func(out io.Writer) (*Writer, error) {
			return newWriter(out, reflect.TypeFor[direct](), testPoints, newParquetEncoder)
		},
	} {
		write := func(out io.Writer) error {
			w, err := start(out)
			if err != nil {
				return err
			}
			return writeInPieces(w, rows)
		}
		var whole bytes.Buffer
		if err := write(&whole); err != nil {
			t.Fatal(err)
		}
		for room := whole.Len() - 1; room >= 0; room -= whole.Len() / 6 {
			if err := write(&fullDisk{room}); !errors.Is(err, errFull) {
				t.Errorf("%s with room for %d bytes: %v", name, room, err)
			}
		}
	}
}

// score is a row of a run's longest table.
type score struct {
	GameID int64 `column:"game_id"`
	Move   int32 `column:"move"`
	Model  int32 `column:"model"`
	Judged int32 `column:"judged"`
	Hits   int32 `column:"hits"`
	Misses int32 `column:"misses"`
	Black  int32 `column:"black"`
	White  int32 `column:"white"`
}

func BenchmarkWriteScores(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	rows := make([]score, 200_000)
	for i := range rows {
		move := int32(i % 200)
		near := func(value int32) int32 { return value + random.Int32N(9) }
		rows[i] = score{int64(i/600) << 20, move + 1, int32(i / 200 % 3), 350 - move, near(220 - move), near(90 - move/3), near(180 - move/2), near(180 - move/2)}
	}
	for name, start := range map[string]func() (*Writer, error){
		"direct":  func() (*Writer, error) { return NewWriter(io.Discard, Parquet, reflect.TypeFor[score](), 0) },
		"library": func() (*Writer, error) { return newWriter(io.Discard, reflect.TypeFor[score](), 0, newParquetEncoder) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w, err := start()
				if err := errors.Join(err, w.Append(rows), w.Close()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(rows))/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

func TestMessagesFollowOneAnother(t *testing.T) {
	var pipe bytes.Buffer
	arrays := map[string]Array{"a": ArrayOf([]int8{1, -1, 0}), "b": ArrayOf([]float32{1, 2, 3, 4, 5, 6})}
	for _, m := range []Message{{"first", 3, arrays}, {"second", 0, nil}} {
		if err := m.Write(&pipe); err != nil {
			t.Fatal(err)
		}
	}
	first, _ := ReadMessage(&pipe)
	second, _ := ReadMessage(&pipe)
	_, end := ReadMessage(&pipe)
	a, _ := ValuesOf[int8](first, "a", 3)
	_, wrongType := ValuesOf[int32](first, "b", 6)
	lists, _ := ValuesOf[float32](first, "b", 6)
	if first.Header != "first" || first.Rows != 3 || lists[5] != 6 ||
		second.Header != "second" || !slices.Equal(a, []int8{1, -1, 0}) || end == nil || wrongType == nil {
		t.Errorf("%v, %v, %v, %v, %v", first, second, a, end, wrongType)
	}
}

func TestADeltaPageNeverEndsWhereABlockWouldBegin(t *testing.T) {
	for _, count := range []int{0, 1, 1 + blockValues} {
		p := integerPage[int32]{count: count}
		header := len(binary.AppendUvarint(nil, uint64(count))) + 4
		if body := p.finish(nil).body; !bytes.Equal(body[header:], []byte{0, 0, 0}) {
			t.Errorf("a page of %d values is %v", count, body)
		}
	}
}
