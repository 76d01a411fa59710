package ownership

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

func TestLeadByRulesAndHandicap(t *testing.T) {
	result := Result{Counted: true, TerritoryLead: 10, AreaLead: 20}
	for _, c := range []struct {
		rules      string
		komi, want float64
	}{
		{"Japanese", 7.5, 2.5}, {"", 6.5, 3.5}, {"", 7.5, 8.5}, {"Chinese", 0.5, 15.5}, {"Ing Goe", 8, 8},
		{"AGA", 0.5, 16.5}, {"New Zealand", 7, 13}, {"W gives komi, playing on", -2, 12},
		{"NewZealand", 0, 20}, {"TrompTaylor", 0, 20}, {"Chinese-OGS", 0, 16}, {"Ｃｈｉｎｅｓｅ", 0, 16},
		{"koPOSITIONALscoreAREAtaxNONEsui1", 0, 20},
		{"koSIMPLEscoreAREAtaxNONEsui0whbN", 0, 16},
		{"koSIMPLEscoreAREAtaxNONEsui0whbN-1fpok1", 0, 17},
		{"koSIMPLEscoreTERRITORYtaxSEKIsui0", 7.5, 2.5},
		{`{"scoring": "AREA", "whiteHandicapBonus": "N-1"}`, 0, 17},
	} {
		got, known := result.Lead(&game.Game{Rules: c.rules, Komi: c.komi, HasKomi: true, Handicap: 4})
		if !known || got != c.want {
			t.Errorf("%+v: got %v, %v", c, got, known)
		}
	}
	if _, known := result.Lead(&game.Game{}); known {
		t.Error("a lead is known without komi")
	}
	if _, known := new(Result).Lead(&game.Game{HasKomi: true}); known {
		t.Error("a lead is known without a count")
	}
}

func TestTaxesAndButton(t *testing.T) {
	// Black has two groups and White one. Territory is 4 to 5, and area 20 to 15.
	const groups = `
		b X O w O X b
		X X O w O X X
		b X O w O X b
		X X O w O X X
		X X O w O X X`
	// White has two eyes in the seki. Elsewhere territory is 4 to 3, and groups 2 to 1. Area is 30 to 31.
	const seki = `
		w O . X . O w
		O O O X O O O
		X X X O X X X
		b X X O X X b
		X X X O X X X
		b X X O X X b
		X X O O O X X
		O O O w O O O
		w O O O O O w`
	for _, c := range []struct {
		diagram, rules string
		firstPass      board.Color
		want           float64
	}{
		{groups, "Japanese", 0, -1}, {groups, "TrompTaylor", 0, 5},
		{groups, "StoneScoring", 0, 3}, {groups, "Ancient Territory", 0, -3}, {groups, "Tang", 0, -3},
		{groups, "koSIMPLEscoreAREAtaxALLsui0", 0, 3},
		{groups, "koSIMPLEscoreAREAtaxNONEsui0button1", board.White, 4.5},
		{groups, "AGA-button", board.Black, 5.5},
		{groups, "AGA-button", 0, 5.5},
		{seki, "Japanese", 0, 1}, {seki, "koSIMPLEscoreTERRITORYtaxNONEsui0", 0, -1},
		{seki, "Chinese", 0, -1}, {seki, "koSIMPLEscoreAREAtaxSEKIsui0", 0, 1}, {seki, "stone scoring", 0, -1},
	} {
		g := finished(c.diagram)
		g.Rules, g.HasKomi = c.rules, true
		if c.firstPass != board.Empty {
			g.Moves = []game.Move{{Color: c.firstPass, Point: board.Pass}, {Color: -c.firstPass, Point: board.Pass}}
		}
		result := mustJudge(t, NewJudge(Settings{}, nil), g)
		if got, known := result.Lead(g); !known || got != c.want {
			t.Errorf("%s: got %v, want %v:%s", c.rules, got, c.want, picture(g, result.Owners))
		}
	}
}

func TestFreeMovesAreGivenBackUnderTerritoryRules(t *testing.T) {
	t.Parallel()
	result := Result{Counted: true, TerritoryLead: 10, AreaLead: 20}
	black, whitePass := game.Move{Color: board.Black}, game.Move{Color: board.White, Point: board.Pass}
	for rules, want := range map[string]float64{"koSIMPLEscoreTERRITORYtaxSEKIsui0": 12, "Chinese": 20} {
		g := &game.Game{Rules: rules, HasKomi: true, Moves: []game.Move{black, black, whitePass, black}, FreeMoves: 3}
		if got, _ := result.Lead(g); got != want {
			t.Errorf("%s: got %v, want %v", rules, got, want)
		}
	}
}
