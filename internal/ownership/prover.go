package ownership

import "slices"

// A proof is given up beyond longestProof moves in a row, or proofMoves in all.
const longestProof, proofMoves = 48, 10_000

// proof is what an exhaustive search has shown about a chain.
type proof uint8

const (
	untried proof = iota
	unproven
	provenAlive
	provenDead
	// openEnded means that whoever moves first wins, or that the search is too long.
	openEnded
)

func (p proof) settles() bool { return p == provenAlive || p == provenDead }

// prover decides whether a chain can be captured, by trying every move in a small area. Playouts cannot:
// to win a race with a big eye takes a dozen moves in the right order, some of which look suicidal.
type prover struct {
	// lines[d] is the position after d moves.
	lines [longestProof + 1]grid
	// inside holds the spots of the area.
	area   []spot
	inside spotSet
	// The target is safe once it joins one of the havens.
	target   spot
	havens   []spot
	attacker shade
	// known says whether the attacker wins, by the hash of the position and the player to move.
	known map[uint64]bool
	taken []spot
	left  int
	// exact means that no line was cut short, or went through a ko. Such lines count for the defender.
	exact bool
}

// prove needs an area that holds the chain and its liberties, and whose walls are anchored.
func (r *prover) prove(start *grid, area []spot, chain spot) proof {
	r.lines[0].copyFrom(start)
	r.area, r.target, r.attacker, r.havens = area, chain, start.at(chain).opponent(), r.havens[:0]
	clear(r.inside[:])
	r.inside.put(area, true)
	for _, p := range area {
		for q := range start.each(p, start.sidesWith(p, start.at(chain))) {
			if !r.inside[q] {
				r.havens = append(r.havens, q)
			}
		}
	}
	if r.known == nil {
		r.known = map[uint64]bool{}
	}
	clear(r.known)
	r.left, r.exact = proofMoves, true
	capturable := r.wins(0, r.attacker, 0)
	switch {
	case capturable && r.wins(0, r.attacker.opponent(), 0):
		return provenDead
	case r.left <= 0:
		return openEnded
	case !r.exact:
		return unproven
	case capturable:
		return openEnded
	}
	return provenAlive
}

// wins reports whether the attacker captures the target. hash stands for the changes since the start.
func (r *prover) wins(depth int, player shade, hash uint64) bool {
	g := &r.lines[depth]
	if player == r.attacker && g.inAtari(r.target) && !g.koForbids(player, g.libertiesOf(r.target).only()) {
		return true
	}
	if slices.ContainsFunc(r.havens, func(p spot) bool { return g.head(p) == g.head(r.target) }) {
		return false
	}
	if depth == longestProof || r.left <= 0 {
		r.exact = false
		return false
	}
	key := hash + uint64(player) + uint64(g.ko)<<2
	wins, known := r.known[key]
	if !known {
		r.known[key] = false // A cycle captures nothing.
		wins = r.tryMoves(depth, player, hash)
		r.known[key] = wins
	}
	return wins
}

func (r *prover) tryMoves(depth int, player shade, hash uint64) bool {
	g, next, attacking := &r.lines[depth], &r.lines[depth+1], player == r.attacker
	r.exact = r.exact && g.ko == nowhere
	for _, move := range r.moves(g, player, make([]spot, 0, 32)) {
		next.copyFrom(g)
		r.left--
		after := hash
		if next.ko = nowhere; move != nowhere {
			r.taken = next.play(player, move, r.taken[:0])
			after ^= stoneHash(player, move)
			for _, p := range r.taken {
				after ^= stoneHash(player.opponent(), p)
			}
		}
		// An attacker that loses more than a sacrifice has lost the race.
		repelled := !attacking && move != nowhere && len(r.taken) > largestDeadShape
		if (!repelled && r.wins(depth+1, player.opponent(), after)) == attacking {
			return attacking
		}
	}
	return !attacking
}

// moves appends those that are worth trying, the likeliest first. The defender may also pass, which is nowhere.
func (r *prover) moves(g *grid, player shade, moves []spot) []spot {
	var urgencies [spots]int16
	for _, p := range r.area {
		if g.legal(player, p) && !r.isIdle(g, player, p) {
			moves, urgencies[p] = append(moves, p), int16(r.urgency(g, player, p))
		}
	}
	if player != r.attacker {
		moves = append(moves, nowhere)
	}
	slices.SortStableFunc(moves, func(a, b spot) int { return int(urgencies[b&mask] - urgencies[a&mask]) })
	return moves
}

// isIdle reports a move that only takes a liberty from the player's own chain, or from an anchored one.
func (r *prover) isIdle(g *grid, player shade, move spot) bool {
	own := nowhere
	for _, q := range g.beside(move) {
		switch {
		case g.at(q) == border:
		case g.at(q) == player && (own == nowhere || own == g.head(q)):
			own = g.head(q)
		case g.at(q) != player.opponent() || r.inside[q]:
			return false
		}
	}
	return true
}

// urgency follows the textbook: answer an atari, and fill the enemy's liberties, the shared ones last.
func (r *prover) urgency(g *grid, player shade, move spot) int {
	o, urgency := g.foresee(player, move), g.vacancies(move)
	attacks, shortens, rescues := false, false, false
	for _, q := range g.beside(move) {
		large := r.inside[q] && g.chainSize(q) > smallSacrifice
		isPrey := g.head(q) == g.head(r.target) || large && player != r.attacker
		attacks = attacks || g.at(q) == player.opponent() && isPrey
		shortens = shortens || g.at(q) == player && large && g.chainSize(q) > largestDeadShape
		rescues = rescues || g.at(q) == player && large && g.inAtari(q)
	}
	urgency += 8*oneIf(attacks) - 5*oneIf(shortens) + 2*oneIf(o.captures) + 20*oneIf(rescues && o.captures)
	return urgency - 20*oneIf(o.selfAtari() && o.stones > largestDeadShape)
}

func stoneHash(player shade, p spot) uint64 {
	r := random(p<<2 | spot(player))
	return r.next()
}
