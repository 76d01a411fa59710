package formats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

const (
	gibFile, ngfFile, ugfFile, ogsFile = "three_stones.gib", "even.ngf", "two_stones.ugi", "counted.json"
)

// inSGF is what each fixture holds, and the codes of its warnings.
var inSGF = map[string]string{
	gibFile: "(;SZ[19]GM[1]FF[4]CA[UTF-8]PB[otter(shy)]BR[2d]PW[두루미]WR[5단]EV[갈대배 친선 바둑 대회 결승 대국]" +
		"DT[2019-02-07]KM[0.5]HA[3]RE[W+4.5]AB[dp][pd][dd];W[pq];B[cf];W[];B[sa]) handicap_placed",
	ngfFile: "(;SZ[13]GM[1]FF[4]CA[UTF-8]PB[otter]BR[3K*]PW[old crane]WR[9DP]EV[Reed Cup]" +
		"DT[2019-02-07]KM[7.5]RE[Black wins by 2.5!];B[cj];W[jd];B[];W[ma])",
	ugfFile: "(;SZ[9]GM[1]FF[4]CA[UTF-8]PB[川獺]BR[初段]PW[能鶴]WR[3d?]EV[葦杯,決勝]" +
		"DT[2019-02-07]RU[JPN]KM[-3.5]HA[2]RE[B+12.50]AB[cg][gc]AW[ai];W[gg];B[cb];W[])",
	ogsFile: "(;SZ[5:4]GM[1]FF[4]CA[UTF-8]PB[otter]BR[1k]PW[crane]WR[1d]EV[Étang]" +
		"DT[2019-02-07]RU[japanese]KM[0.5]RE[W+5.5 points];B[ba];W[ca];B[bb];W[cb];B[bc];W[cc];B[bd];W[cd];" +
		"B[eb];W[];B[]TB[aa][ab][ac][ad]TW[da][ea][db][eb][dc][ec][dd][ed])",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

// spell gives each game as SGF with the codes of its warnings, and each refusal as its reason and line.
func spell(all games) string {
	var parts []string
	for g, err := range all {
		if refusal, ok := errors.AsType[*record.Error](err); ok {
			parts = append(parts, fmt.Sprint(refusal.Reason, " at ", refusal.Line))
		} else if err != nil {
			parts = append(parts, err.Error())
		} else {
			parts = append(parts, spellGame(g))
		}
	}
	return strings.Join(parts, ", ")
}

func spellGame(g *game.Game) string {
	text := strings.ReplaceAll(gametest.SGF(g, record.SGFHeader(g)), "\n", "")
	for _, warning := range g.Warnings {
		code, _, _ := strings.Cut(warning, ":")
		text += " " + code
	}
	return text
}

func read(name, text string) string { return spell(Of(name).Games(sgfio.Options{}, []byte(text))) }

func TestEachFormatIsReadHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, want := range inSGF {
		text := fixture(name)
		for how, saved := range map[string]string{
			"as it is": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":     strings.ReplaceAll(text, "\n", "\r"),
			"a mark": "\uFEFF" + text, "UTF-16": must(utf16.NewEncoder().String(text)),
			"blank lines": "\n\n" + text + "\n\n", "no last line end": strings.TrimSpace(text),
		} {
			streamed := spell(Of(name).Stream(sgfio.Options{}, iotest.OneByteReader(strings.NewReader(saved))))
			if got := read(strings.ToUpper(name), saved); got != want || streamed != want {
				t.Errorf("%s with %s:\ngot  %s\nand  %s\nwant %s", name, how, got, streamed, want)
			}
		}
	}
}

func TestLegacyEncodings(t *testing.T) {
	t.Parallel()
	guessed := strings.Replace(inSGF[gibFile], " handicap_placed", " encoding_guessed handicap_placed", 1)
	for _, c := range []struct {
		name, text, option string
		saved              encoding.Encoding
		want               string
	}{
		{gibFile, fixture(gibFile), "", korean.EUCKR, guessed},
		{gibFile, fixture(gibFile), "cp949", korean.EUCKR, inSGF[gibFile]},
		{ugfFile, fixture(ugfFile), "gbk", japanese.ShiftJIS, inSGF[ugfFile]},
		{ugfFile, strings.Replace(fixture(ugfFile), "Lang=SJIS", "", 1), "", japanese.ShiftJIS, inSGF[ugfFile]},
		{ogsFile, fixture(ogsFile), "gbk", simplifiedchinese.GB18030, inSGF[ogsFile]},
	} {
		data := must(c.saved.NewEncoder().Bytes([]byte(c.text)))
		if got := spell(Of(c.name).Games(sgfio.Options{Encoding: c.option}, data)); got != c.want {
			t.Errorf("%s in %v:\ngot  %s\nwant %s", c.name, c.saved, got, c.want)
		}
	}
}

func TestTheOlderNGFWithItsResultInAnotherEncoding(t *testing.T) {
	t.Parallel()
	text := "GI芦苇杯\nGI白鹤 五段\nGI水獭 初段\nGI\nGI\nGI2006-3-4\nGI19\nGI0\nGI0\nGI6\nGI1\nPMABBREER\nGI1\n" +
		must(simplifiedchinese.GBK.NewEncoder().String("IDB[1] 黑中盘胜[EndTxt]\n"))
	const want = "(;SZ[19]GM[1]FF[4]CA[UTF-8]PB[水獭]BR[初段]PW[白鹤]WR[五段]EV[芦苇杯]DT[2006-03-04]KM[6.5]" +
		"RE[黑中盘胜];B[qd]) colors_assumed"
	if got := read(ngfFile, text); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// A change lists texts of a fixture and their replacements, as "old|new|old|new". Each case names
// a part of what must then be read.
func TestChangedRecords(t *testing.T) {
	t.Parallel()
	const (
		onBoard19 = `"width": 5, "height": 4|"width": 19, "height": 19`
		onBoard9  = `"width": 5, "height": 4|"width": 9, "height": 9`
		chinese   = "japanese|chinese|"
		moves     = `"moves": [|"other": [|"game_id": 7|"moves": `
		noState   = `"initial_state": {"black": "", "white": ""},|`
	)
	for name, cases := range map[string][]struct{ change, want string }{
		gibFile: {
			{"GRLT:1|GRLT:3", "RE[B+R]"},
			{"GRLT:1|GRLT:8", "RE[W+T]"},
			{"GRLT:1|GRLT:6", "RE[W+F]"},
			{"ZIPSU:45|ZIPSU:0", "RE[W+]"},
			{"GRLT:1|GRLT:255", "RE[백 4집반승]"},
			{"DUM:0|DUM:5", "komi_unknown"},
			{"BLV:19|BLV:17", "BR[1k]"},
			{"BLV:19|BLV:28", "BR[2p]"},
			{`GAMEBLACKNAME=otter(shy)|X=`, "PB[otter]"},
			{"GAMEINFOMAIN=|GAMETAG=S0,D0,G65,W0,Z15,", "KM[6.5]HA[3]RE[B+1.5]"},
			{"2 2 15 16|2 2 3 3", "AB[dp][pd][pp];W[dd]"},
			{"STO 0 2 2 15 16|SKI 0 2", ";W[];B[cf]"},
			{"SKI 0 4|WIT 0 4", ";W[pq];B[sa]) move_undone"},
			{"SKI 0 4|XYZ 1", "stray_text"},
			{"GAMEDATE=|X=|GDATE:|X:|GAMEINFOMAIN=|GAMETAG=S0,\t\tC2009:01:31:17:56,", "DT[2009-01-31]"},
			{"TCNT:3|TCNT:9", "moves_missing"},
			{"GBKIND:0|LINE:13", "off_board at 16"},
			{"GBKIND:0|LINE:99", "bad_board_size at 12"},
			{"3 1 2 5|3 1 2", "bad_syntax at 17"},
			{"3 1 2 5|3 7 2 5", "bad_syntax at 17"},
			{`\GE|`, "truncated at 21"},
			{`\HS|`, "not_sgf at 1"},
		},
		ngfFile: {
			{"org\n0|org\n1", "KM[7]"},
			{"\n7\n|\n5.5\n", "KM[5.5]"},
			{"Black wins by 2.5!|White wins by  resign!", "RE[White"},
			{"Reed Cup|", "WR[9DP]DT"},
			{"otter       3K*|shy otter", "PB[shy otter]PW"},
			{"\n13\n|\n19\n|org\n0|org\n2|PMABBDKKD|PMABWDKKD", "AB[dp][pd];W[cj]"},
			{"org\n0|org\n5|PMABBDKKD|PMABWCKKC|KEEK|KFFK", "AB[dj][jd][dd][jj][gg];W[bj]"},
			{"\n13\n|\n15\n|org\n0|org\n2|PMABBDKKD|PMABWDKKD", "handicap_missing"},
			{"PMACWKEEK\n|", "moves_missing"},
			{"PMAEWNBBN\n|", "moves_missing"},
			{"PMAEWNBBN|PMAEWN", "bad_syntax at 16"},
			{"PMAEWNBBN|PMABWNBBN", "bad_syntax at 16"},
			{"PMAEWNBBN|PMAEWOBBO", "off_board at 16"},
			{"PMABBDKKD|PMABB?KK?", "bad_syntax at 13"},
			{"\n10\n|\n", "not_sgf at 1"},
			{"\n13\n|\n40\n", "bad_board_size"},
		},
		ugfFile: {
			{"B,12.50|W,C", "RE[W+R]"},
			{"B,12.50|B,F", "RE[B+F]"},
			{"B,12.50|D,0", "RE[Draw]"},
			{"B,12.50|N,", "RE[Void]"},
			{"B,12.50|N1,", "RE[Void]"},
			{"B,12.50|P,", "RE[?]"},
			{"=IGS|=JPN", "AB[cc][gg]AW[aa];W[gc];B[ch]"},
			{"Moves=3|Moves=4", "moves_missing"},
			{"CH,B1,2,7|CH,B", "bad_syntax at 21"},
			{"CH,B1,2|CH,B1,1", "bad_syntax at 21"},
			{"CH,|CJ,", "off_board at 21"},
			{"0,PLAIN_UGF_FILE|1,X", "scrambled_record at 16"},
			{"[Data]|[Dat", "truncated"},
			{"[Header]|", "not_sgf at 1"},
		},
		ogsFile: {
			{"5.5 points|Resignation", "RE[W+Resignation];"},
			{"5.5 points|Cancellation", "RE[Void]"},
			{"5.5 points|0 points", "RE[Draw]"},
			{`"winner": 4|"winner": 3`, "RE[B+5.5 points]"},
			{"5.5 points|Timeout", ";B[])"},
			{"finished|stone removal", ";B[])"},
			{`"score"|"other"`, ";B[])"},
			{"aaabacad|aaabacda", ";B[]) bad_marks"},
			{"aaabacad|zz", ";B[]) bad_marks"},
			{"29.9|0.1", "BR[30k]"},
			{"29.9|null", "PB[otter]PW"},
			{`29.9|45, "professional": true`, "BR[9p]"},
			{"29.9|1043", "BR[7p]"},
			{`29.9|39, "pro": 1`, "BR[3p]"},
			{"29.9|-999", "PB[otter]PW"},
			{`player": "black"|player": "white"`, ";W[ba];B[ca]"},
			{`"white": ""|"white": "aaea"`, "AW[aa][ea];B[ba]"},
			{`"handicap": 0|"handicap": 2, "free_handicap_placement": true`, "AB[ba][ca];W[bb];B[cb]"},
			{`"handicap": 0|"handicap": 3|` + onBoard19 + "|" + noState, "AB[dp][pd][pp];W[ba]"},
			{`"handicap": 0|"handicap": 2, "ogs_import": true|` + onBoard19 + "|" + noState, "AB[dd][pp];W[ba]"},
			{`"handicap": 0|"handicap": 3|` + onBoard9 + "|" + noState, "AB[cg][gc][gg];W[ba]"},
			{noState + `|"handicap": 0|"handicap": 2`, "AB[ba][ca];W[bb]"},
			{chinese + `"handicap": 0|"handicap": 2`, "AB[ba][ca];W[bb]"},
			{`japanese|nz|"handicap": 0|"handicap": 2|[2, 0, 9]|[-1, -1], [2, 0]`, "AB[ba][ca];W[bb]"},
			{chinese + `"handicap": 0|"handicap": 2, "ogs_import": true|` + onBoard19 + "|" + noState, "AB[dd][pp];W[ba]"},
			{chinese + `"handicap": 0|"handicap": 2|"black": ""|"black": "aaad"|player": "black"|player": "white"`,
				"AB[aa][ad];W[ba]"},
			{chinese + `"handicap": 0|"handicap": 1|[1, 0, 9]|[-1, -1], [1, 0]`, "points];B[ba];W[ca]"},
			{chinese + `"handicap": 0|"handicap": 1`, "handicap_compensated"},
			{chinese + `"handicap": 0|"handicap": 2, "score_handicap": false`, "handicap_not_compensated"},
			{chinese + `"black": ""|"black": "aaad"`, "handicap_not_compensated"},
			{moves + `"ba..!2cc!0baabtt"`, ";B[ba];W[];AW[cc]AE[ba];B[ab];W[]"},
			{moves + `[{"x": 1, "y": 0}, {"x": 2, "y": 2, "color": 1, "edited": true}, {"x": -1, "y": -1}]`,
				";B[ba];AB[cc];W[]"},
			{moves + `"bac"`, "bad_syntax at 1"},
			{moves + `[null]`, "bad_syntax at 1"},
			{`"game_id": 7|"original_sgf": "(;CA[gbk]PB[é];W[aa])"`, "PB[é];W[aa])"},
			{`"game_id": 7|"original_sgf": "(;B[11])"`, "bad_point at 1"},
			{`"game_id": 7|"rules": 1, "gamedata": {"moves": [[0, 1]]}`, "(;SZ[19]GM[1]FF[4]CA[UTF-8];B[ab])"},
			{"[1, 2, 9]|[1]", "bad_syntax at 1"},
			{"[1, 2, 9]|[5, 2]", "off_board at 1"},
			{"[1, 2, 9]|[1, 2,, 9]", "bad_syntax at 9"},
			{`"width": 5|"width": 52`, "bad_board_size at 1"},
			{`"japanese"|[]`, "bad_syntax at 1"},
			{`"moves"|"m"`, "empty_game"},
			{`"width": 5|"width": 5.0|0.5|5E-1|"winner": 4|"winner": 4.0|[1, 2,|[1.0, 2,`, inSGF[ogsFile]},
			{"1549531800|1549531800000", "DT[2019-02-07]"},
			{`"white": ""|"white": "a"`, "bad_point at 1"},
			{"\n}|", "truncated at 1"},
		},
	} {
		for _, c := range cases {
			text := strings.NewReplacer(strings.Split(c.change, "|")...).Replace(fixture(name))
			if got := read(name, text); !strings.Contains(got, c.want) || text == fixture(name) {
				t.Errorf("%s with %q:\ngot  %s\nwant %s", name, c.change, got, c.want)
			}
		}
	}
}

func oneLine() string {
	var line bytes.Buffer
	if err := json.Compact(&line, []byte(fixture(ogsFile))); err != nil {
		panic(err)
	}
	return line.String() + "\n"
}

func TestADamagedGameCostsNoOther(t *testing.T) {
	t.Parallel()
	gib, ugf, line := fixture(gibFile), fixture(ugfFile), oneLine()
	for _, c := range []struct{ name, text, want string }{
		{gibFile, gib + "\\HS\n\\HE\n" + gib, "@, truncated at 23, @"},
		{ugfFile, ugf + "[Header]\n" + ugf, "@, truncated at 26, @"},
		{ngfFile, fixture(ngfFile) + fixture(ngfFile), "bad_syntax at 29"},
		{ogsFile, line + line[:99] + "\n" + line + "junk\n{}\n" + line,
			"@, bad_syntax at 2, @, bad_syntax at 4, empty_game at 5, @"},
		{ogsFile, fixture(ogsFile) + fixture(ogsFile), "@, @"},
		{ogsFile, "[" + line + "," + line + "]", "@, @"},
		{gibFile, `\HS`, "truncated at 1"},
		{gibFile, "(;B[aa])", "(;SZ[19]GM[1]FF[4]CA[UTF-8];B[aa])"},
	} {
		if got := strings.ReplaceAll(read(c.name, c.text), inSGF[c.name], "@"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAFailingSourceComesLast(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{ogsFile: inSGF[ogsFile] + ", cut", gibFile: "cut"} {
		text := fixture(name) + fixture(name)[:50]
		source := io.MultiReader(strings.NewReader(text), iotest.ErrReader(errors.New("cut")))
		if got := spell(Of(name).Stream(sgfio.Options{}, source)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	moves := func(count int) string { return `{"moves": [` + strings.Repeat("[0,0],", count) + "[0,0]]}\n" }
	for _, c := range []struct{ name, text, want string }{
		{gibFile, "\\HS\n\\GS\n" + strings.Repeat("SKI\n", record.MaxMoves+1), "too_many_moves at 20003"},
		{ugfFile, "[Header]\n[Data]\n" + strings.Repeat("AA,B1,0\n", record.MaxSetup+1), "too_much_setup at 20003"},
		{ogsFile, moves(record.MaxMoves) + moves(30*record.MaxMoves), "too_many_moves at 1, too_many_moves at 2"},
		{ogsFile, strings.Repeat("{}\n", 5*record.MaxRefused), "empty_game at 1000, too_many_errors at 1001"},
		{ngfFile, strings.Repeat("雲", record.MaxText) + fixture(ngfFile), " text_cut"},
	} {
		if got := read(c.name, c.text); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got[max(len(got)-80, 0):], c.want)
		}
	}
}

// blanks is a file with no end.
type blanks struct{}

func (blanks) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte(" "), len(p))), nil }

func TestAnOversizedGameIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 400 MiB")
	}
	t.Parallel()
	recovers := io.MultiReader(io.LimitReader(blanks{}, record.MaxGameSize), strings.NewReader("\n"+oneLine()))
	for _, c := range []struct {
		name   string
		source io.Reader
		want   string
	}{
		{gibFile, blanks{}, "file_too_large at 1"}, {ogsFile, blanks{}, "file_too_large at 1"},
		{ogsFile, recovers, "file_too_large at 1, " + inSGF[ogsFile]},
	} {
		if got := spell(Of(c.name).Stream(sgfio.Options{}, c.source)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestOnlyOGSsJSONIsRecognized(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		fixture(ogsFile): true,
		`{"white_player_id": 1, "game_id": 2, "mo`:                true,
		`{"moves":[],"width":9,"komi":7}`:                         true,
		`{"name": "notes"}`:                                       false,
		`{"moves": [["B", "Q4"]], "komi": 7.5, "boardXSize": 19}`: false,
		`{"results": [{"width": 19, "komi": "6.5"}]}`:             false,
	} {
		if got := Of(ogsFile).Recognizes([]byte(text)); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
