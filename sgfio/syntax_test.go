package sgfio

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

func codes(list []string) (text string) {
	for _, warning := range list {
		code, _, _ := strings.Cut(warning, ":")
		text += " " + code
	}
	return text
}

// outline gives each game as its number of moves and warning codes, and each error as its reason.
func outline(data string) string { return outlineWith(Options{}, data) }

func outlineWith(o Options, data string) string {
	var parts []string
	for g, err := range o.Games([]byte(data)) {
		if refusal, ok := errors.AsType[*Error](err); ok {
			parts = append(parts, refusal.Reason)
		} else {
			parts = append(parts, fmt.Sprint(len(g.Moves))+codes(g.Warnings))
		}
	}
	return strings.Join(parts, ", ")
}

func onlyGame(t *testing.T, data string) (only *game.Game) {
	t.Helper()
	for g, err := range Games([]byte(data)) {
		if err != nil || only != nil {
			t.Fatalf("%q gives %s, want one game", data, outline(data))
		}
		only = g
	}
	return only
}

func TestBrokenSyntax(t *testing.T) {
	const good = "(;GM[1]SZ[9]PB[Ann];B[aa];W[bb];B[cc])"
	for _, c := range []struct{ name, data, want string }{
		{"empty file", " \n", "not_sgf"},
		{"smileys around", "hi (;-) (see [1])" + good + ":)", "3"},
		{"empty tree", "(;)" + good, "empty_game, 3"},
		{"collection in parentheses", "(" + good + good + ")", "3, 3"},
		{"missing parenthesis at the end", good + "(;SZ[9];B[aa]\n", "3, 1 unclosed_game"},
		{"missing parenthesis between", "(;SZ[9];B[aa]\n" + good + good, "1 unclosed_game, 3, 3"},
		{"missing and spare parenthesis", "(;GM[1]PB[Bo](;B[aa])(;B[bb])" + good + ")", "1 unclosed_game, 3"},
		{"cut in a node", "(;SZ[9];B[aa];W" + good, "truncated, 3"},
		{"cut in a move", "(;SZ[9];B[aa];W[b" + good, "truncated, 3"},
		{"cut in a comment", "(;SZ[9];B[aa]C[well \\" + good, "truncated, 3"},
		{"cut before Sina", "(;SZ[9]C[so\n(\nTE[Cup]RD[2016];B[aa])", "truncated, 1"},
		{"lost start", good + "M[1]SZ[9];B[aa];W[bb])" + good, "3, bad_syntax, 3"},
		{"lost header", "[cc];B[aa];W[bb])" + good, "bad_syntax, 3"},
		{"lost start with variations", "M[1]SZ[9];B[aa](;W[bb])(;W[cc]))" + good, "bad_syntax, 3"},
		{"lost parenthesis", "\uFEFF\n;GM[1];B[aa](;W[bb];B[cc])(;W[dd]))", "3 unopened_game"},
		{"lost parentheses", good[1:] + "\n" + good[1:] + good, "3 unopened_game, 3 unopened_game, 3"},
		{"early parenthesis", "(;SZ[9];B[aa]);W[bb])", "1 moves_after_end"},
		{"variation outside", "(;SZ[9](;B[aa]))(;B[bb]))", "1, 1 no_header"},
		{"games as variations", "(;SZ[9];B[aa](;PB[Ann];W[bb])(;PB[Bo];W[cc]))", "2 game_in_variation"},
		{"late result", "(;SZ[9];B[aa](;RE[B+R];W[bb]))", "2"},
		{"bracket in a name", "(;PB[heron[2d]]SZ[9];B[aa])", "1 unescaped_bracket"},
		{"brackets in chat", "(;B[aa]C[Bob [3d]: hi :)\nAl [1k]: (yes); no\n];W[bb])", "2 unescaped_bracket"},
		{"unclosed comment", "(;B[aa]C[nice;W[bb];B[cc])", "3 unclosed_value"},
		{"backslash ends a comment", `(;B[aa]C[:\];W[bb])`, "2 unclosed_value"},
		{"backslash before a loose size", `(;PB[a\]SiZe [2];B[cc])`, "off_board"},
		{"unclosed move", "(;B[aa;W[bb];B[cc])", "3 unclosed_value"},
		{"unclosed name", "(;PB[AnnSZ[2];B[cc])", "off_board"},
		{"comment ends like a move", "(;B[aa]C[not ;B[bb];W[cc])", "2 move_in_text"},
		{"comment runs into a variation", "(;SZ[9]C[x(;B[aa])(;B[bb]))" + good, "bad_syntax, 3"},
		{"stray text", "(;C[x] 12. ;B[aa], ;W[bb])", "2 stray_text"},
		{"line breaks as in JSON", `(;PB[a]\r\nSZ[2]\r\n;B[cc])`, "off_board"},
		{"line ends spelt out", `(\r\n;GM[1]\r\nAB[aa]\r\nAW[ba]\n;B[cc]\r\n;W[dd]\r\n)\r\n`, "2"},
		{"digits in a name", "(;SZ[9]B2[(x]LZ-1[y];B[aa])", "1"},
		{"move without a name", "(;B[aa];[bb];B[cc])", "bad_syntax"},
		{"move without a bracket", "(;B[aa];Wbb];B[cc])", "bad_syntax"},
		{"move without a value", "(;B[aa];W;B[cc])", "bad_syntax"},
		{"small letters", "(;sz[9];b[aa];w[bb])", "2 lower_case_name"},
		{"missing semicolon", "(;B[aa]W[bb])", "2 moves_in_one_node"},
		{"move written twice", "(;B[aa][aa]B[aa])", "1"},
		{"two points", "(;B[aa][bb])", "bad_point"},
		{"other coordinates", "(;B[Q16])", "bad_point"},
		{"pass as a word", "(;B[PASS])", "1"},
		{"bad move in a variation", "(;B[aa](;W[bb])(;W[123]))", "2"},
		{"size after the move", "(;B[tt]SZ[20])", "1"},
		{"setup off the board", "(;SZ[9]AB[aa:jj])", "off_board"},
		{"marks off the board", "(;SZ[9];B[aa]TB[jj])", "1 bad_marks"},
		{"sizes", "(;SZ[0])(;SZ[26])(;SZ[x])(;SZ[9x9])(;SZ[])",
			"bad_board_size, bad_board_size, bad_board_size, 0, 0"},
		{"two results", "(;RE[B+1]RE[W+1])", "0 repeated_property"},
		{"handicap on a small board", "(;SZ[9]HA[2];W[aa])", "1 handicap_missing"},
	} {
		if got := outline(c.data); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	const good = "(;SZ[9];B[aa])"
	for _, c := range []struct{ name, data, want string }{
		{"most moves", "(" + strings.Repeat(";B[aa]", record.MaxMoves) + ")", fmt.Sprint(record.MaxMoves)},
		{"moves", "(" + strings.Repeat(";B[aa]", record.MaxMoves+1) + ")" + good, "too_many_moves, 1"},
		{"setup", "(" + strings.Repeat(";AB[aa:ss]", record.MaxSetup/361+1) + ")" + good, "too_much_setup, 1"},
		{"deepest", strings.Repeat("(;", record.MaxNesting) + "B[aa]" + strings.Repeat(")", record.MaxNesting), "1"},
		{"nesting", strings.Repeat("(;", 10*record.MaxNesting) + good, "too_deep, 1"},
		{"text", "(;PB[" + strings.Repeat("雲", record.MaxText) + "])", "0 text_cut"},
		{"junk", strings.Repeat("(;)", 1_000_000), strings.Repeat("empty_game, ", record.MaxRefused) + "too_many_errors"},
		{"some junk", strings.Repeat(good+"(;)", 2*record.MaxRefused) + good,
			strings.Repeat("1, empty_game, ", 2*record.MaxRefused) + "1"},
		{"games", strings.Repeat(good, record.MaxGames+5), strings.Repeat("1, ", record.MaxGames) + "too_many_games"},
	} {
		if got := outline(c.data); got != c.want {
			t.Errorf("%s: got %.80q (%d bytes), want %.80q (%d bytes)", c.name, got, len(got), c.want, len(c.want))
		}
	}
}

func TestErrorsGiveLineAndMove(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
		var got []string
		file := strings.ReplaceAll("(;SZ[9]\n;B[aa]\n;W[ja])\n\n(;GM[3])", "\n", lineBreak)
		for _, err := range Games([]byte(file)) {
			got = append(got, fmt.Sprint(err))
		}
		want := []string{"line 3: move 2: [ja] is off the 9x9 board", `line 5: GM is "3", and Go is 1`}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %q: got %q", lineBreak, got)
		}
	}
}

func TestSetupComesBeforeTheMoveOfItsNode(t *testing.T) {
	g := onlyGame(t, "(;SZ[9];B[aa];W[ba]AE[aa])")
	if want := []game.Placement{{AfterMove: 1, Color: board.Empty, Point: 0}}; !reflect.DeepEqual(g.Setup, want) {
		t.Errorf("got %v, want %v", g.Setup, want)
	}
}

func TestMarksCountOnlyAtTheEnd(t *testing.T) {
	for data, want := range map[string]string{
		"(;SZ[9];B[cc]TB[ba][aa][aa]TW[ab])":       "[0 1] [9]",
		"(;SZ[9];TB[aa]B[cc];W[];C[end])":          "[0] []",
		"(;SZ[9];B[cc]TB[aa];W[dd])":               "[] []",
		"(;SZ[9];B[cc]TB[aa];W[dd];TW[ba:ca])":     "[] [1 2]",
		"(;SZ[9];B[cc](;W[dd])(;W[ee]TB[aa]TW[]))": "[] []",
	} {
		if g := onlyGame(t, data); fmt.Sprint(g.BlackMarks, g.WhiteMarks) != want {
			t.Errorf("%s: got %v %v, want %s", data, g.BlackMarks, g.WhiteMarks, want)
		}
	}
}

func TestImpliedHandicapStones(t *testing.T) {
	for stones, points := range map[int]string{
		2: "[dp][pd]", 3: "[dp][pd][dd]", 4: "[dp][pd][dd][pp]", 5: "[dp][pd][dd][pp][jj]",
		6: "[dp][pd][dd][pp][dj][pj]", 7: "[dp][pd][dd][pp][dj][pj][jj]",
		8: "[dp][pd][dd][pp][dj][pj][jp][jd]", 9: "[dp][pd][dd][pp][dj][pj][jp][jd][jj]",
	} {
		implied := onlyGame(t, fmt.Sprintf("(;HA[%d];W[aa])", stones))
		written := onlyGame(t, "(;AB"+points+";W[aa])")
		if !reflect.DeepEqual(implied.Setup, written.Setup) || codes(implied.Warnings) != " handicap_placed" {
			t.Errorf("HA[%d]: got %v %v", stones, implied.Setup, implied.Warnings)
		}
	}
}
