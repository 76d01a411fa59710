package formats

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"unicode/utf8"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func FuzzGIB(f *testing.F) {
	fuzz(f, gibFile, "\\HS\n\\[GAMETAG=W1,Z5,G65\\]\n\\GS\nINI 0 1 6\nSKI\nWIT\n\\GE")
}
func FuzzNGF(f *testing.F) {
	fuzz(f, ngfFile, "GI\nGIa 1d\nGI\xB0\xA1\nGI\nGI\nGI2006\nGI19\nGI3\nGI0\nGI6\nGI1\nPMABWREER\nIDB[1] B+R[EndTxt]")
}
func FuzzUGF(f *testing.F) {
	fuzz(f, ugfFile, "[Header]\nLang=gbk\nHdcp=5,\nDate=昭和三年\n[Data]\nQP,W1,1,0\n")
}
func FuzzOGS(f *testing.F) {
	fuzz(f, ogsFile, `[{"gamedata":{"handicap":3,"ogs_import":true,"moves":[[3,3]]}},{"original_sgf":"(;B[aa])"}]`)
}

func fuzz(f *testing.F, name, seed string) {
	f.Add([]byte(fixture(name)))
	f.Add([]byte(seed))
	f.Fuzz(func(t *testing.T, data []byte) {
		// The length chooses the option, so that a case is one file.
		encodings := []string{"", "", "", "shift_jis", "gbk", "utf-16le", "iso-2022-jp"}
		options, format := sgfio.Options{Encoding: encodings[len(data)%len(encodings)]}, Of(name)
		original, pairs := bytes.Clone(data), 0
		for g, err := range format.Games(options, data) {
			pairs++
			if refusal, ok := errors.AsType[*record.Error](err); ok && g == nil && refusal.Line >= 1 {
				checkTexts(t, refusal.Message)
			} else if err == nil && g != nil {
				checkGame(t, g)
			} else {
				t.Fatalf("got game %v with error %#v", g, err)
			}
		}
		isRecord := format.Recognizes == nil || format.Recognizes(data)
		if isRecord && pairs == 0 || !bytes.Equal(data, original) {
			t.Fatalf("got %d pairs, or the input changed", pairs)
		}
	})
}

func checkTexts(t *testing.T, texts ...string) {
	for _, text := range texts {
		if len(text) > record.MaxText || !utf8.ValidString(text) {
			t.Fatalf("bad text %q", text)
		}
	}
}

func checkGame(t *testing.T, g *game.Game) {
	checkTexts(t, g.BlackPlayer, g.WhitePlayer, g.BlackRank, g.WhiteRank, g.Event, g.Date, g.Rules, g.Result.Raw)
	checkTexts(t, g.Warnings...)
	if sum := g.Komi + g.Result.Margin; math.IsNaN(sum) || math.IsInf(sum, 0) || g.Result.Margin < 0 ||
		g.Result.Ending == "" || g.Handicap == 1 || (g.Year == 0) != (g.Date == "") {
		t.Fatalf("bad header %+v", g)
	}
	if err := new(game.Replay).Load(g); err != nil && !errors.Is(err, board.ErrOccupied) {
		t.Fatal(err)
	}
}
