package sample

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
)

// Range includes both ends.
type Range struct{ Low, High int }

// Has reports whether n lies in the range.
func (r Range) Has(n int) bool { return r.Low <= n && n <= r.High }

// Filter chooses games by what they are.
type Filter struct {
	// Size is zero for any board.
	Size             board.Size
	Years, Handicaps Range
	// Names is empty for any game.
	Names      []Name
	SkipFitted bool
	// List is nil for any game.
	List *List
}

// TakesGame reports whether g passes.
func (f Filter) TakesGame(g *game.Game) bool { return f.Takes(g, g.Copies) }

// Takes reports whether a game passes, of which only the header need be known.
// The fingerprints are asked for only if needed.
func (f Filter) Takes(g *game.Game, copies func() game.Copies) bool {
	switch {
	case f.Size != board.Size{} && g.Size != f.Size, !f.Years.Has(g.Year), !f.Handicaps.Has(g.Handicap),
		f.Names != nil && len(f.Players(g)) == 0, f.SkipFitted && Fitted(g.Size, copies()):
		return false
	case f.List != nil:
		_, found := f.List.Find(copies())
		return found
	}
	return true
}

// Fitted reports whether the built-in fitted models may have learnt from a game, or from its copy with no closing passes.
func Fitted(size board.Size, copies game.Copies) bool {
	return size == board.Size{Width: 19, Height: 19} && (influence.FittedOn(copies.Own()) || influence.FittedOn(copies.Key()))
}

// Players lists those of a game's players that one of Names matches, as the record spells them.
func (f Filter) Players(g *game.Game) (players []string) {
	if f.Names == nil {
		return nil
	}
	for _, player := range slices.Compact([]string{g.BlackPlayer, g.WhitePlayer}) {
		whole := string(NameOf(player))
		if slices.ContainsFunc(f.Names, func(name Name) bool { return strings.Contains(whole, string(name)) }) {
			players = append(players, player)
		}
	}
	return players
}

// Name is a name in one letter case, with one space before and after each word. So one Name contains
// another only as whole words, and in their order: Li He and He Li are two players.
type Name string

// NameOf is empty for a text with no word.
func NameOf(text string) Name {
	folded := cases.Fold().String(norm.NFKC.String(text))
	words := strings.FieldsFunc(folded, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 {
		return ""
	}
	return Name(" " + strings.Join(words, " ") + " ")
}
