package predictor

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Influence writes the influence at each point, positive for Black.
// A stone's own point has a value too, which may be its enemy's if it is doomed.
func (e *Estimator) Influence(stones []board.Color, dst []float32) {
	e.assess(stones)
	e.setSources()
	e.setContacts()
	params, places, stride := &e.model.params, e.model.places, e.model.stride
	feed, gain, halo, dst := e.feed[:len(places)], e.gain[:len(places)], e.halo[:len(places)], dst[:len(places)]
	for range flowSteps {
		flow, next := e.flow, e.next
		for p := range places {
			next[places[p].cell&mask] = feed[p] + mul(gain[p], places[p].inflow(flow, stride))
		}
		e.flow, e.next = next, flow
	}
	crowding := 1 + mul(params.ScalePerStone, float32(len(places)-len(e.empty))/float32(len(places)))
	for p := range places {
		at := &places[p]
		flow := e.flow[at.cell&mask]
		value := mul(flow, params.Flow+mul(params.FlowSquared, abs(flow))) +
			mul(params.HaloScale[at.line], kernelSum(halo[p])) +
			mul(params.Diagonal, float32(diagonal(&e.signed, at.cell, stride)))
		dst[p] = value * params.Scale[at.line] * crowding
	}
}

// stone holds the features that StoneWeights weigh.
type stone struct {
	line                       int32
	safety, smallness, support float32
	empty, friends, diagonals  float32
}

func (w *StoneWeights) of(s *stone) float32 {
	return w.Line[s.line] + mul(s.safety, w.Safety+mul(w.SafetySquared, abs(s.safety))) +
		mul(w.Smallness, s.smallness) + mul(w.Support, s.support) +
		mul(w.Empty, s.empty) + mul(w.Friends, s.friends) + mul(w.Diagonals, s.diagonals)
}

// setSources gives each stone its part in the last flow, and sums the halo.
func (e *Estimator) setSources() {
	params, stride := &e.model.params, e.model.stride
	clear(e.halo)
	clear(e.source[:])
	for i := range e.all {
		chain := &e.all[i]
		s := stone{safety: chain.safety, smallness: 1 / float32(len(chain.stones))}
		for _, c := range chain.stones {
			p := e.model.pointOf[c&mask]
			s.line, s.support = e.model.places[p].line, e.supportAt(p, chain)/4
			s.empty = float32(beside(&e.vacant, c, stride)) / 4
			s.friends = chain.color * float32(beside(&e.signed, c, stride)) / 4
			s.diagonals = chain.color * float32(diagonal(&e.signed, c, stride)) / 4
			source := mul(chain.color, params.Source.of(&s))
			e.source[c&mask], e.flow[c&mask] = source, source
			e.feed[p], e.gain[p] = source, params.Leak*max(1-abs(source), 0)
			vec.AddScaled(e.halo, e.model.halo.Row(p), toFixed(chain.color*params.Halo.of(&s)))
		}
	}
}

// setContacts ties each empty point to the stones that touch it.
func (e *Estimator) setContacts() {
	params, stride := &e.model.params, e.model.stride
	for i := range e.empty {
		c := e.empty[i].cell
		damping := mul(params.ContactDamping, float32(beside(&e.occupied, c, stride))) +
			mul(params.DiagonalDamping, float32(diagonal(&e.occupied, c, stride)))
		p, gain := e.model.pointOf[c&mask], 1/(1+damping)
		e.feed[p], e.gain[p] = gain*params.Contact*beside(&e.source, c, stride), gain
	}
}
