package sample

import (
	"slices"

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
	SkipFitted       bool
	// Fingerprints is sorted, and empty for any game.
	Fingerprints []string
}

// TakesGame reports whether g passes.
func (f Filter) TakesGame(g *game.Game) bool {
	return f.Takes(g.Size, g.Year, g.Handicap, g.Fingerprint)
}

// Takes reports whether a game passes. The year is 0 if unknown. The fingerprint is asked for only if needed.
func (f Filter) Takes(size board.Size, year, handicap int, fingerprint func() game.Fingerprint) bool {
	switch {
	case f.Size != board.Size{} && size != f.Size, !f.Years.Has(year), !f.Handicaps.Has(handicap),
		f.SkipFitted && influence.FittedOn(fingerprint()):
		return false
	case len(f.Fingerprints) > 0:
		_, found := slices.BinarySearch(f.Fingerprints, fingerprint().String())
		return found
	}
	return true
}
