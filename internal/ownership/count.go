package ownership

import (
	"cmp"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
)

// counter finishes a game as the players would before they count: they fill the dame in turn,
// and add the stones that the loss of liberties forces. It never changes a stone's fate.
type counter struct {
	reader
	// dame lists the vacant spots that have no owner yet.
	dame []spot
	// prisoners is those that Black has taken here, less White's.
	prisoners int
	// calm holds, by head, the liberties that a chain had when it last needed no defence.
	calm [spots]libertySum
	// forcing is indexed by player&1, then by dame.
	forcing       [2][spots]forcing
	moves, region []spot
}

// tally is the outcome of a count. Each number is Black's less White's.
type tally struct {
	// territory leaves out the eyes in seki, and the stones captured during the game.
	territory, area int
	// sekiEyes is the points that groups in seki enclose, and groups the number of the other living groups.
	sekiEyes, groups int
	// firstPass is the player who first had nothing left to fill.
	firstPass shade
}

// countGame counts a record that ends in two passes as the players left it, which is what servers do.
// Any other record is taken to stop before the dame, as those of newspapers do.
func (c *counter) countGame(g *game.Game, final *grid, r reading) tally {
	owners, next := r.secured(final), shadeOf(NextPlayer(g))
	if endsInPasses(g) {
		return c.countAsLeft(final, owners, next)
	}
	return c.countFilled(final, owners, next)
}

// countFilled starts with a move of the player.
func (c *counter) countFilled(final *grid, owners *ownerMap, player shade) tally {
	c.begin(final, owners)
	c.closeBorders()
	firstPass := c.finish(player)
	t := c.tally(c.sekiSpots())
	t.firstPass = firstPass
	return t
}

// countAsLeft gives the dame to nobody, and takes the false eyes out of the territory.
func (c *counter) countAsLeft(final *grid, owners *ownerMap, player shade) tally {
	c.begin(final, owners)
	seki := c.sekiSpots()
	if c.hasRoomIn(seki) {
		// Only filling the other dame shows which are the shared liberties of a seki.
		c.finish(player)
		seki = c.sekiSpots()
		c.begin(final, owners)
	}
	t := c.tally(seki)
	for p := final.first; p < final.end; p++ {
		if !seki[p] && final.isFalseEye(p, owners) {
			t.territory -= int(owners[p].color())
		}
	}
	return t
}

func (c *counter) hasRoomIn(area *spotSet) bool {
	g := c.position()
	for p := g.first; p < g.end; p++ {
		if area[p] && g.at(p) != c.owners[p] {
			return true
		}
	}
	return false
}

func (c *counter) begin(final *grid, owners *ownerMap) {
	g := c.position()
	g.copyFrom(final)
	c.owners, c.prisoners, c.dame = *owners, 0, c.dame[:0]
	for p := g.first; p < g.end; p++ {
		if c.isDame(p) {
			c.dame = append(c.dame, p)
		}
	}
	clear(c.forcing[:])
}

func (c *counter) tally(seki *spotSet) (t tally) {
	g := c.position()
	t.territory = c.prisoners
	var seen spotSet
	for p := g.first; p < g.end; p++ {
		owner := c.owners[p]
		t.area += int(owner.color())
		switch {
		case !seki[p]:
			// A living stone scores nothing, and a dead one is a point and a prisoner.
			t.territory += int(owner.color() - g.at(p).color())
		case g.at(p) != owner:
			t.sekiEyes += int(owner.color())
		}
		if owner.isStone() && !seki[p] && !seen[p] {
			c.region = g.flood(c.region[:0], p, &seen, func(q spot) bool { return c.owners[q&mask] == owner })
			t.groups += int(owner.color())
		}
	}
	return t
}

func (c *counter) finish(player shade) (firstPass shade) {
	clear(c.calm[:])
	for passes, left := 0, 2*c.position().size.Points(); passes < 2 && left > 0; left-- {
		if len(c.dame) == 0 || passes > 0 {
			// A threat can arise with no change to the chain's own liberties.
			clear(c.calm[:])
		}
		move := c.defence(player)
		if move == nowhere {
			move = c.bestDame(player)
		}
		if move == nowhere {
			passes++
			firstPass = cmp.Or(firstPass, player)
		} else {
			passes = 0
			c.fill(player, move)
		}
		player = player.opponent()
	}
	return firstPass
}

func (c *counter) fill(player shade, move spot) {
	g := c.position()
	c.moves = g.play(player, move, c.moves[:0])
	g.ko = nowhere
	c.prisoners += int(player.color()) * len(c.moves)
	c.owners[move] = player
	if closed := c.closedBy(player, move); len(closed) >= leastTerritory {
		for _, p := range closed {
			c.owners[p] = player
		}
	}
	c.dame = slices.DeleteFunc(c.dame, func(p spot) bool { return !c.isDame(p) })
}

// mayPlay keeps a player out of the opponent's territory, and from capturing living stones.
func (c *counter) mayPlay(g *grid, player shade, move spot) bool {
	for _, q := range g.beside(move) {
		if c.lives(q, player.opponent()) && g.inAtari(q) {
			return false
		}
	}
	return c.owners[move] != player.opponent()
}

// lives reports whether a living stone of the player stands on p.
func (c *counter) lives(p spot, player shade) bool {
	return c.position().at(p) == player && c.owners[p&mask] == player
}

func (c *counter) touchesLiving(p spot, player shade) bool {
	stride := c.position().stride
	return c.lives(p-stride, player) || c.lives(p-1, player) || c.lives(p+1, player) || c.lives(p+stride, player)
}

// largestSekiEye is the most room that a group in seki is taken to have.
const largestSekiEye = 3

// sekiSpots finds, with their eyes, the cramped groups beside a dame that neither player could fill.
func (c *counter) sekiSpots() *spotSet {
	g := c.position()
	var seki, seen spotSet
	for _, p := range c.dame {
		for _, q := range g.beside(p) {
			player := g.at(q)
			if !player.isStone() || !c.lives(q, player) || seen[q] {
				continue
			}
			c.region = g.flood(c.region[:0], q, &seen, func(r spot) bool { return c.owners[r&mask] == player })
			cramped := g.room(c.region, player) <= largestSekiEye
			for _, r := range c.region {
				seki[r] = cramped
			}
		}
	}
	return &seki
}
