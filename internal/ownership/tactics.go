package ownership

const (
	// A chain that outlasts readingDepth moves in a row, or readingMoves in all, is safe.
	readingDepth = 8
	readingMoves = 200
)

// reader looks ahead through sequences of ataris.
type reader struct {
	// lines[d] is the position after d moves of the sequence being read.
	lines   [readingDepth + 2]grid
	escapes [readingDepth + 1][]spot
	// owners tells living stones, which are worth saving, from the rest.
	owners ownerMap
	taken  []spot
	left   int
}

func (r *reader) position() *grid { return &r.lines[0] }

// try plays a move, if it is legal, from the position at depth into the next one.
func (r *reader) try(depth int, player shade, move spot) bool {
	if !r.lines[depth].legal(player, move) {
		return false
	}
	r.lines[depth+1].copyFrom(&r.lines[depth])
	r.taken = r.lines[depth+1].play(player, move, r.taken[:0])
	r.left--
	return true
}

// threatened reports whether the opponent, moving first, captures the chain or, by
// attacking it, another living one.
func (r *reader) threatened(depth int, chain spot) bool {
	r.left = readingMoves
	return r.falls(depth, chain)
}

func (r *reader) falls(depth int, chain spot) bool {
	g := &r.lines[depth]
	if g.inAtari(chain) {
		return !g.isSnapback(chain)
	}
	pair, two := g.twoLiberties(chain)
	if !two || depth >= readingDepth || r.left <= 0 {
		return false
	}
	for i, atari := range pair {
		if g.escapesEasily(chain, atari, pair[1-i]) || !r.try(depth, g.at(chain).opponent(), atari) {
			continue
		}
		if r.lines[depth+1].inAtari(chain) && !r.holds(depth+1, chain, atari) {
			return true
		}
	}
	return false
}

// escapesEasily reports an atari that is not worth reading: it threatens nothing else, and the chain's
// other liberty leads to plenty more.
func (g *grid) escapesEasily(chain, atari, escape spot) bool {
	const plenty = 7
	player := g.at(chain)
	for q := range g.each(atari, g.sidesWith(atari, player)) {
		if g.head(q) != g.head(chain) && g.libertiesOf(q).number() < plenty {
			return false
		}
	}
	return g.foresee(player, escape).liberties.number() >= plenty
}

// holds reports whether one move saves a chain in atari, and the other living chains beside the atari.
func (r *reader) holds(depth int, chain, atari spot) bool {
	g := &r.lines[depth]
	if g.isSnapback(chain) {
		return true
	}
	r.escapes[depth] = append(g.rescues(chain, r.escapes[depth][:0]), g.libertiesOf(chain).only())
	for _, move := range r.escapes[depth] {
		if g.foresee(g.at(chain), move).selfAtari() {
			continue
		}
		if r.try(depth, g.at(chain), move) && !r.falls(depth+1, chain) && !r.anotherFalls(depth+1, chain, atari) {
			return true
		}
	}
	return false
}

func (r *reader) anotherFalls(depth int, saved, atari spot) bool {
	g := &r.lines[depth]
	for _, q := range g.beside(atari) {
		if g.at(q) == g.at(saved) && r.owners[q] == g.at(q) && g.head(q) != g.head(saved) && r.falls(depth, q) {
			return true
		}
	}
	return false
}

// isSnapback reports a single stone in atari whose captor would be captured in turn, with more stones.
func (g *grid) isSnapback(stone spot) bool {
	capture := g.libertiesOf(stone).only()
	if g.chainSize(stone) > 1 || capture == nowhere {
		return false
	}
	for _, q := range g.beside(capture) {
		if q != stone && g.at(q) == g.at(stone) && g.inAtari(q) {
			return false
		}
	}
	o := g.foresee(g.at(stone).opponent(), capture)
	return o.liberties == 0 && o.stones > 1
}
