package sgfio

import (
	"bytes"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// This file holds the habits of the programs that wrote the largest archives: the Fox server and KataGo.

// writers says which programs the values of AP name.
type writers struct {
	// fox is the Fox server. It also names gnuGo, and before 2016 or so names nothing else.
	fox, gnuGo bool
	// yuanYu converts Fox's records. It keeps their komi and results, but declares its encoding.
	yuanYu bool
}

func (w *writers) add(application []byte) {
	w.fox = w.fox || bytes.Contains(application, []byte("foxwq"))
	w.gnuGo = w.gnuGo || bytes.Contains(application, []byte("GNU Go:3.8"))
	w.yuanYu = w.yuanYu || bytes.Contains(application, []byte("YuanYu"))
}

// mayBeFox is also true of GNU Go's own records, so it serves only for what GNU Go never writes.
func (w writers) mayBeFox() bool { return w.fox || w.gnuGo }

// charset is that of text with no CA, or nil. Fox writes UTF-8, of which its public archive has lost a few bytes.
func (w writers) charset() *record.Charset {
	if w.mayBeFox() {
		return record.UTF8
	}
	return nil
}

// result is record.Result, except that Fox writes "draw" for a game with no result.
func (w writers) result(text, rules string, warnings *record.Warnings) game.Result {
	if text == "draw" && (w.mayBeFox() || w.yuanYu) {
		warnings.Add("draw_not_counted", `Fox writes "draw" for a game with no result: left it unknown`)
		return game.Result{Raw: text, Ending: game.EndingUnknown}
	}
	return record.Result(text, rules, warnings)
}

// layouts lists the places that the handicap stones of g may have, the likeliest first.
// Fox put the fifth and sixth stones at the top and bottom until 2015.
func (w writers) layouts(g *game.Game) []record.Layout {
	switch {
	case !w.mayBeFox() && !w.yuanYu, g.Handicap != 6 && g.Handicap != 7:
		return []record.Layout{record.Usual}
	case g.Year <= 2015:
		return []record.Layout{record.Turned, record.Usual}
	}
	return []record.Layout{record.Usual, record.Turned}
}

// freeMoves counts the moves of the second cleanup phase, in a game under KataGo's territory rules.
// Two passes in a row end a phase, and a pass with a triangle only lifts a ko ban.
// See encorePhase in KataGo's cpp/game/boardhistory.cpp.
func (t *tree) freeMoves(g *game.Game) int {
	if !strings.Contains(g.Rules, "TERRITORY") {
		return 0
	}
	const freePhase = 2
	phase, passes := 0, 0
	if _, value, _ := bytes.Cut(t.rootComment, []byte("beganInEncorePhase=")); len(value) > 0 && isDigit(value[0]) {
		phase = int(value[0] - '0')
	}
	for i, move := range g.Moves {
		if phase >= freePhase {
			return len(g.Moves) - i
		}
		passes++
		if move.Point != board.Pass || t.moves[i].hasTriangle {
			passes = 0
		}
		if passes == 2 {
			phase, passes = phase+1, 0
		}
	}
	return 0
}
