package ownership

import (
	"cmp"
	"math/bits"
	"slices"
)

// Clues describe a group that the playouts leave in doubt. Each is scaled to within about 30 of zero.
type Clues [clueCount]int

const (
	// What the playouts say.
	lifeClue      = iota
	earlyLifeClue // before any fight
	foughtLifeClue
	roundsClue
	tempoClue // how much the first move matters
	libertyLeanClue
	sharedLibertiesClue // those that stay empty, as in a seki

	// The group itself.
	fewStonesClue
	manyStonesClue
	stonesInAtariClue
	libertiesClue
	chainLibertiesClue // of its largest chain
	opennessClue       // the vacant spots beside its liberties
	connectionsClue    // the safe moves that join it to a living friend
	secureLinksClue    // the liberties that it shares with a secure friend

	// The enemy stones that it touches, and then the worst off of those that live.
	contactsClue
	enemyLifeClue
	enemyLibertiesClue
	enemyEyesClue // if the group dies

	// Its rival in a capturing race.
	rivalClue
	rivalLifeClue
	rivalStonesClue
	rivalLibertiesClue
	rivalSharedClue
	rivalEyesClue

	// How finished the board looks either way. Dead stones that are taken
	// for living ones turn the territory around them into dame.
	eyesClue
	roomClue // its territory, if it lives
	openIfAliveClue
	openIfDeadClue // both count its liberties that then have no owner
	fewDameClue
	manyDameClue // both count the dame that its death would remove
	otherDameClue

	// Who played there last: a dead group is usually abandoned after the move that killed it.
	ageClue
	answeredClue // how much newer the newest enemy stone beside it is than its own

	clueCount
)

// showEyeRace reports a group that shares a liberty with its rival, when each has an eye.
func (c *Clues) showEyeRace() bool {
	return c[rivalSharedClue] > 0 && c[eyesClue] > 0 && c[rivalEyesClue] > 0
}

// showLevelRace reports a group that has as many liberties as its rival, or more.
func (c *Clues) showLevelRace() bool {
	return c[rivalClue] > 0 && c[manyStonesClue] >= racingStones && c[chainLibertiesClue] >= c[rivalLibertiesClue]
}

// inquiry gathers the clues to one group.
type inquiry struct {
	*survey
	group
	found Clues
	// dead is the guess at the other stones.
	dead            *spotSet
	ifAlive, ifDead *homes
}

// clues needs a guess at the dead stones, and the homes that follow from it.
func (s *survey) clues(one group, dead *spotSet, guessed *homes) Clues {
	reversed, isDead := *dead, dead[one.stones[0]]
	reversed.put(one.stones, !isDead)
	s.reversed.find(&s.blocks, &reversed, &noSpots)
	in := inquiry{survey: s, group: one, dead: dead, ifAlive: guessed, ifDead: &s.reversed}
	if isDead {
		in.ifAlive, in.ifDead = in.ifDead, in.ifAlive
	}
	in.askPlayouts()
	in.askStones()
	in.askLiberties()
	if rival := in.askNeighbours(); rival != nowhere {
		in.askRival(rival)
	}
	in.askHomes()
	in.askAges()
	return in.found
}

func (in *inquiry) askPlayouts() {
	c, rounds := &in.found, min(int(in.rounds[in.stones[0]]), 5)
	mean := func(leans *leanMap, members []spot) (sum int) {
		for _, p := range members {
			sum += leans.toward(in.player, p)
		}
		return sum / max(len(members), 1)
	}
	c[lifeClue] = mean(&in.leans, in.stones) / 50
	c[earlyLifeClue] = mean(&in.earlyLeans, in.stones) / 100
	c[foughtLifeClue], c[roundsClue] = c[lifeClue]*rounds/4, 4*rounds
	c[tempoClue] = mean(&in.tempo, in.stones) * int(in.player.color()) / 100
	c[libertyLeanClue] = mean(&in.leans, in.liberties) / 100
}

func (in *inquiry) askStones() {
	g, c := in.position, &in.found
	largest, inAtari := g.largestChain(in.stones), 0
	for _, p := range in.stones {
		inAtari += oneIf(g.inAtari(p))
	}
	c[fewStonesClue], c[manyStonesClue] = 4*min(len(in.stones), 4), min(len(in.stones), 24)
	c[stonesInAtariClue], c[chainLibertiesClue] = 3*min(inAtari, 4), 2*g.countLiberties(largest, manyLiberties)
}

func (in *inquiry) askLiberties() {
	g, c := in.position, &in.found
	var shared, openness, connections, secureLinks, openIfAlive, openIfDead int
	for _, p := range in.liberties {
		joins, secure := false, false
		for q := range g.each(p, g.sidesWith(p, in.player)) {
			if !in.dead[q] && !slices.Contains(in.stones, q) {
				joins, secure = true, secure || in.ifDead.secure(q)
			}
		}
		connections += oneIf(joins && g.sound(in.player, p))
		secureLinks += oneIf(secure)
		shared += oneIf(in.staysEmpty(p))
		openness += g.vacancies(p)
		openIfAlive += oneIf(in.ifAlive.owner(p) == vacant)
		openIfDead += oneIf(in.ifDead.owner(p) == vacant)
	}
	c[libertiesClue], c[sharedLibertiesClue] = 2*min(len(in.liberties), 8), 4*min(shared, 3)
	c[connectionsClue], c[secureLinksClue] = 4*min(connections, 3), 5*min(secureLinks, 3)
	c[opennessClue] = min(openness, 16)
	c[openIfAliveClue], c[openIfDeadClue] = 2*min(openIfAlive, 10), 3*min(openIfDead, 5)
}

// askNeighbours also finds the rival: the largest living enemy chain that is not secure if the group lives.
func (in *inquiry) askNeighbours() (rival spot) {
	g, c := in.position, &in.found
	var touched, met spotSet
	contacts, life, liberties, eyes := 0, sure, 6, mostEyes
	for _, p := range in.stones {
		for q := range g.each(p, g.sidesWith(p, in.player.opponent())) {
			contacts += oneIf(!touched[q])
			touched[q] = true
			if in.dead[q] || met[g.head(q)] {
				continue
			}
			met[g.head(q)] = true
			life, eyes = min(life, int(in.lives[g.head(q)])), min(eyes, in.ifDead.eyes(q))
			if g.chainSize(q) > 1 {
				liberties = g.countLiberties(q, liberties)
			}
			if !in.ifAlive.secure(q) && g.chainSize(q) > g.chainSize(rival) {
				rival = q
			}
		}
	}
	c[contactsClue], c[enemyLifeClue] = min(contacts, 16), life/100
	c[enemyLibertiesClue], c[enemyEyesClue] = 3*liberties, 2*eyes
	return rival
}

func (in *inquiry) askRival(rival spot) {
	g, c := in.position, &in.found
	liberties, shared := g.listLiberties(rival, make([]spot, 0, manyLiberties)), 0
	for _, p := range liberties {
		shared += oneIf(slices.Contains(in.liberties, p))
	}
	c[rivalClue], c[rivalLifeClue] = 8, int(in.lives[g.head(rival)])/100
	c[rivalStonesClue], c[rivalLibertiesClue] = min(g.chainSize(rival), 16), 2*len(liberties)
	c[rivalSharedClue], c[rivalEyesClue] = 4*min(shared, 4), 4*in.ifAlive.eyes(rival)
}

func (in *inquiry) askHomes() {
	c, dame := &in.found, in.ifAlive.unowned-in.ifDead.unowned
	for _, p := range in.stones {
		c[eyesClue] = max(c[eyesClue], 3*in.ifAlive.eyes(p))
		c[roomClue] = max(c[roomClue], min(int(in.ifAlive.size(p).room), 16))
	}
	c[fewDameClue], c[manyDameClue] = 2*min(max(dame, -4), 8), min(max(dame, 0), 40)/2
	c[otherDameClue] = min(in.ifDead.unowned, 60) / 4
}

// askAges leaves its clues at 0 for a group of setup stones.
func (in *inquiry) askAges() {
	const never = 400
	g, own, enemy := in.position, never, never
	for _, p := range in.stones {
		own = min(own, cmp.Or(in.ages[p], never))
		for q := range g.each(p, g.sidesWith(p, in.player.opponent())) {
			enemy = min(enemy, cmp.Or(in.ages[q], never))
		}
	}
	if own < never {
		scale := func(moves int) int { return 2 * bits.Len(uint(max(moves, 0))) }
		in.found[ageClue], in.found[answeredClue] = scale(own), scale(own-enemy)-scale(enemy-own)
	}
}

// WithoutAges gives the clues that the same position has if its record holds no moves.
func (c Clues) WithoutAges() Clues {
	c[ageClue], c[answeredClue] = 0, 0
	return c
}
