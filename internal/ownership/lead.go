package ownership

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
)

// Lead is Black's lead after komi, counted by g's rules. It is unknown without a count or a komi.
func (r *Result) Lead(g *game.Game) (lead float64, known bool) {
	if !r.Counted || !g.HasKomi {
		return 0, false
	}
	rules := rulesOf(g)
	points, usualTax := r.TerritoryLead, sekiTax
	if rules.byArea {
		points, usualTax = r.AreaLead, noTax
	}
	if !rules.byArea {
		points += freeStones(g)
	}
	lead = float64(points-rules.bonus.points(g.CompensatedStones())) - g.Komi
	if rules.tax == usualTax && !rules.button {
		return lead, true
	}
	count, ok := r.recount(g)
	if !ok {
		return 0, false
	}
	lead += float64(count.taxed(usualTax) - count.taxed(rules.tax))
	if rules.button {
		lead += float64(firstToPass(g, count)) / 2
	}
	return lead, true
}

// freeStones is Black's stones less White's among the free moves. Each of them has cost its player a point
// of TerritoryLead, by filling territory or as a prisoner, which the rules give back.
func freeStones(g *game.Game) (stones int) {
	for _, move := range g.Moves[max(len(g.Moves)-g.FreeMoves, 0):] {
		if move.Point != board.Pass {
			stones += int(move.Color)
		}
	}
	return stones
}

// recount finds again what only rare rules ask for, and a Result does not keep.
func (r *Result) recount(g *game.Game) (count tally, ok bool) {
	turn := g.Orientation()
	turned := g.Transform(turn)
	var replay game.Replay
	if replay.Load(turned) != nil || len(r.Owners) != g.Size.Points() {
		return count, false
	}
	var final grid
	final.load(turned.Size, replay.Final())
	var owners ownerMap
	var dead spotSet
	for point, owner := range r.Owners {
		p := final.spotOf(turn.Point(g.Size, board.Point(point)))
		owners[p], dead[p] = shadeOf(owner), owner*final.at(p).color() < 0
	}
	stored := reading{dead: &dead, owners: &owners, enclosed: enclose(&final, &dead)}
	count = new(counter).countGame(turned, &final, stored)
	if r.Source == fromMarks {
		// The marks have already said which eyes score.
		count.sekiEyes = 0
	}
	return count, true
}

// taxed is the points that a tax takes from Black, less those that it takes from White.
func (t tally) taxed(kind tax) int {
	switch kind {
	case sekiTax:
		return t.sekiEyes
	case groupTax:
		return t.sekiEyes + 2*t.groups
	}
	return 0
}

// firstToPass goes by the record or, if that has no pass, by who runs out of dame first.
func firstToPass(g *game.Game, count tally) board.Color {
	for _, move := range g.Moves {
		if move.Point == board.Pass {
			return move.Color
		}
	}
	return count.firstPass.color()
}
