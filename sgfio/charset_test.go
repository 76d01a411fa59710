package sgfio

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// blackPlayers gives each game as its black player and warning codes.
func blackPlayers(o Options, data string) string {
	var parts []string
	for g, err := range o.Games([]byte(data)) {
		if err != nil {
			return err.Error()
		}
		parts = append(parts, g.BlackPlayer+codes(g.Warnings))
	}
	return strings.Join(parts, ", ")
}

func TestChoiceOfEncoding(t *testing.T) {
	const name, plain = "\xD4\xC6\xD6\xD0", "(;GM[1]FF[4]SZ[19]PB[雲];B[aa];W[bb])" // The name is 云中 in GBK.
	sentence := string(encode(t, simplifiedchinese.GBK, "(;EV[第三届青竹杯全国业余围棋公开赛]PB[云中])"))
	unmarked := string(encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), plain))
	shifted := string(encode(t, japanese.ISO2022JP, "PB[江霧];B[aa])"))
	for _, c := range []struct{ why, option, data, want string }{
		{"CA before the option", "big5", "(;CA[GBK]PB[" + name + "])", "云中"},
		{"UTF-8 before the option", "big5", "(;PB[云中])", "云中"},
		{"the option before the detector", "latin1", "(;PB[" + name + "])", "ÔÆÖÐ"},
		{"the detector", "", sentence, "云中 encoding_guessed"},
		{"names alone", "", string(encode(t, korean.EUCKR, "(;PB[이기수]BR[9단]PW[김하나])")), "이기수 encoding_guessed"},
		{"a Western name alone", "", "(;PB[M\xFCller])", "Müller encoding_guessed"},
		{"one guess for a file", "", "(;PB[" + name + "])(;PB[雲])" + sentence,
			"云中 encoding_guessed, 雲, 云中 encoding_guessed"},
		{"bytes of no encoding", "", "(;PB[\xFF\x81\xFF])", "\uFFFD\uFFFD encoding_guessed text_damaged"},
		{"unknown CA", "gbk", "(;CA[ANSI]PB[" + name + "])", "云中 encoding_overridden"},
		{"CA of ASCII", "gbk", "(;CA[US-ASCII]PB[" + name + "])", "云中 encoding_overridden"},
		{"CA of UTF-16 in bytes", "gbk", "(;CA[UTF-16]PB[" + name + "])\x00", "云中 encoding_overridden"},
		{"a wrong CA is followed", "gbk", "(;CA[ISO-8859-1]PB[" + name + "])", "ÔÆÖÐ"},
		{"a code page", "", "(;CA[CP936]PB[" + name + "])", "云中"},
		{"a one-byte encoding", "", "(;CA[koi8-r]PB[\xF1\xCE])", "Ян"},

		{"CA left behind", "", "(;CA[gb2312]PB[云中])", "云中 encoding_overridden"},
		{"one-byte CA left behind", "", "(;CA[ISO-8859-1]PB[Zoë])", "Zoë encoding_overridden"},
		{"CA left behind a mark", "", "\uFEFF(;CA[GBK]PB[Zoë])", "Zoë encoding_overridden"},
		{"UTF-8 by chance", "", "(;CA[GBK]PB[\xCA\xAF\xC3\xAB])", "石毛"},
		{"a cut name after a mark", "gbk", "\uFEFF(;PB[云\xE4\xB8])", "云\uFFFD text_damaged"},

		{"escaped second backslash", "", "(;CA[SJIS]PB[\x94\\\\]PW[x];B[aa])", "能"},
		{"escaped second bracket", "", "(;CA[SJIS]PB[\x8D\\]]PW[x];B[aa])", "江"},
		{"cut after a first byte", "", "(;CA[GBK]PB[\xD4\xC6\xD6]PW[x];B[aa])", "云\uFFFD text_damaged"},
		{"CA after a second backslash", "", "(;PB[\x94\\]CA [SJIS])", "能"},
		{"a first byte before a property", "gbk", "(;PW[Zo\xEB]PB [Ann])", "Ann text_damaged"},
		{"escapes", "", "(;PB[Ann\\\r\nie\r\nLee\\: \\\\o\x00/])", `Annie Lee: \o /`},

		{"UTF-32", "gbk", string(encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), plain)), "雲"},
		{"UTF-16 detected", "", unmarked, "雲 encoding_guessed"},
		{"UTF-16 named", "utf-16le", unmarked, "雲"},
		{"UTF-16 named in vain", "utf-16le", plain, "雲"},
		{"ISO-2022-JP detected", "", "(;" + shifted, "江霧 encoding_guessed"},
		{"ISO-2022-JP declared", "gbk", "(;CA[ISO-2022-JP]" + shifted, "江霧"},
		{"padding", "", plain + "\x00\x00\x00", "雲"},
	} {
		if got := blackPlayers(Options{Encoding: c.option}, c.data); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, name := range []string{"", "GBK", "gb2312", "Shift_JIS", "cp949", "latin-1", "utf-8", "UTF-16LE"} {
		if err := (Options{Encoding: name}).Validate(); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"klingon", " ", "ascii", "iso-2022-kr", "utf-32"} {
		o := Options{Encoding: name}
		err := o.Validate()
		if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", name)) {
			t.Fatalf("%q: got %v", name, err)
		}
		if got := blackPlayers(o, "(;PB[Ann])"); got != err.Error() {
			t.Errorf("%q: Games gives %q", name, got)
		}
	}
}

// A guess always has its own warning, so this asks for more: a warning about the syntax.
func TestWrongEncodingChangesNoMoveQuietly(t *testing.T) {
	gametest.Slow(t)
	aboutSyntax := func(warning string) bool {
		return !strings.HasPrefix(warning, "encoding_") && !strings.HasPrefix(warning, "text_") &&
			!strings.HasPrefix(warning, "komi_")
	}
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 3))
		s := pick(random, byteScripts...)
		want, text := randomRecord(random, s, false)
		o := Options{Encoding: pick(random, "", pick(random, byteScripts...).label)}
		for g, err := range o.Games(encode(t, s.encoding, text)) {
			if err == nil && !slices.Equal(g.Moves, want.Moves) && !slices.ContainsFunc(g.Warnings, aboutSyntax) {
				t.Fatalf("seed %d: %s read as %q has other moves, and only %q", seed, s.label, o.Encoding, g.Warnings)
			}
		}
	}
}
