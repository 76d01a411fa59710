package ownership

// reply answers the opponent's last move, or gives nowhere if nothing near it is urgent.
func (p *playout) reply(player shade, last spot) spot {
	if move := p.answerAtari(player, last); move != nowhere {
		return move
	}
	if move := p.answerInEye(player, last); move != nowhere {
		return move
	}
	if move := p.vitalPoint(p.taken); move != nowhere && p.sound(player, move) {
		return move
	}
	if p.fighting {
		if move := p.answerInRace(player, last); move != nowhere {
			return move
		}
	}
	p.choices = p.shapePoints(last, p.choices[:0])
	if move := p.pick(player); move != nowhere && !p.refrains(player, move) {
		return p.bestInEye(player, move)
	}
	return nowhere
}

// answerAtari captures the stone just played, or saves a chain that it put in atari.
func (p *playout) answerAtari(player shade, last spot) spot {
	p.choices = p.choices[:0]
	if p.inAtari(last) {
		p.choices = append(p.choices, p.libertiesOf(last).only())
	}
	for q := range p.each(last, p.sidesWith(last, player)&p.sidesInAtari(last)) {
		p.choices = append(p.rescues(q, p.choices), p.libertiesOf(q).only())
	}
	return p.pick(player)
}

// pick draws a sound move from choices. A chain set up with no liberty adds nowhere to them.
func (p *playout) pick(player shade) spot {
	for n := len(p.choices); n > 0; n-- {
		i := p.random.below(n)
		if move := p.choices[i]; move != nowhere && !p.sealed[move&mask] && p.sound(player, move) {
			return move
		}
		p.choices[i] = p.choices[n-1]
	}
	return nowhere
}

// vitalPoint is the one centre of the space that a capture of three to six stones has left, or nowhere.
func (g *grid) vitalPoint(space []spot) spot {
	if len(space) < 3 || len(space) > 6 {
		return nowhere
	}
	centre, most := nowhere, 1
	for _, p := range space {
		degree := g.vacancies(p)
		if degree > most {
			centre, most = p, degree
		} else if degree == most {
			centre = nowhere
		}
	}
	return centre
}
