package ownership

import "github.com/seiryoku-go/seiryoku/board"

// spot is a point of the padded board. Rows share one border column, and 0 is never on the board.
type spot int

const (
	nowhere spot = 0
	// spots is a power of two, so that masking an index spares the bounds check.
	spots = 1024
	mask  = spots - 1
)

// shade is what stands on a spot.
type shade uint8

const (
	vacant shade = iota
	black
	white
	border
)

func shadeOf(c board.Color) shade { return [3]shade{white, vacant, black}[c+1] }
func (s shade) color() board.Color {
	return [4]board.Color{black: board.Black, white: board.White}[s&3]
}
func (s shade) opponent() shade { return s ^ border }
func (s shade) isStone() bool   { return s-1 < 2 }

// libertySum adds up a chain's liberties, each once for every stone that it touches: their number
// in bits 0 to 11, their spots in bits 12 to 33 and the squares of those above. Adding or removing
// a liberty is one addition, and all are the same spot exactly when number * squares = spots².
type libertySum uint64

func libertyAt(p spot) libertySum { return singleLiberties[p&mask] }

// singleLiberties spares libertyAt a multiplication and two shifts.
var singleLiberties = func() (table [spots]libertySum) {
	for p := range table {
		table[p] = libertySum(1 | p<<12 | p*p<<34)
	}
	return table
}()

func (l libertySum) number() uint64 { return uint64(l & (1<<12 - 1)) }
func (l libertySum) spots() uint64  { return uint64(l >> 12 & (1<<22 - 1)) }

// atMostOne reports atari, or no liberty at all.
func (l libertySum) atMostOne() bool { return l.number()*uint64(l>>34) == l.spots()*l.spots() }

// surelyThree is a quick test for three liberties or more: each is counted four times at most.
func (l libertySum) surelyThree() bool { return l.number() > 8 }

// only is the liberty of a chain in atari, or nowhere if it has none.
func (l libertySum) only() spot { return spot(uint32(l.spots()) / max(uint32(l.number()), 1)) }

// grid is a position that knows its chains. A chain is named by its head, one of its stones.
type grid struct {
	size   board.Size
	stride spot
	// steps lead to the four spots beside one, and ringSteps to the eight round it.
	steps     [4]spot
	ringSteps [8]spot
	// The board lies within [first, end).
	first, end spot
	// ko is the spot where koFor may not retake at once.
	ko    spot
	koFor shade

	// Only paint changes these two.
	shades [spots]shade
	rings  [spots]ring
	// heads is nowhere on vacant and border spots. links joins each chain's stones in a cycle.
	heads, links [spots]uint16
	// These two are indexed by head.
	stones    [spots]uint16
	liberties [spots]libertySum
}

func (g *grid) at(p spot) shade               { return g.shades[p&mask] }
func (g *grid) head(p spot) spot              { return spot(g.heads[p&mask]) }
func (g *grid) next(p spot) spot              { return spot(g.links[p&mask]) }
func (g *grid) chainSize(p spot) int          { return int(g.stones[g.head(p)&mask]) }
func (g *grid) libertiesOf(p spot) libertySum { return g.liberties[g.head(p)&mask] }
func (g *grid) inAtari(p spot) bool           { return g.libertiesOf(p).atMostOne() }

// beside is the four neighbours of p.
func (g *grid) beside(p spot) [4]spot { return [4]spot{p - g.stride, p - 1, p + 1, p + g.stride} }

func (g *grid) spotOf(p board.Point) spot {
	x, y := g.size.XY(p)
	return g.first + spot(y)*g.stride + spot(x)
}

func (g *grid) pointOf(p spot) board.Point {
	x, y := g.xy(p - g.first)
	return g.size.Point(int(x), int(y))
}

// xy is the column and row of p on the padded board.
func (g *grid) xy(p spot) (x, y spot) {
	y = spot(uint32(p) / uint32(g.stride))
	return p - y*g.stride, y
}

// load sets up a position. It captures nothing, so a chain may have no liberty.
func (g *grid) load(size board.Size, stones []board.Color) {
	stride := spot(size.Width + 1)
	*g = grid{size: size, stride: stride, first: stride + 1, end: stride * spot(size.Height+1)}
	g.steps = g.beside(0)
	g.ringSteps = [8]spot{-stride - 1, -stride, 1 - stride, -1, 1, stride - 1, stride, stride + 1}
	for p := range g.end + stride + 1 {
		if p < g.first || p >= g.end || p%stride == 0 {
			g.paint(p, border)
		}
	}
	for p, stone := range stones {
		if stone != board.Empty {
			g.place(shadeOf(stone), g.spotOf(board.Point(p)))
		}
	}
}

func (g *grid) copyFrom(from *grid) {
	g.size, g.stride, g.first, g.end, g.ko, g.koFor = from.size, from.stride, from.first, from.end, from.ko, from.koFor
	g.steps, g.ringSteps = from.steps, from.ringSteps
	used := from.end + from.stride + 1
	copy(g.shades[:used], from.shades[:])
	copy(g.rings[:used], from.rings[:])
	copy(g.heads[:used], from.heads[:])
	copy(g.links[:used], from.links[:])
	copy(g.stones[:used], from.stones[:])
	copy(g.liberties[:used], from.liberties[:])
}

// addBeside changes the liberties of the chains beside p, once for each stone. liberties[nowhere]
// soaks up the changes meant for neighbours that are not stones, which saves a branch.
func (g *grid) addBeside(p spot, change libertySum) {
	g.liberties[g.head(p-g.stride)&mask] += change
	g.liberties[g.head(p-1)&mask] += change
	g.liberties[g.head(p+1)&mask] += change
	g.liberties[g.head(p+g.stride)&mask] += change
}

// libertiesBeside is what a single stone on p would have.
func (g *grid) libertiesBeside(p spot) libertySum {
	liberty := func(q spot) libertySum { return libertyAt(q) * libertySum(oneIf(g.at(q) == vacant)) }
	return liberty(p-g.stride) + liberty(p-1) + liberty(p+1) + liberty(p+g.stride)
}

// place adds a stone and joins it to its friends.
func (g *grid) place(player shade, p spot) {
	g.addBeside(p, -libertyAt(p))
	g.paint(p, player)
	g.heads[p&mask], g.links[p&mask] = uint16(p), uint16(p)
	g.stones[p&mask], g.liberties[p&mask] = 1, g.libertiesBeside(p)
	for q := range g.each(p, g.sidesWith(p, player)) {
		if g.head(q) != g.head(p) {
			g.join(g.head(q), g.head(p))
		}
	}
}

func (g *grid) join(large, small spot) {
	if g.stones[large&mask] < g.stones[small&mask] {
		large, small = small, large
	}
	g.stones[large&mask] += g.stones[small&mask]
	g.liberties[large&mask] += g.liberties[small&mask]
	for p := small; g.head(p) != large; p = g.next(p) {
		g.heads[p&mask] = uint16(large)
	}
	g.links[large&mask], g.links[small&mask] = g.links[small&mask], g.links[large&mask]
}

// play makes a legal move and appends the stones that it captures to taken.
func (g *grid) play(player shade, p spot, taken []spot) []spot {
	g.place(player, p)
	before := len(taken)
	for _, step := range &g.steps {
		if q := p + step; g.libertiesOf(q) == 0 && g.at(q) == player.opponent() {
			taken = g.remove(q, taken)
		}
	}
	g.ko = nowhere
	if len(taken) == before+1 && g.chainSize(p) == 1 && g.inAtari(p) {
		g.ko, g.koFor = taken[before], player.opponent()
	}
	return taken
}

func (g *grid) remove(chain spot, taken []spot) []spot {
	for p := chain; g.at(p) != vacant; p = g.next(p) {
		g.paint(p, vacant)
		g.heads[p&mask] = uint16(nowhere)
		g.addBeside(p, libertyAt(p))
		taken = append(taken, p)
	}
	return taken
}

// anchorLiberties is what an anchor adds to the number of a libertySum.
const anchorLiberties = 8

// anchor makes a chain safe from capture. It gets liberties on the border, which no move can fill.
func (g *grid) anchor(chain spot) {
	g.liberties[g.head(chain)&mask] += anchorLiberties / 2 * (libertyAt(1) + libertyAt(2))
}
