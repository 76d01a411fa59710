package learned

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

const (
	maxSafety    = 1.2
	safetyRounds = 2
	// flowSteps is the number of steps in each round, and in the last flow. Each goes on from the one before.
	flowSteps = 5
)

// Chances writes each stone's chance to live, from 0 to 1, and 0 at empty points.
func (e *Estimator) Chances(stones []board.Color, dst []float32) {
	e.assess(stones)
	clear(dst)
	curve := e.model.params.Chance
	for _, c := range e.all {
		chance := (1 + squash(curve[0]+mul(curve[1], c.safety))) / 2
		for _, stone := range c.stones {
			dst[stone.point] = chance
		}
	}
}

// WholeStone is the charge of a stone that is sure to live.
const WholeStone = 32

// Charges gives each stone's colour times its chance to live, in units of 1/WholeStone.
func (e *Estimator) Charges(stones []board.Color) []int8 {
	var chances [board.MaxSide * board.MaxSide]float32
	e.Chances(stones, chances[:len(stones)])
	charges := make([]int8, len(stones))
	for p, color := range stones {
		charges[p] = int8(color) * int8(mul(chances[p], WholeStone)+0.5)
	}
	return charges
}

// assess finds the chains and their safety.
func (e *Estimator) assess(stones []board.Color) {
	e.load(stones)
	clear(e.flow[:firstCell+e.model.span])
	for _, c := range e.all {
		c.safety = e.model.params.FirstSafety[c.libertyClass()]
	}
	for round := range e.support {
		e.radiate(&e.support[round])
		e.findGroups()
		for _, c := range e.all {
			c.safety = e.safetyOf(c, &e.support[round])
		}
	}
}

// radiate holds each stone at its safety, lets that flow over the empty points, and sums the support.
func (e *Estimator) radiate(support *stoneSums) {
	feed := e.held.Term(vec.Feed)
	for _, c := range e.all {
		value := c.color * c.safety
		for _, stone := range c.stones {
			e.flow[stone.cell&mask], feed[stone.cell&mask] = value, value
			support.set(stone.point, toFixed(value))
		}
	}
	support.add()
	e.spread(e.held)
}

func (e *Estimator) safetyOf(c *chain, supports *stoneSums) float32 {
	w := &e.model.params.Safety
	var flow, ownFlow, support fixed
	color := fixed(c.color)
	for _, liberty := range c.liberties {
		value := color * e.level[liberty&mask]
		flow, ownFlow = flow+value, ownFlow+max(value, 0)
	}
	for _, stone := range c.stones {
		support += toFixed(e.supportAt(stone, supports))
	}
	weakest := fixed(one)
	for _, enemy := range c.enemies {
		weakest = min(weakest, -color*e.level[enemy&mask])
	}
	group := c.group
	score := w.Liberties[c.libertyClass()] + c.build +
		mul(w.MeanFlow, toFloat(flow)/float32(max(len(c.liberties), 1))) +
		mul(w.OwnFlow, squash(mul(toFloat(ownFlow), 0.5))) +
		mul(w.Support, squash(mul(toFloat(color*support), c.smallness))) +
		mul(w.WeakestEnemy, toFloat(weakest)) +
		mul(w.Space, squash(mul(toFloat(color*group.space), 0.2))) +
		mul(w.Eyes, squash(toFloat(color*group.eyes))) +
		mul(w.Nooks, squash(float32(group.nooks)))
	if group.closedEyes > 0 {
		score += w.ClosedEyes[min(group.closedEyes, 2)-1]
	}
	return mul(maxSafety, squash(score+score))
}

// supportAt is positive where the surroundings of a stone favour Black.
func (e *Estimator) supportAt(stone place, supports *stoneSums) float32 {
	return mul(supports.at(stone.point), e.model.params.SupportScale[stone.line])
}
