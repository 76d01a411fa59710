package ownership

// random is a SplitMix64 generator.
type random uint64

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	return (z ^ z>>27) * 0x94d049bb133111eb
}

// below is a number from 0 to n-1.
func (r *random) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

// playout plays a position to its end, with moves that are random but seldom foolish.
// policy.go, replies.go, race.go, eyeplay.go and restraint.go say which moves those are.
type playout struct {
	grid
	random random
	// pool holds the spots to draw moves from. Some may have been filled since they were added.
	pool []spot
	// quietEyes have left the pool for now.
	quietEyes []spot
	// taken holds the stones that the last move captured.
	taken   []spot
	choices []spot
	// history has every move and pass so far.
	history []turn

	restraint restraint
	eyes      eyeFinder
	// nests holds, for each spot, the players in whose eye space it lay at the start, as bits.
	nests [spots]shade
	// sealed holds the spots of the sealedEyes, on which nobody plays.
	sealedEyes []sealedEye
	sealed     spotSet

	// fighting means that the arena is a fight, which is worth the time to count liberties.
	fighting bool
	// midGame means that the start is far from finished. The playout then notes the dame that it fills.
	midGame bool
	dame    spotSet
}

type turn struct {
	player shade
	move   spot
}

// begin forgets what was learnt of another position.
func (p *playout) begin(start *grid, arena []spot, seed random, bentFourDies bool) {
	if p.eyes.table == nil {
		p.eyes.table = eyeTable{}
	}
	p.random, p.eyes.bentFourDies, p.fighting, p.midGame = seed, bentFourDies, false, false
	clear(p.dame[:])
	clear(p.restraint.wariness[:])
	p.findEyes(start, arena)
}

// run plays from start until both players pass. Only replies and captures lead outside the arena.
func (p *playout) run(start *grid, arena []spot, player shade) {
	p.reset(start)
	p.finish(arena, player, nowhere)
}

func (p *playout) reset(start *grid) {
	p.copyFrom(start)
	p.pool, p.quietEyes, p.taken, p.history = p.pool[:0], p.quietEyes[:0], p.taken[:0], p.history[:0]
}

// finish goes on from the opponent's last move, which is nowhere after a pass.
func (p *playout) finish(arena []spot, player shade, last spot) {
	p.pool = p.pool[:0]
	for _, q := range arena {
		if p.at(q) == vacant && !p.sealed[q&mask] {
			p.pool = append(p.pool, q)
		}
	}
	// The limit ends cycles, such as a triple ko.
	for left := 3 * len(arena); ; last = nowhere {
		played := p.playUntilPasses(player, last, left)
		left -= played
		if played == 0 || !p.reopenEyes() {
			break
		}
	}
	p.resolveSealedEyes()
	p.restraint.learn(&p.grid)
}

// advance makes a legal move, or passes if that is nowhere.
func (p *playout) advance(player shade, move spot) {
	p.history = append(p.history, turn{player, move})
	if move == nowhere {
		p.ko = nowhere
		return
	}
	p.taken = p.play(player, move, p.taken[:0])
	p.ruleOnBentFour(move)
	p.pool = append(p.pool, p.taken...)
}

// reopenEyes puts back in the pool the eyes that have become playable, and reports whether there were any.
func (p *playout) reopenEyes() bool {
	before, quiet := len(p.pool), p.quietEyes[:0]
	for _, q := range p.quietEyes {
		switch {
		case p.at(q) != vacant:
		case p.isQuietEye(q):
			quiet = append(quiet, q)
		default:
			p.pool = append(p.pool, q)
		}
	}
	p.quietEyes = quiet
	return len(p.pool) > before
}

func (p *playout) playUntilPasses(player shade, last spot, most int) (played int) {
	for passes := 0; passes < 2 && played < most; player = player.opponent() {
		move := nowhere
		if last != nowhere {
			move = p.reply(player, last)
		}
		if move == nowhere {
			move = p.draw(player)
			if p.midGame && move != nowhere {
				p.dame[move] = p.fillsDame(player, move)
			}
		}
		p.advance(player, move)
		if last = move; move == nowhere {
			passes++
		} else {
			passes, played = 0, played+1
		}
	}
	return played
}

// draw picks any sensible move from the pool, or nowhere.
func (p *playout) draw(player shade) spot {
	// pool[untried:] holds spots that only the opponent may want.
	for untried := len(p.pool); untried > 0; {
		i := p.random.below(untried)
		if p.midGame {
			i = p.avoidSlow(player, i, untried)
		}
		drawn := p.pool[i]
		untried--
		p.pool[i], p.pool[untried] = p.pool[untried], drawn
		move, useless := nowhere, true
		switch {
		case p.at(drawn) != vacant:
		case p.isQuietEye(drawn):
			p.quietEyes = append(p.quietEyes, drawn)
		default:
			move, useless = p.consider(player, drawn), false
		}
		if useless || move == drawn {
			p.pool[untried] = p.pool[len(p.pool)-1]
			p.pool = p.pool[:len(p.pool)-1]
		}
		if move != nowhere {
			return move
		}
	}
	return nowhere
}
