package ownership

import (
	"iter"
	"math/bits"
)

// ring holds the shades of the eight spots round one, row by row from the lowest bits, in two bits each.
// It answers at once what would take four or eight looks at the board, each with an unpredictable branch.
type ring uint16

// compass is a set of the eight directions from a spot. Each has the lower of its two bits in a ring.
type compass uint16

const (
	northWest compass = 1 << (2 * iota)
	north
	northEast
	west
	east
	southWest
	south
	southEast

	sides    = north | west | east | south
	allRound = sides | northWest | northEast | southWest | southEast
)

// several reports two directions or more.
func (c compass) several() bool { return c&(c-1) != 0 }

// paint changes the shade of a spot, and with it the rings of the spots round it. It leaves the chains alone.
func (g *grid) paint(p spot, s shade) {
	change, above, below := ring(g.at(p)^s), p-g.stride, p+g.stride
	g.shades[p&mask] = s
	g.rings[(above-1)&mask] ^= change * ring(southEast)
	g.rings[above&mask] ^= change * ring(south)
	g.rings[(above+1)&mask] ^= change * ring(southWest)
	g.rings[(p-1)&mask] ^= change * ring(east)
	g.rings[(p+1)&mask] ^= change * ring(west)
	g.rings[(below-1)&mask] ^= change * ring(northEast)
	g.rings[below&mask] ^= change * ring(north)
	g.rings[(below+1)&mask] ^= change * ring(northWest)
}

// roundWith finds the spots, of the eight round p, that have a shade.
func (g *grid) roundWith(p spot, s shade) compass {
	differences := compass(g.rings[p&mask]) ^ allRound*compass(s)
	return allRound &^ (differences | differences>>1)
}

// sidesWith finds the spots, of the four beside p, that have a shade.
func (g *grid) sidesWith(p spot, s shade) compass { return g.roundWith(p, s) & sides }

// sidesInAtari finds the stones beside p that are in atari. It means nothing on the other sides.
func (g *grid) sidesInAtari(p spot) compass {
	atari := func(q spot) compass { return compass(oneIf(g.inAtari(q))) }
	return north*atari(p-g.stride) | west*atari(p-1) | east*atari(p+1) | south*atari(p+g.stride)
}

// each yields the spots in some directions from p, row by row.
func (g *grid) each(p spot, directions compass) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for left := uint32(directions); left != 0 && yield(p+g.ringSteps[bits.TrailingZeros32(left)/2%8]); {
			left &= left - 1
		}
	}
}

func (g *grid) touches(p spot, s shade) bool { return g.sidesWith(p, s) != 0 }

// vacancies counts the vacant spots beside p.
func (g *grid) vacancies(p spot) int { return bits.OnesCount16(uint16(g.sidesWith(p, vacant))) }

// eyeOf is the player whose stones alone are beside p, or vacant. The eye may be false.
func (g *grid) eyeOf(p spot) shade {
	// The border has the bits of both players, so it takes none away from what all four sides share.
	r := g.rings[p&mask]
	shared := r / ring(north) & (r / ring(west)) & (r / ring(east)) & (r / ring(south))
	return [4]shade{black: black, white: white}[shared&3]
}

// oneIf turns a condition into a number, which the compiler does without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
