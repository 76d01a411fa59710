package learned

import (
	"math"

	"github.com/seiryoku-go/seiryoku/board"
)

// Zone is what an empty point is to Black. Negated, it is the same to White.
type Zone int8

// The zones.
const (
	Open Zone = iota
	Moyo
	Secure
)

// The least chance of owning a point of each zone.
const (
	MoyoChance   = 0.6
	SecureChance = 0.85
)

// ZoneOf takes a value of the family chance.
func ZoneOf(value float32) (zone Zone) {
	switch size := math.Abs(float64(value)); {
	case size >= 2*SecureChance-1:
		zone = Secure
	case size >= 2*MoyoChance-1:
		zone = Moyo
	}
	if value < 0 {
		return -zone
	}
	return zone
}

// BigPoint is a move, and the expected area that the mover gains by it, in points.
type BigPoint struct {
	Point board.Point
	Size  float64
}

// Side is one player's empty points at one position.
type Side struct {
	Secure, Moyo int16
	// These count those of the points that the player owns in the end, or are 0 without final ownership.
	SecureKept, MoyoKept int16
}

// Counts has Black's Side, and then White's.
type Counts [2]Side

// Count counts the zones of one position. It is the plain twin of outlook.Counter. owners may be nil.
func Count(stones []board.Color, values []float32, owners []board.Color) (counts Counts) {
	for p, stone := range stones {
		zone, color, side := ZoneOf(values[p]), board.Black, &counts[0]
		if zone < 0 {
			zone, color, side = -zone, board.White, &counts[1]
		}
		var kept int16
		if owners != nil && owners[p] == color {
			kept = 1
		}
		switch {
		case stone != board.Empty:
		case zone == Secure:
			side.Secure, side.SecureKept = side.Secure+1, side.SecureKept+kept
		case zone == Moyo:
			side.Moyo, side.MoyoKept = side.Moyo+1, side.MoyoKept+kept
		}
	}
	return counts
}
