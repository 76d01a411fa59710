package ownership

// Clues describe a group that the playouts leave in doubt. Each is within 24 of zero.
type Clues [clueCount]int

const (
	// What the playouts say.
	lifeClue      = iota
	earlyLifeClue // before they had learnt restraint
	libertyLeanClue
	sharedLibertiesClue // those that stay empty, as in a seki
	weakestEnemyClue

	// The group itself.
	fewStonesClue
	manyStonesClue
	libertiesClue
	opennessClue // the vacant spots beside its liberties
	stonesInAtariClue
	twoLibertiesClue // of its largest chain
	contactsClue     // the enemy stones that it touches
	deadContactsClue
	connectionsClue // the safe moves that join it to a living friend

	// How finished the board looks either way. Dead stones that are taken
	// for living ones turn the territory around them into dame.
	roomClue // its territory, if it lives
	fewDameClue
	manyDameClue // both count the dame that its death would remove
	otherDameClue

	clueCount
)

// clues needs the chains' lives, and a first guess at the dead stones.
func (s *survey) clues(one group, lives *[spots]int32, dead *spotSet) (c Clues) {
	s.addPlayoutClues(&c, one)
	s.position.addShapeClues(&c, one)
	s.position.addNeighbourClues(&c, one, lives, dead)
	s.position.addBoardClues(&c, one, dead)
	return c
}

func (s *survey) addPlayoutClues(c *Clues, one group) {
	meanLean := func(leans *leanMap, members []spot) (sum int) {
		for _, p := range members {
			sum += leans.toward(one.player, p)
		}
		return sum / max(len(members), 1)
	}
	shared := 0
	for _, p := range one.liberties {
		if s.staysEmpty(p) {
			shared++
		}
	}
	c[lifeClue] = meanLean(&s.leans, one.stones) / 50
	c[earlyLifeClue] = meanLean(&s.earlyLeans, one.stones) / 100
	c[libertyLeanClue] = meanLean(&s.leans, one.liberties) / 100
	c[sharedLibertiesClue] = 4 * min(shared, 3)
}

func (g *grid) addShapeClues(c *Clues, one group) {
	largest, inAtari, openness := one.stones[0], 0, 0
	for _, p := range one.stones {
		if g.chainSize(p) > g.chainSize(largest) {
			largest = p
		}
		if g.inAtari(p) {
			inAtari++
		}
	}
	for _, p := range one.liberties {
		openness += g.vacancies(p)
	}
	c[fewStonesClue] = 4 * min(len(one.stones), 4)
	c[manyStonesClue] = min(len(one.stones), 24)
	c[libertiesClue] = 2 * min(len(one.liberties), 8)
	c[opennessClue] = min(openness, 16)
	c[stonesInAtariClue] = 3 * min(inAtari, 4)
	if _, two := g.twoLiberties(largest); two {
		c[twoLibertiesClue] = 8
	}
}

func (g *grid) addNeighbourClues(c *Clues, one group, lives *[spots]int32, dead *spotSet) {
	var seen spotSet
	seen.put(one.stones, true)
	weakest, contacts, deadContacts, connections := sure, 0, 0, 0
	for _, p := range one.liberties {
		joins := false
		for _, q := range g.beside(p) {
			joins = joins || g.at(q) == one.player && !seen[q] && !dead[q]
		}
		if joins && g.sound(one.player, p) {
			connections++
		}
	}
	for _, p := range one.stones {
		for _, q := range g.beside(p) {
			if g.at(q) != one.player.opponent() || seen[q] {
				continue
			}
			seen[q] = true
			contacts++
			if dead[q] {
				deadContacts++
			} else {
				weakest = min(weakest, int(lives[g.head(q)]))
			}
		}
	}
	c[weakestEnemyClue] = weakest / 100
	c[contactsClue] = min(contacts, 16)
	c[deadContactsClue] = 3 * min(deadContacts, 4)
	c[connectionsClue] = 4 * min(connections, 3)
}

func (g *grid) addBoardClues(c *Clues, one group, dead *spotSet) {
	ifAlive, ifDead := g.eitherWay(one, dead)
	var seen spotSet
	var buffer [spots]spot
	home := buffer[:0]
	for _, p := range one.stones {
		if !seen[p] {
			home = g.flood(home, p, &seen, func(q spot) bool { return ifAlive[q&mask] == one.player })
		}
	}
	otherDame := g.unowned(ifDead)
	dame := g.unowned(ifAlive) - otherDame
	c[roomClue] = min(g.room(home, one.player), 16)
	c[fewDameClue] = 2 * min(max(dame, -4), 8)
	c[manyDameClue] = min(max(dame, 0), 40) / 2
	c[otherDameClue] = min(otherDame, 60) / 4
}
