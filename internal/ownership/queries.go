package ownership

import "slices"

// outlook is what a move on a vacant spot would lead to.
type outlook struct {
	// liberties, which leaves out those won by captures, and stones are those of the new chain.
	liberties libertySum
	stones    int
	captures  bool
}

func (o outlook) suicide() bool   { return o.liberties == 0 && !o.captures }
func (o outlook) selfAtari() bool { return !o.captures && o.liberties.atMostOne() }

func (g *grid) foresee(player shade, p spot) outlook {
	o := outlook{liberties: g.libertiesBeside(p), stones: 1}
	o.captures = g.sidesInAtari(p)&g.sidesWith(p, player.opponent()) != 0
	// The chain on the fourth side may have been joined on any of the first three.
	var first, second, third spot
	for q := range g.each(p, g.sidesWith(p, player)) {
		o.liberties -= libertyAt(p)
		if head := g.head(q); head != first && head != second && head != third {
			first, second, third = head, first, second
			o.liberties += g.liberties[head&mask]
			o.stones += int(g.stones[head&mask])
		}
	}
	return o
}

func (g *grid) koForbids(player shade, p spot) bool { return p == g.ko && player == g.koFor }

func (g *grid) legal(player shade, p spot) bool {
	return g.at(p) == vacant && !g.koForbids(player, p) && !g.foresee(player, p).suicide()
}

// twoLiberties gives the liberties of a chain that has exactly two.
func (g *grid) twoLiberties(chain spot) (pair [2]spot, ok bool) {
	sum := g.libertiesOf(chain)
	if sum.surelyThree() || sum.atMostOne() {
		return pair, false
	}
	p := chain
	for !g.touches(p, vacant) {
		p = g.next(p)
	}
	for _, q := range g.beside(p) {
		if g.at(q) == vacant {
			pair[0] = q
		}
	}
	rest := g.libertiesWithout(chain, pair[0])
	pair[1] = rest.only()
	return pair, rest.atMostOne()
}

// manyLiberties is as many as a capturing race needs counted.
const manyLiberties = 8

// listLiberties appends the liberties of a chain, as far as there is room.
func (g *grid) listLiberties(chain spot, list []spot) []spot {
	for p, left := chain, g.chainSize(chain); left > 0 && len(list) < cap(list); p, left = g.next(p), left-1 {
		for q := range g.each(p, g.sidesWith(p, vacant)) {
			if len(list) < cap(list) && !slices.Contains(list, q) {
				list = append(list, q)
			}
		}
	}
	return list
}

// countLiberties stops at most, which must not be over manyLiberties.
func (g *grid) countLiberties(chain spot, most int) int {
	var buffer [manyLiberties]spot
	return len(g.listLiberties(chain, buffer[:0:most]))
}

// libertiesWithout is what a chain has left once a vacant spot is filled.
func (g *grid) libertiesWithout(chain, filled spot) libertySum {
	touching := 0
	for _, step := range &g.steps {
		touching += oneIf(g.head(filled+step) == g.head(chain))
	}
	return g.libertiesOf(chain) - libertySum(touching)*libertyAt(filled)
}

// rescues appends the moves that capture a neighbour of the chain.
func (g *grid) rescues(chain spot, moves []spot) []spot {
	enemy := g.at(chain).opponent()
	for p := chain; ; {
		for q := range g.each(p, g.sidesWith(p, enemy)) {
			if g.inAtari(q) {
				moves = append(moves, g.libertiesOf(q).only())
			}
		}
		if p = g.next(p); p == chain {
			return moves
		}
	}
}

func (g *grid) largestChain(stones []spot) spot {
	return slices.MaxFunc(stones, func(a, b spot) int { return g.chainSize(a) - g.chainSize(b) })
}

// holder is the player with a stone or an eye on p, or vacant.
func (g *grid) holder(p spot) shade {
	if g.at(p) == vacant {
		return g.eyeOf(p)
	}
	return g.at(p)
}

func (g *grid) vacanciesIn(area []spot) (n int) {
	for _, p := range area {
		if g.at(p) == vacant {
			n++
		}
	}
	return n
}
