package sgfio

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestFoxWritesUTF8UnlessTheRecordOrTheCallerSaysOtherwise(t *testing.T) {
	t.Parallel()
	const damaged, gbk = "PB[\xE5?\xA4力]BR[P9段]", "BR[P9\xB6\xCE]"
	for _, c := range []struct{ encoding, root string }{
		{"", damaged + "AP[GNU Go:3.8]"}, {"", damaged + "AP[x]AP[foxwq]"},
		{"", gbk + "AP[foxwq]CA[gbk]"}, {"gbk", gbk + "AP[foxwq]"},
	} {
		// The detector's answer for the first game must not reach the second.
		file := "(;C[\xC7\xE0\xD6\xF1\xB1\xAD])(;" + c.root + ")"
		if g := readAll(Options{Encoding: c.encoding}, []byte(file))[1]; g.BlackRank != "P9段" {
			t.Errorf("%q: got the rank %q", c.root, g.BlackRank)
		}
	}
}

func TestOnlyFoxsDrawIsNoTie(t *testing.T) {
	t.Parallel()
	for root, want := range map[string]string{
		"RE[draw]AP[foxwq]":         " unknown false draw_not_counted",
		"RE[draw]AP[GNU Go:3.8]":    " unknown false draw_not_counted",
		"RE[draw]AP[YuanYu]":        " unknown false draw_not_counted",
		"RE[draw]":                  "draw score true",
		"RE[0]AP[GNU Go:3.8]":       "draw score true",
		"RE[0]KM[6.5]RU[AGAbutton]": "draw score true",
	} {
		g := onlyGame(t, "(;"+root+")")
		if got := fmt.Sprintf("%s %s %v%s", g.Result.Winner, g.Result.Ending, g.Result.HasMargin,
			codes(g.Warnings)); got != want {
			t.Errorf("%s: got %q, want %q", root, got, want)
		}
	}
}

func TestFoxsKomiAndMargin(t *testing.T) {
	t.Parallel()
	for root, want := range map[string]string{
		"AP[foxwq]KM[0]HA[0]RE[W+R]":                     "none none",
		"AP[GNU Go:3.8]KM[0]HA[0]RE[B+T]":                "none none",
		"AP[YuanYu]KM[0]HA[0]":                           "none none",
		"AP[foxwq]KM[0]HA[1]RE[W+R]":                     "0 none",
		"AP[foxwq]KM[0]HA[2]RU[Japanese]RE[W+3.00]":      "0 3",
		"AP[foxwq]KM[0]HA[3]RU[Chinese]RE[B+0.50]":       "0 1",
		"AP[foxwq]KM[400]HA[0]RU[Chinese]RE[B+1]":        "8 2",
		"AP[foxwq]KM[375]RU[Chinese]RE[B+0.7]":           "7.5 1.5",
		"AP[foxwq]KM[750]RU[Chinese]RE[黑胜3目半]":           "7.5 3.5",
		"AP[foxwq]KM[250]RU[Chinese]RE[W+0]":             "5 none",
		"AP[foxwq]KM[-600]RU[Japanese]":                  "-6 none",
		"AP[YuanYu]KM[375]RU[Chinese]RE[B+0.2]":          "7.5 0.5",
		"AP[YuanYu]KM[7.50]RU[Chinese]RE[W+2.50]":        "7.5 2.5",
		"AP[GNU Go:3.8]KM[0.0]HA[0]RU[Chinese]RE[W+3.0]": "0 3",
		"KM[0]HA[0]RU[Chinese]RE[W+0]":                   "0 0",
	} {
		g := onlyGame(t, "(;"+root+")")
		spell := func(n float64, known bool) string { return map[bool]string{true: fmt.Sprint(n), false: "none"}[known] }
		if got := spell(g.Komi, g.HasKomi) + " " + spell(g.Result.Margin, g.Result.HasMargin); got != want {
			t.Errorf("%s: got the komi and margin %s, want %s", root, got, want)
		}
	}
}

const fromOGS = "PC[OGS: https://online-go.com/game/1]"

func TestTheStonesThatWhiteIsPaidFor(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{
		fromOGS + "HA[1]RU[Chinese];B[dd];W[pp]":  1,
		fromOGS + "HA[1]RU[Japanese];B[dd];W[pp]": 0,
		"HA[1]RU[Chinese];B[dd];W[pp]":            0,
		";B[dd];W[];B[pp];W[];B[dp];W[pd]":        0,
		"HA[2];B[dd];W[];B[pp];W[pd]":             2,
		";B[dd];B[pp];W[pd]":                      2,
	} {
		if got := onlyGame(t, "(;"+text+")").CompensatedStones(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestAForkedGameStartsFromItsStones(t *testing.T) {
	t.Parallel()
	for fork, want := range map[string]string{
		";B[aa][bb]AW[cc];W[dd]":   "AB[aa][bb]AW[cc];W[dd]",
		";AW[cc]B[aa][bb];B[dd]":   "AB[aa][bb]AW[cc];B[dd]",
		";B[aa]TB[ee]AW[cc]":       "AB[aa]AW[cc]",
		";B[aa][bb];W[dd]":         "AB[aa][bb];W[dd]",
		";B[aa];W[bb];B[cc]AW[dd]": ";B[aa];W[bb];AW[dd];B[cc]",
	} {
		if g := onlyGame(t, "(;"+fromOGS+fork+")"); g.OrientedFingerprint() != onlyGame(t, "(;"+want+")").OrientedFingerprint() {
			t.Errorf("%s: got %v %v, want %s", fork, g.Setup, g.Moves, want)
		}
	}
}

func TestFoxsSixStonesGoWhereTheMovesAreLegal(t *testing.T) {
	t.Parallel()
	const sides, ends = "[dp][pd][dd][pp][dj][pj]", "[dp][pd][pp][dd][jp][jd]"
	for record, want := range map[string]string{
		"HA[6]AP[foxwq]DT[2014];W[aa]":      ends,
		"HA[6]AP[foxwq]DT[2014];W[jd]":      sides,
		"HA[6]AP[foxwq]DT[2017];W[aa]":      sides,
		"HA[7]AP[GNU Go:3.8]DT[2017];W[pj]": ends + "[jj]",
		"HA[6]DT[2014];W[pj]":               sides,
		"HA[3]AP[foxwq]DT[2014];W[aa]":      "[dp][pd][dd]",
	} {
		if got := onlyGame(t, "(;"+record+")").Setup; !reflect.DeepEqual(got, onlyGame(t, "(;AB"+want+")").Setup) {
			t.Errorf("%s: got %v, want %s", record, got, want)
		}
	}
}

func TestAHandicapIsCountedFromItsStones(t *testing.T) {
	t.Parallel()
	for record, want := range map[string]string{
		"AB[dd][dp][pp];W[pd]":          "3 handicap_inferred",
		"HA[0];AB[dd][dd][pp];W[pd]":    "2 handicap_inferred",
		"HA[1];B[dd];B[dp];B[pp];W[pd]": "3 handicap_inferred",
		";B[dd];W[];B[pp];W[pd]":        "2 handicap_inferred",
		"HA[2]AB[dd][dp][pp];W[pd]":     "2",
		"AB[dd];W[pd]":                  "0",
		";B[dd];W[pd];B[dp];B[pp]":      "0",
		"AB[dd][pp]AW[dp][pd];W[aa]":    "0",
		"AB[dd][pp]":                    "0",
	} {
		if g := onlyGame(t, "(;"+record+")"); fmt.Sprint(g.Handicap)+codes(g.Warnings) != want {
			t.Errorf("%s: got %d %v, want %s", record, g.Handicap, g.Warnings, want)
		}
	}
}

func TestKataGosSecondCleanupPhaseIsFree(t *testing.T) {
	t.Parallel()
	const territory = "RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]"
	spell := strings.NewReplacer("x", ";B[aa]", "-", ";W[]", "k", ";W[]TR[aa]")
	for _, c := range []struct {
		root, moves string
		want        int
	}{
		{territory, "x--x--xx--", 4}, {territory, "x-x---x--", 0}, {territory, "x---kx--x", 1},
		{territory + "C[gtype=cleanuptraining,beganInEncorePhase=1]", "x--x--", 3},
		{territory + "C[beganInEncorePhase=2]", "x--", 3},
		{"RU[Japanese]", "x----x--", 0},
	} {
		if got := onlyGame(t, "(;"+c.root+spell.Replace(c.moves)+")").FreeMoves; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
