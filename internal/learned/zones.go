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
