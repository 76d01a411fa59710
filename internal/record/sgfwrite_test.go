package record_test

import (
	"reflect"
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func readSGF(t *testing.T, text string) *game.Game {
	for g, err := range sgfio.Games([]byte(text)) {
		if err == nil {
			return g
		}
	}
	t.Fatalf("cannot read %s", text)
	return nil
}

func TestAGameIsReadBackTheSame(t *testing.T) {
	for _, text := range []string{
		`(;SZ[9]PB[本因坊 [a\]\\]PW[W)(;B[aa\]]BR[9p]WR[1d]EV[x]DT[1846-09]RU[Japanese]KM[-2.5]RE[W+R];B[cc];W[])`,
		"(;SZ[25:7]HA[2]AB[cc][yg];W[dd];AE[dd]AW[ee];B[dd];AB[aa])",
		"(;KM[0])",
	} {
		g := readSGF(t, text)
		written := record.SGFTree(g, func(move int) string { return map[int]string{0: record.SGFHeader(g)}[move] })
		back := readSGF(t, written)
		if back.OrientedFingerprint() != g.OrientedFingerprint() {
			t.Errorf("%s has other stones", written)
		}
		if back.Setup = g.Setup; !reflect.DeepEqual(back, g) {
			t.Errorf("%s gives %+v, want %+v", written, back, g)
		}
	}
}
