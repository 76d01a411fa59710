package sgfio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// spelt gives every game and error in full.
func spelt(games iter.Seq2[*game.Game, error]) (lines []string) {
	for g, err := range games {
		lines = append(lines, fmt.Sprint(g, err))
	}
	return lines
}

// outcomes gives each game's number of moves, and each error's reason or text.
func outcomes(games iter.Seq2[*game.Game, error]) string {
	var words []string
	for g, err := range games {
		switch refusal, refused := errors.AsType[*Error](err); {
		case refused:
			words = append(words, refusal.Reason)
		case err != nil:
			words = append(words, err.Error())
		default:
			words = append(words, fmt.Sprint(len(g.Moves)))
		}
	}
	return strings.Join(words, " ")
}

func TestAStreamGivesWhatASliceGives(t *testing.T) {
	files, _ := filepath.Glob("testdata/cases/*.sgf")
	const plain = "(;GM[1]SZ[9]PB[Héron]\r;B[aa];W[bb](;B[cc])(;B[dd]))\n"
	collections := map[string][]byte{}
	for _, file := range files {
		collections[file] = bytes.Repeat(append(readFile(t, file), strings.Repeat(plain, 20)...), 3)
	}
	collections["UTF-16"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		Bytes(bytes.Repeat([]byte(plain+"(;B[zz])"), 200))
	options := Options{Encoding: "shift_jis"} // The detector's guess depends on how much it sees.
	for name, data := range collections {
		want := spelt(options.Games(data))
		for _, step := range []int{61, 1000} {
			sizes := windowSizes{step: step, margin: 600, most: record.MaxGameSize}
			if got := spelt(options.stream(iotest.HalfReader(bytes.NewReader(data)), sizes)); !slices.Equal(got, want) {
				t.Errorf("%s in steps of %d: got\n%v\nwant\n%v", name, step, got, want)
			}
		}
	}
}

func TestAStreamHasNoLimitOnGames(t *testing.T) {
	games := 0
	file := strings.Repeat("(;SZ[9];B[aa];W[bb];B[cc])", record.MaxGames+5)
	for _, err := range (Options{}).Stream(strings.NewReader(file)) {
		if err != nil {
			t.Fatal(err)
		}
		games++
	}
	if games != record.MaxGames+5 {
		t.Errorf("got %d games", games)
	}
}

// endless repeats a byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, len(p))), nil
}

func TestAStreamRefusesWhatIsOversizedOrCut(t *testing.T) {
	const good = "(;GM[1];B[aa])"
	long, failure := strings.Repeat("x", 2500), iotest.ErrReader(errors.New("failure"))
	for _, c := range []struct {
		start string
		rest  io.Reader
		want  string
	}{
		{good + "(;GM[1]C[" + long[:900] + "];B[aa];W[bb])" + good, nil, "1 2 1"},
		{good + "(;GM[1]C[" + long + "](;B[aa])(;B[bb]))" + good + good, nil, "1 file_too_large 1 1"},
		{good + long + good, nil, "1 file_too_large 1"},
		{good + "(;C[", endless('x'), "1 file_too_large"},
		{"", endless(' '), "file_too_large"},
		{good + "(;GM[1];B[a", failure, "1 failure"},
		{"(;GM[1];B[a" + good, failure, "truncated 1 failure"},
		{"", failure, "failure"},
		{"", nil, "not_sgf"},
	} {
		var source io.Reader = strings.NewReader(c.start)
		if c.rest != nil {
			source = io.MultiReader(source, c.rest)
		}
		if got := outcomes(Options{}.stream(source, windowSizes{step: 100, margin: 50, most: 1000})); got != c.want {
			t.Errorf("%.40q: got %s, want %s", c.start, got, c.want)
		}
	}
}

func TestABracketAndAParenthesisInAText(t *testing.T) {
	for text, want := range map[string]string{
		"(;GC[a fine (4 [points])]US[Wren];B[aa];W[bb])":       "2",
		"(;C[(a [b]) and (c [d]) too];B[aa];W[bb])":            "2",
		"(;C[smile :]) and :] again];B[aa];W[bb])(;GM[1];B[])": "2 1",
		"(;B[aa](;W[bb]C[((a [b]))];B[cc])(;W[dd]))":           "3",
		"(;B[aa]C[last (a [b])])":                              "1",
		"(;B[aa]C[end]) see [1] (;GM[1];B[aa];W[bb])":          "1 2",
		"(;B[aa]C[end]) ]":                                     "1",
	} {
		if got := outcomes(Games([]byte(text))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestKomiThatNamesItsGiver(t *testing.T) {
	for text, want := range map[string]string{
		"黒6目半": "6.5 true", "先番5目半コミ出し": "5.5 true", "黑贴3又3/4子": "7.5 true", "흑 덤 6집반": "6.5 true",
		"Black gives 7": "7 true", "白贴5目": "-5 true", "黒逆コミ5目": "-5 true", "黒5目コミもらい": "0 false",
		"White 6.5": "0 false",
	} {
		if got := fmt.Sprint(record.Komi(text, new(game.Game), 0, new(record.Warnings))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
