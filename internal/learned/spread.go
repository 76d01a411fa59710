package learned

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Influence writes the influence at each point, positive for Black.
// A stone's own point has a value too, which may be its enemy's if it is doomed.
func (e *Estimator) Influence(stones []board.Color, dst []float32) {
	e.assess(stones)
	e.setSources()
	params, places := &e.model.params, e.model.places
	source := e.contacts.Term(vec.Feed)
	e.contacts.Flow(e.last.Term(vec.Feed)[:], source[:], firstCell, e.model.span, int(e.model.stride))
	e.spread(e.last)
	crowding := 1 + mul(params.ScalePerStone, float32(e.stones)/float32(len(places)))
	flows, dst := e.flow, dst[:len(places)]
	for p, at := range places {
		flow := flows[at.cell&mask]
		value := mul(flow, params.Flow+mul(params.FlowSquared, abs(flow))) +
			mul(params.HaloScale[at.line], e.halo.at(at.point)) + e.surroundings[at.cell&mask].diagonal
		dst[p] = value * params.Scale[at.line] * crowding
	}
}

// stone holds the features that StoneWeights weigh.
type stone struct {
	line                       int32
	safety, smallness, support float32
	*surroundings
}

func (w *StoneWeights) of(s *stone) float32 {
	return w.Line[s.line] + mul(s.safety, w.Safety+mul(w.SafetySquared, abs(s.safety))) +
		mul(w.Smallness, s.smallness) + mul(w.Support, s.support) +
		mul(w.Empty, s.empty) + mul(w.Friends, s.friends) + mul(w.Diagonals, s.diagonals)
}

// setSources gives each stone its part in the last flow, and sums the halo.
func (e *Estimator) setSources() {
	params, sources, gains := &e.model.params, e.contacts.Term(vec.Feed), e.last.Term(vec.Gain)
	for _, chain := range e.all {
		s := stone{safety: chain.safety, smallness: chain.smallness}
		for _, at := range chain.stones {
			c := at.cell & mask
			s.line, s.surroundings = at.line, &e.surroundings[c]
			s.support = chain.color * e.supportAt(at, &e.support[safetyRounds-1]) / 4
			source := mul(chain.color, params.Source.of(&s))
			sources[c], e.flow[c], gains[c] = source, source, params.Leak*max(1-abs(source), 0)
			e.halo.set(at.point, toFixed(chain.color*params.Halo.of(&s)))
		}
	}
	e.halo.add()
}
