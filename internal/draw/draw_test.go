package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

var writers = map[string]func(io.Writer, Board) error{"text": Text, "svg": SVG, "png": PNG}

func influenceBoard() Board {
	size, stones := gametest.Diagram(`
		. . . .
		X . . O
		. . . .`)
	return Board{Size: size, Stones: stones, Last: 7, Title: "a title", Values: []float32{
		1, 0.03, -0.03, -1,
		-1, 0, 0, 1,
		0, 0.032, -0.032, 0,
	}}
}

func written(t *testing.T, write func(io.Writer, Board) error, b Board) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, b); err != nil {
		t.Fatal(err)
	}
	return &out
}

func TestTextShowsFiveClasses(t *testing.T) {
	const want = `a title
   A B C D
 3 ■ ◆ ◇ □
 2 ● ┼ ┼ ○
 1 ┗ ■ □ ┛
Stones: ● Black  ○ White  (last move D2)
Influence: ■ Black  ◆ weak Black  ┼ none  ◇ weak White  □ White  (weak is under 0.031)
`
	if got := written(t, Text, influenceBoard()).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTextShowsOwnersAndDeadStones(t *testing.T) {
	size, stones := gametest.Diagram(`
		O X . O .
		. X . O X`)
	_, owners := gametest.Diagram(`
		X X . O O
		X X . O O`)
	const want = `   A B C D E
 2 △ ● ┯ ○ □
 1 ■ ● ┷ ○ ▲
Stones: ● Black  ○ White  ▲ dead Black  △ dead White
Territory: ■ Black  ┼ neither  □ White
`
	b := Board{Size: size, Stones: stones, Owners: owners, Dead: []board.Point{0, 9}, Last: board.Pass}
	if got := written(t, Text, b).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestPNGColoursEachPointBySideAndSize(t *testing.T) {
	b := influenceBoard()
	picture, err := png.Decode(written(t, PNG, b))
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range map[board.Point]color.Color{
		0: deepest[board.Black], 1: palest[board.Black], 2: palest[board.White], 3: deepest[board.White],
		5: paper, 9: tint(board.Black, 1),
	} {
		x, y := b.centre(b.Size.XY(p))
		if got := picture.At(int((x + cell/4).Dots(pngDPI)), int((y + cell/4).Dots(pngDPI))); got != want {
			t.Errorf("%s is %v, want %v", board.VertexName(b.Size, p), got, want)
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	b := influenceBoard()
	b.Title = "<script>勢力</script> & \x1b[2J\xff"
	const want = "<script>勢力</script> &  [2J\uFFFD"
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(written(t, SVG, b).Bytes(), &svg); err != nil || len(svg.Texts) == 0 || svg.Texts[0] != want {
		t.Errorf("the SVG has the texts %q and the error %v", svg.Texts, err)
	}
	if got := written(t, Text, b).String(); !strings.HasPrefix(got, want+"\n") {
		t.Errorf("the text is %q", got)
	}
}

func TestOddBoardsAreDrawn(t *testing.T) {
	for _, size := range []board.Size{{Width: 1, Height: 1}, {Width: 25, Height: 2}, {Width: 2, Height: 25}} {
		b := Board{Size: size, Stones: make([]board.Color, size.Points()), Values: make([]float32, size.Points())}
		b.Values[size.Points()-1], b.Values[0] = float32(math.Inf(1)), float32(math.NaN())
		for name, write := range writers {
			if written(t, write, b).Len() == 0 {
				t.Errorf("%s of %v is empty", name, size)
			}
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestErrorsNameTheirCause(t *testing.T) {
	faults := map[string]func(*Board){
		"board size":    func(b *Board) { b.Size.Width = 26 },
		"12 points":     func(b *Board) { b.Values = b.Values[1:] },
		"not both":      func(b *Board) { b.Owners = b.Stones },
		"off the board": func(b *Board) { b.Dead = []board.Point{12} },
		"threshold":     func(b *Board) { b.Threshold = math.NaN() },
	}
	for name, write := range writers {
		for want, spoil := range faults {
			b := influenceBoard()
			spoil(&b)
			if err := write(io.Discard, b); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want an error about %q", name, err, want)
			}
		}
		if err := write(fullDisk{}, influenceBoard()); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v, want the write error", name, err)
		}
	}
}
