package sgfio

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// This file holds the habits of the programs that wrote the largest archives.

const (
	foxFamily  = record.TieIsNoCount | record.TurnedSixStones
	foxNumbers = record.CountsLikeFox | record.ZeroKomiIsUnknown
)

// writers knows each program by a text in a property.
var writers = []struct {
	prop   property
	sign   string
	habits record.Habits
}{
	{propAP, "foxwq", foxFamily | foxNumbers | record.WritesUTF8},
	// Fox's older records name only GNU Go. YuanYu converts Fox's records, and those of other servers.
	{propAP, "GNU Go:3.8", foxFamily | record.WritesUTF8},
	{propAP, "YuanYu", foxFamily},
	{propPC, "online-go.com", record.CompensatesOneStone | record.ForksWithB},
}

func (t *tree) noteWriter(prop property, text []byte) {
	for _, w := range writers {
		if w.prop == prop && bytes.Contains(text, []byte(w.sign)) {
			t.habits |= w.habits
		}
	}
}

// usualCharset is that of text with no CA, or nil.
func (t *tree) usualCharset() *record.Charset {
	if t.habits.Has(record.WritesUTF8) {
		return record.UTF8
	}
	return nil
}

// headerHabits settles the habits that depend on the values of KM and HA.
func (t *tree) headerHabits(komi, handicap string) record.Habits {
	habits := t.habits
	// Only Fox itself writes komi in whole hundredths. GNU Go and other servers write "0.0" or "7.5".
	if n, err := strconv.Atoi(komi); habits.Has(foxFamily) && err == nil && n%25 == 0 {
		habits |= foxNumbers
	}
	if handicap != "0" && handicap != "" { // Fox writes HA[1] for an even game that has no komi.
		habits &^= record.ZeroKomiIsUnknown
	}
	return habits
}

// layouts lists the places that the handicap stones of g may have, the likeliest first.
func (t *tree) layouts(g *game.Game) []record.Layout {
	switch {
	case !t.habits.Has(record.TurnedSixStones), g.Handicap != 6 && g.Handicap != 7:
		return []record.Layout{record.Usual}
	case g.Year <= 2015:
		return []record.Layout{record.Turned, record.Usual}
	}
	return []record.Layout{record.Usual, record.Turned}
}

// takeFork makes a setup stone of the game's first move, if this node has just shown itself to be a forked position.
func (t *tree) takeFork() {
	if !t.habits.Has(record.ForksWithB) || t.movesBeforeNode > 0 || len(t.moves) != 1 || !t.moves[0].black {
		return
	}
	if first := t.moves[0]; first.point != noPoint {
		t.setup = append(t.setup, rawArea{offset: first.offset, from: first.point, to: first.point, color: board.Black})
	}
	t.moves, t.marksAfter, t.forkNode = t.moves[:0], 0, t.nodes
	t.warnings.Add(record.WarnForkAsSetup, "took the first B for the stones of the position that the game was forked from")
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
