// Package draw shows a position with its influence map or its final ownership,
// as text for a terminal or as a picture.
package draw

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

// DefaultThreshold parts weak from strong influence as the article's maps do.
const DefaultThreshold = 0.031

// Board is what to draw. With neither Values nor Owners it is a bare position.
type Board struct {
	Size   board.Size
	Stones []board.Color
	// Values is an influence map.
	Values []float32
	// Owners and Dead are final ownership.
	Owners []board.Color
	Dead   []board.Point
	// Heat, if set, takes the place of both.
	Heat *Heat
	// Last is the point of the last move, or board.Pass for none.
	Last board.Point
	// Threshold is the least size of strong influence. 0 means DefaultThreshold.
	Threshold float64
	// Moyo says that Values are chances, to be drawn as secure points and moyo.
	Moyo bool
	// BigPoints are numbered from 1.
	BigPoints []learned.BigPoint
	Title     string
}

// checked fills in the defaults, and makes the title one printable line.
func (b Board) checked() (Board, error) {
	if err := b.Size.Validate(); err != nil {
		return b, err
	}
	points := b.Size.Points()
	offBoard := func(p board.Point) bool { return p < 0 || int(p) >= points }
	switch {
	case len(b.Stones) != points, b.Values != nil && len(b.Values) != points, b.Owners != nil && len(b.Owners) != points:
		return b, fmt.Errorf("stones, values and owners must each have the %d points of a %v board", points, b.Size)
	case b.Values != nil && b.Owners != nil:
		return b, errors.New("a board shows influence or ownership, not both")
	case b.Heat != nil && len(b.Heat.Values) != points:
		return b, fmt.Errorf("there must be a value for each of the %d points of a %v board", points, b.Size)
	case b.Moyo && b.Values == nil:
		return b, errors.New("moyo needs a map")
	case slices.ContainsFunc(b.Dead, offBoard):
		return b, errors.New("a dead stone is off the board")
	case !(b.Threshold >= 0) || math.IsInf(b.Threshold, 0):
		return b, fmt.Errorf("threshold must be a positive number, not %v", b.Threshold)
	}
	if offBoard(b.Last) || b.Stones[b.Last] == board.Empty {
		b.Last = board.Pass
	}
	b.Threshold = cmp.Or(b.Threshold, DefaultThreshold)
	b.Title = strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, b.Title)
	return b, nil
}

// side is who has the influence at p, or who owns it.
func (b Board) side(p board.Point) board.Color {
	switch {
	case b.Owners != nil:
		return b.Owners[p]
	case b.Moyo && learned.ZoneOf(b.Values[p]) == learned.Open:
	case b.Values != nil && b.Values[p] > 0:
		return board.Black
	case b.Values != nil && b.Values[p] < 0:
		return board.White
	}
	return board.Empty
}

// isWeak reports whether an empty point's side holds it by less than the threshold, or as moyo.
func (b Board) isWeak(p board.Point) bool {
	if b.Moyo {
		zone := learned.ZoneOf(b.Values[p])
		return max(zone, -zone) < learned.Secure
	}
	return b.Values != nil && Level(b.Values[p], b.Threshold) == 0
}

func (b Board) isDead(p board.Point) bool { return slices.Contains(b.Dead, p) }

// Player names a colour that is not empty.
func Player(color board.Color) string {
	if color == board.Black {
		return "Black"
	}
	return "White"
}
