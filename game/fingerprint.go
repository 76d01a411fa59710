package game

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
)

// Fingerprint identifies a game by its board size, setup and moves alone.
// Stored runs and lists of games depend on its value, so the encoding below is fixed.
type Fingerprint [16]byte

// String gives 32 hexadecimal digits.
func (f Fingerprint) String() string { return hex.EncodeToString(f[:]) }

// ParseFingerprint reads what String writes.
func ParseFingerprint(text string) (Fingerprint, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Fingerprint{}) {
		return Fingerprint{}, fmt.Errorf("%q is not a fingerprint of 32 hexadecimal digits", text)
	}
	return Fingerprint(raw), nil
}

// Fingerprint is the same for the game's eight rotations and reflections.
func (g *Game) Fingerprint() Fingerprint {
	return digest(g.encode(nil, g.Orientation(), len(g.Moves)))
}

// Orientation is the symmetry under which Fingerprint sees the game. Every rotation and
// reflection of a game, transformed by its own Orientation, has the same size, setup and moves.
func (g *Game) Orientation() board.Symmetry {
	// The least encoding stands for all eight. The first moves nearly always single it out.
	const opening = 6
	var least, candidate []byte
	var tied []board.Symmetry
	for t := range board.Symmetries {
		candidate = g.encode(candidate[:0], t, min(opening, len(g.Moves)))
		switch order := bytes.Compare(candidate, least); {
		case t == 0 || order < 0:
			least, candidate, tied = candidate, least, append(tied[:0], t)
		case order == 0:
			tied = append(tied, t)
		}
	}
	if len(tied) == 1 {
		return tied[0]
	}
	return slices.MinFunc(tied, func(a, b board.Symmetry) int {
		return bytes.Compare(g.encode(nil, a, len(g.Moves)), g.encode(nil, b, len(g.Moves)))
	})
}

// OrientedFingerprint is like Fingerprint, but tells a game from its rotations and reflections.
func (g *Game) OrientedFingerprint() Fingerprint {
	return digest(g.encode(nil, 0, len(g.Moves)))
}

func digest(encoded []byte) Fingerprint {
	sum := sha256.Sum256(encoded)
	return Fingerprint(sum[:len(Fingerprint{})])
}

// encode appends the size, the setup and the first moves as seen under t.
func (g *Game) encode(out []byte, t board.Symmetry, moves int) []byte {
	size, setup := t.Size(g.Size), g.sortedSetup(t)
	out = slices.Grow(out, 6+6*len(setup)+2*moves)
	out = append(out, byte(size.Width), byte(size.Height))
	out = binary.BigEndian.AppendUint32(out, uint32(len(setup)))
	for _, placement := range setup {
		out = binary.BigEndian.AppendUint32(out, uint32(placement.AfterMove))
		out = appendStone(out, placement.Color, placement.Point)
	}
	for _, move := range g.Moves[:moves] {
		out = appendStone(out, move.Color, t.Point(g.Size, move.Point))
	}
	return out
}

func appendStone(out []byte, color board.Color, p board.Point) []byte {
	return binary.BigEndian.AppendUint16(out, uint16(color+1)<<12|uint16(p+1))
}

// sortedSetup keeps only the placements that last, so that their written order does not matter.
func (g *Game) sortedSetup(t board.Symmetry) []Placement {
	setup := slices.Clone(g.Setup)
	slices.Reverse(setup)
	for i := range setup {
		setup[i].Point = t.Point(g.Size, setup[i].Point)
	}
	order := func(a, b Placement) int {
		return cmp.Or(cmp.Compare(a.AfterMove, b.AfterMove), cmp.Compare(a.Point, b.Point))
	}
	slices.SortStableFunc(setup, order)
	setup = slices.CompactFunc(setup, func(a, b Placement) bool { return order(a, b) == 0 })
	return slices.DeleteFunc(setup, func(p Placement) bool { return p.AfterMove == 0 && p.Color == board.Empty })
}

// Trimmed is the game without its closing passes, whose fingerprint all its copies share. It shares g's memory.
func (g *Game) Trimmed() *Game {
	trimmed := *g
	for len(trimmed.Moves) > 0 && trimmed.Moves[len(trimmed.Moves)-1].Point == board.Pass {
		trimmed.Moves = trimmed.Moves[:len(trimmed.Moves)-1]
	}
	return &trimmed
}

// Copies are the fingerprints by which a list may name a game: its own, that of Trimmed, and perhaps more.
type Copies []Fingerprint

// Own is the record's.
func (c Copies) Own() Fingerprint { return c[0] }

// Key is the same for all copies.
func (c Copies) Key() Fingerprint { return c[1] }

// Copies also has the fingerprint of the game when it ends in one to four passes.
func (g *Game) Copies() Copies {
	other, mover := g.Trimmed(), board.Black
	copies := Copies{g.Fingerprint(), other.Fingerprint()}
	if other.Moves = slices.Clip(other.Moves); len(other.Moves) > 0 {
		mover = -other.Moves[len(other.Moves)-1].Color
	}
	for range 4 {
		other.Moves, mover = append(other.Moves, Move{Color: mover, Point: board.Pass}), -mover
		copies = append(copies, other.Fingerprint())
	}
	return copies
}
