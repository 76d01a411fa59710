package predictor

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
	for i := range e.all {
		chance := (1 + squash(curve[0]+mul(curve[1], e.all[i].safety))) / 2
		for _, c := range e.all[i].stones {
			dst[e.model.pointOf[c]] = chance
		}
	}
}

// WholeStone is the charge of a stone that is sure to live.
const WholeStone = 32

// Charges writes each stone's colour times its chance to live, in units of 1/WholeStone.
func (e *Estimator) Charges(stones []board.Color, dst []int32) {
	chances := e.feed // Only Influence needs it otherwise.
	e.Chances(stones, chances)
	for p, color := range stones {
		dst[p] = int32(color) * int32(mul(chances[p], WholeStone)+0.5)
	}
}

// assess finds the chains and their safety.
func (e *Estimator) assess(stones []board.Color) {
	e.load(e.model, stones)
	e.findShapes()
	clear(e.flow[:])
	for i := range e.all {
		e.all[i].safety = e.model.params.FirstSafety[e.all[i].libertyClass()]
	}
	for range safetyRounds {
		e.radiate()
		e.findGroups()
		for i := range e.all {
			e.all[i].safety = e.safetyOf(&e.all[i])
		}
	}
}

// radiate holds each stone at its safety, lets that flow over the empty points, and sums the support.
func (e *Estimator) radiate() {
	clear(e.support)
	for i := range e.all {
		value := e.all[i].color * e.all[i].safety
		for _, c := range e.all[i].stones {
			e.flow[c&mask], e.next[c&mask] = value, value
			vec.AddScaled(e.support, e.model.support.Row(e.model.pointOf[c&mask]), toFixed(value))
		}
	}
	for range flowSteps {
		flow, next, stride, empty := e.flow, e.next, e.model.stride, e.empty
		for i := range empty {
			next[empty[i].cell&mask] = empty[i].inflow(flow, stride)
		}
		e.flow, e.next = next, flow
	}
}

func (e *Estimator) safetyOf(c *chain) float32 {
	w := &e.model.params.Safety
	var flow, ownFlow, support, lines fixed
	for _, liberty := range c.liberties {
		value := toFixed(c.color * e.flow[liberty&mask])
		flow, ownFlow = flow+value, ownFlow+max(value, 0)
	}
	for _, stone := range c.stones {
		p := e.model.pointOf[stone&mask]
		support += toFixed(e.supportAt(p, c))
		lines += toFixed(w.Line[e.model.places[p].line])
	}
	weakest := fixed(one)
	for _, enemy := range c.enemies {
		weakest = min(weakest, toFixed(-c.color*e.flow[enemy&mask]))
	}
	group, smallness := e.groupOf(c), 1/float32(len(c.stones))
	score := w.Liberties[c.libertyClass()] +
		mul(toFloat(lines)+w.Smallness, smallness) +
		mul(w.MeanFlow, toFloat(flow)/float32(max(len(c.liberties), 1))) +
		mul(w.OwnFlow, squash(mul(toFloat(ownFlow), 0.5))) +
		mul(w.Support, squash(mul(toFloat(support), smallness))) +
		mul(w.WeakestEnemy, toFloat(weakest)) +
		mul(w.Space, squash(mul(toFloat(group.space), 0.2))) +
		mul(w.Eyes, squash(toFloat(group.eyes))) +
		mul(w.Nooks, squash(float32(group.nooks)))
	if group.closedEyes > 0 {
		score += w.ClosedEyes[min(group.closedEyes, 2)-1]
	}
	return mul(maxSafety, squash(score+score))
}

// supportAt is positive where the surroundings of a stone favour its chain.
func (e *Estimator) supportAt(p board.Point, c *chain) float32 {
	return mul(c.color*kernelSum(e.support[p]), e.model.params.SupportScale[e.model.places[p].line])
}
