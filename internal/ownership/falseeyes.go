package ownership

import "slices"

// falseEyes finds the spots of territory that their owner would have to fill even if it got every dame:
// each is the last liberty of some living stones, and joins them to others.
func (g *grid) falseEyes(owners *ownerMap) (eyes []spot) {
	var buffer [spots]spot
	for player := black; player <= white; player++ {
		var seen spotSet
		for p := g.first; p < g.end; p++ {
			if seen[p] || g.at(p) != player || owners[p] != player {
				continue
			}
			liberty, several := nowhere, false
			chain := g.flood(buffer[:0], p, &seen, func(q spot) bool {
				if owners[q&mask] == player && g.at(q) != player {
					liberty, several = q, several || liberty != nowhere && liberty != q
					return false
				}
				return owners[q&mask] != player.opponent()
			})
			if liberty == nowhere || several || slices.Contains(eyes, liberty) {
				continue
			}
			near := g.beside(liberty)
			if slices.ContainsFunc(near[:], func(q spot) bool { return g.at(q) == player && !slices.Contains(chain, q) }) {
				eyes = append(eyes, liberty)
			}
		}
	}
	return eyes
}
