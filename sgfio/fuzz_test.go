package sgfio

import (
	"bytes"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

func FuzzGames(f *testing.F) {
	files, _ := filepath.Glob("testdata/cases/*.sgf")
	for _, file := range files {
		f.Add(readFile(f, file))
	}
	f.Add([]byte("\xFF\xFE(\x00;\x00B\x00[\x00a\x00a\x00]\x00)\x00"))
	f.Add([]byte("(;PB[a[b]]C[c;B[aa];W[b(;GM[1]HA[5];W[aa]TB[bb:cc]\n(;SZ[9]DT[May 1, 1990]RE[白胜四分之三子]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		// The length chooses the option, so that a case is one file.
		encodings := []string{"", "", "", "shift_jis", "gbk", "utf-16le", "iso-2022-jp"}
		options := Options{Encoding: encodings[len(data)%len(encodings)]}
		original, pairs := bytes.Clone(data), 0
		for g, err := range options.Games(data) {
			pairs++
			if refusal, ok := errors.AsType[*Error](err); ok && g == nil {
				checkError(t, refusal)
			} else if err == nil && g != nil {
				checkGame(t, g)
			} else {
				t.Fatalf("got game %v with error %v", g, err)
			}
		}
		if pairs == 0 || !bytes.Equal(data, original) {
			t.Fatalf("got %d pairs, or the input changed", pairs)
		}
		checkFastPaths(t, data)
		checkStream(t, options, data)
	})
}

// checkStream slides a tiny window over the data. Sound games must come out as they do from a slice.
func checkStream(t *testing.T, options Options, data []byte) {
	tiny := windowSizes{step: 1 + len(data)%13, margin: 1 + len(data)%29, most: 40 + len(data)%200}
	pairs := 0
	for g, err := range options.stream(bytes.NewReader(data), tiny) {
		pairs++
		if refusal, ok := errors.AsType[*Error](err); ok {
			checkError(t, refusal)
		} else {
			checkGame(t, g)
		}
	}
	if pairs == 0 {
		t.Fatal("the stream gave nothing")
	}
	for g, err := range options.Games(data) {
		if err != nil || len(g.Warnings) > 0 || !record.IsASCII(data) || record.HasEncodingControls(data) {
			return
		}
	}
	// The margin has room for all that the parser looks at beyond a game.
	sliding := windowSizes{step: tiny.step, margin: len(data) + 1, most: record.MaxGameSize}
	thrice := bytes.Repeat(data, 3)
	got, want := spelt(options.stream(bytes.NewReader(thrice), sliding)), spelt(options.Games(thrice))
	if !slices.Equal(got, want) {
		t.Fatalf("a stream gives\n%v\nand a slice\n%v", got, want)
	}
}

func checkError(t *testing.T, e *Error) {
	if e.Reason == "" || e.Line < 1 || e.Message == "" || len(e.Message) > record.MaxText || !utf8.ValidString(e.Message) {
		t.Fatalf("bad error %#v", e)
	}
}

func checkGame(t *testing.T, g *game.Game) {
	texts := []string{g.BlackPlayer, g.WhitePlayer, g.BlackRank, g.WhiteRank, g.Event, g.Date, g.Rules, g.Result.Raw}
	for _, text := range append(texts, g.Warnings...) {
		if len(text) > record.MaxText || !utf8.ValidString(text) {
			t.Fatalf("bad text %q", text)
		}
	}
	if sum := g.Komi + g.Result.Margin; math.IsNaN(sum) || math.IsInf(sum, 0) || g.Result.Margin < 0 ||
		g.Result.Ending == "" || g.Handicap == 1 || (g.Year == 0) != (g.Date == "") {
		t.Fatalf("bad header %+v", g)
	}
	if !slices.IsSortedFunc(g.Setup, func(a, b game.Placement) int { return a.AfterMove - b.AfterMove }) {
		t.Fatalf("setup out of order: %v", g.Setup)
	}
	if _, _, err := finalStones(g); err != nil && !errors.Is(err, board.ErrOccupied) {
		t.Fatal(err)
	}
}

// checkFastPaths compares the parser's shortcuts with their plain twins.
func checkFastPaths(t *testing.T, data []byte) {
	s := scanner{data: data}
	if fast, plain := s.valueEnd(0), s.valueEndByCharacter(0); fast != plain {
		t.Fatalf("a value ends at %d on the fast path and %d on the plain one", fast, plain)
	}
	start := s.findTree(0)
	if start == len(data) {
		return
	}
	fast := parser{scanner: s, lookahead: len(data)}
	plain := parser{scanner: s, lookahead: len(data), plain: true}
	fast.parse(start, nil)
	plain.parse(start, nil)
	if !reflect.DeepEqual(fast.tree, plain.tree) {
		t.Fatalf("fast path: %+v\nplain path: %+v", fast.tree, plain.tree)
	}
}
