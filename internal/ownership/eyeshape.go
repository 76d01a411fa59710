package ownership

import "math/bits"

// patch is a set of points within an 8x8 square: bit 8y+x stands for column x and row y.
type patch uint64

const (
	leftColumn  patch = 0x0101010101010101
	rightColumn patch = leftColumn << 7
	topRow      patch = 0xff
)

func (p patch) size() int { return bits.OnesCount64(uint64(p)) }

// first is the lowest point of p.
func (p patch) first() patch { return p & -p }

// beside is the points next to those of p.
func (p patch) beside() patch { return p&^rightColumn<<1 | p&^leftColumn>>1 | p<<8 | p>>8 }

// joinedTo is the part of p that is connected to the start.
func (p patch) joinedTo(start patch) patch {
	for {
		grown := start | start.beside()&p
		if grown == start {
			return start
		}
		start = grown
	}
}

// eyeShape is a small space within a solid wall.
// The defender owns the wall, and each stone that it plays inside becomes part of the wall.
type eyeShape struct {
	space patch
	// stones are the attacker's.
	stones patch
	// corner is the board's corner, if that is in the space and bent four is dead.
	corner patch
	// outside is how many liberties the wall has besides. They let it crush the stones inside.
	outside int
}

// fate is what becomes of a wall. The defender wants the highest.
type fate uint8

const (
	oneEye fate = iota
	inSeki
	twoEyes
)

// eyePlan is best play in an eyeShape for one side.
type eyePlan struct {
	// moves lead to the fate. It is empty if only a pass, or a move outside, does.
	moves patch
	fate  fate
}

// eyeSolution has a plan for each side, as the one to move.
type eyeSolution struct{ attack, defence eyePlan }

// urgent reports that it matters who moves first.
func (s eyeSolution) urgent() bool { return s.attack.fate != s.defence.fate }

// eyeTable solves eye shapes by full search, and keeps each answer. Shapes are few, and recur in every game.
type eyeTable map[eyeShape]eyeSolution

// solve needs a connected space.
func (t eyeTable) solve(shape eyeShape) eyeSolution {
	shift := 8 * (bits.TrailingZeros64(uint64(shape.space)) / 8)
	for column := leftColumn; shape.space&column == 0; column <<= 1 {
		shift++
	}
	shape = eyeShape{shape.space >> shift, shape.stones >> shift, shape.corner >> shift, shape.outside}
	solution, known := t[shape]
	if !known {
		solution = t.search(shape)
		t[shape] = solution
	}
	solution.attack.moves <<= shift
	solution.defence.moves <<= shift
	return solution
}

// search ends because every move adds an attacking stone or makes the space smaller.
func (t eyeTable) search(shape eyeShape) eyeSolution {
	attack, defence := eyePlan{fate: twoEyes}, eyePlan{fate: oneEye}
	for left := shape.space &^ shape.stones; left != 0; left &= left - 1 {
		move := left.first()
		if after, legal := t.afterAttack(shape, move); legal && after < attack.fate {
			attack = eyePlan{move, after}
		} else if legal && after == attack.fate {
			attack.moves |= move
		}
		if after := t.afterDefence(shape, move); after > defence.fate {
			defence = eyePlan{move, after}
		} else if after == defence.fate {
			defence.moves |= move
		}
	}
	if squeezed := shape; shape.outside > 0 {
		squeezed.outside--
		if after := t.solve(squeezed).defence.fate; after < attack.fate {
			attack = eyePlan{fate: after}
		}
	}
	// Either side may pass, and two passes leave a seki.
	solution := eyeSolution{attack, defence}
	if passed := max(defence.fate, inSeki); passed < attack.fate {
		solution.attack = eyePlan{fate: passed}
	}
	if passed := min(attack.fate, inSeki); passed > defence.fate {
		solution.defence = eyePlan{fate: passed}
	}
	return solution
}

func (t eyeTable) afterAttack(shape eyeShape, move patch) (after fate, legal bool) {
	shape.stones |= move
	empty := shape.space &^ shape.stones
	switch {
	case empty == 0 && shape.outside == 0, empty.size() == 1 && shape.stones.isBentFour(shape.corner):
		return oneEye, true
	case shape.stones.joinedTo(move).beside()&empty == 0:
		return twoEyes, false
	}
	return t.solve(shape).defence.fate, true
}

func (t eyeTable) afterDefence(shape eyeShape, move patch) fate {
	shape.space &^= move
	shape.corner &^= move
	empty := shape.space &^ shape.stones
	shape.stones = shape.stones.joinedTo(empty.beside() & shape.stones)
	switch {
	case shape.space == 0:
		return oneEye
	case shape.space.joinedTo(shape.space.first()) != shape.space:
		return twoEyes
	}
	return t.solve(shape).attack.fate
}

// isBentFour reports four points that run along both edges from the corner.
func (p patch) isBentFour(corner patch) bool {
	if p&corner == 0 || p.size() != 4 || (corner.beside()&p).size() != 2 || p.joinedTo(corner) != p {
		return false
	}
	at := bits.TrailingZeros64(uint64(corner))
	return p&^(leftColumn<<(at%8)|topRow<<(at/8*8)) == 0
}
