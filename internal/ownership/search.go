package ownership

import "slices"

const (
	// A branch gets answers once it has ripeVisits, down to deepestBranch.
	ripeVisits, deepestBranch = 2, 40
	// A new branch counts as if priorVisits playouts had given it a reward: a full one for the move that
	// a playout would answer with, and less for one that a playout might draw, or would not, or for a pass.
	priorVisits, sensibleReward, rashReward = 4, 800, 400
	// The later visits of a branch weigh no more than laterWeight of its own.
	laterWeight = 8
	// curiosity is the bonus of an untried branch. It fades with each visit.
	curiosity = 50
)

// branch is a move in a tree, or a pass. Its sums add up rewards, each from 0 to sure, for the player who makes it.
type branch struct {
	move        spot
	visits, sum int
	// These two count every playout in which the player was the first to take the spot, then or later.
	laterVisits, laterSum int
	// The answers to the move are tree[from:to].
	from, to int
}

// tree steers the playouts of one fight, toward the moves that have gained the most points in it. It starts with
// the root. This is Monte Carlo tree search with RAVE (Gelly and Silver, "Monte-Carlo tree search and rapid action
// value estimation in computer Go", 2011), in integers.
type tree []branch

func newTree() tree { return append(make(tree, 0, 128), branch{visits: ripeVisits}) }

// play runs one playout, and learns from it.
func (t *tree) play(p *playout, start *grid, arena []spot, player shade) {
	p.reset(start)
	var buffer [deepestBranch + 1]int
	path, last, passes := buffer[:1], nowhere, 0
	for at := 0; passes < 2 && len(path) <= deepestBranch && (*t)[at].visits >= ripeVisits; {
		if (*t)[at].to == 0 {
			t.expand(at, p, arena, player, last)
		}
		at = t.best(at)
		path, last = append(path, at), (*t)[at].move
		passes = (passes + 1) * oneIf(last == nowhere)
		p.advance(player, last)
		player = player.opponent()
	}
	p.finish(arena, player, last)
	lead := 0
	for _, q := range arena {
		lead += int(p.holder(q).color())
	}
	t.learn(path, p.history, (len(arena)+lead)*sure/(2*len(arena)))
}

// expand adds a pass, and every legal move that does not fill a true eye.
func (t *tree) expand(at int, p *playout, arena []spot, player shade, last spot) {
	from := len(*t)
	add := func(move spot, reward int) {
		*t = append(*t, branch{move: move, laterVisits: priorVisits, laterSum: priorVisits * reward})
	}
	reply := nowhere
	if last != nowhere {
		reply = p.reply(player, last)
	}
	for _, q := range arena {
		switch {
		case p.sealed[q] || !p.legal(player, q) || p.isQuietEye(q) && !p.mayBeFalse(q, p.eyeOf(q).opponent()):
		case q == reply:
			add(q, sure)
		case p.sensible(player, q) == q:
			add(q, sensibleReward)
		default:
			add(q, rashReward)
		}
	}
	add(nowhere, rashReward)
	(*t)[at].from, (*t)[at].to = from, len(*t)
}

func (t tree) best(at int) (best int) {
	most := -1
	for i := t[at].from; i < t[at].to; i++ {
		b := &t[i]
		weight := min(b.laterVisits, laterWeight)
		value := (b.sum+b.laterSum*weight/b.laterVisits)/(b.visits+weight) + curiosity/(b.visits+1)
		if value > most {
			best, most = i, value
		}
	}
	return best
}

// learn takes the branches and the moves of a playout, and Black's reward.
func (t tree) learn(path []int, history []turn, forBlack int) {
	var firstBy [spots]shade
	for depth, turn := range slices.Backward(history) {
		firstBy[nowhere] = vacant
		firstBy[turn.move] = turn.player
		if depth >= len(path)-1 {
			continue
		}
		reward := forBlack
		if turn.player == white {
			reward = sure - forBlack
		}
		parent, taken := t[path[depth]], &t[path[depth+1]]
		taken.visits, taken.sum = taken.visits+1, taken.sum+reward
		for i := parent.from; i < parent.to; i++ {
			if b := &t[i]; firstBy[b.move] == turn.player {
				b.laterVisits, b.laterSum = b.laterVisits+1, b.laterSum+reward
			}
		}
	}
}
