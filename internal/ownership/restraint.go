package ownership

// restraint teaches playouts which of their own liberties and eyes the players must leave alone.
// A random player fills them sooner or later, and so breaks sekis and kills living groups.
//
// A player grows wary of a spot when it plays there and loses the chain beside it, and less wary
// when it holds back and loses all the same. So a dead group tries both, and stays dead.
type restraint struct {
	// Both are indexed by player&1, then by spot. resolve lasts for one playout.
	wariness [2][spots]int8
	resolve  [2][spots]resolve
	choices  []riskyMove
}

type resolve uint8

const (
	unresolved resolve = iota
	willPlay
	willRefrain
)

// riskyMove is a move that a player has made up its mind about, and a stone that hangs on it.
type riskyMove struct {
	player      shade
	move, stone spot
}

// A player refrains never at a wariness of 0 or less, and always at fullWariness.
// Below 0, a move that has done no harm is forgiven one loss.
const leastWariness, fullWariness = -1, 2

// refrains reports whether the player leaves out a move in this playout.
func (r *restraint) refrains(g *grid, player shade, move spot, random *random) bool {
	stone := g.endangered(player, move)
	if stone == nowhere {
		return false
	}
	resolve := &r.resolve[player&1][move&mask]
	if *resolve == unresolved {
		*resolve = willPlay
		wariness := int(r.wariness[player&1][move&mask])
		if wariness > 0 && random.below(fullWariness) < wariness {
			*resolve = willRefrain
		}
		r.choices = append(r.choices, riskyMove{player, move, stone})
	}
	return *resolve == willRefrain
}

// learn takes the last position of a playout, and gets ready for the next.
func (r *restraint) learn(end *grid) {
	for _, choice := range r.choices {
		wariness, resolve := &r.wariness[choice.player&1][choice.move], &r.resolve[choice.player&1][choice.move]
		kept := end.holder(choice.stone) == choice.player
		switch {
		case *resolve == willPlay && kept:
			*wariness = max(min(*wariness, 1)-1, leastWariness)
		case *resolve == willPlay:
			*wariness++
		case !kept:
			*wariness--
		}
		*resolve = unresolved
	}
	r.choices = r.choices[:0]
}

// endangered is a stone of the largest chain that a quiet move adds to. It is nowhere if
// the move stands alone, reaches into the open, captures, or answers an atari.
func (g *grid) endangered(player shade, move spot) spot {
	own := g.sidesWith(move, player)
	if own == 0 || g.vacancies(move) > 2 || g.sidesInAtari(move)&(own|g.sidesWith(move, player.opponent())) != 0 {
		return nowhere
	}
	stone := nowhere
	for q := range g.each(move, own) {
		if g.chainSize(q) > g.chainSize(stone) {
			stone = q
		}
	}
	return stone
}
