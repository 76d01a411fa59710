package ownership

import "slices"

// isFalseEye reports a spot of territory that its owner would have to fill even if it got every dame:
// it is the last liberty of some living stones, and joins them to others.
func (g *grid) isFalseEye(p spot, owners *ownerMap) bool {
	player := owners[p&mask]
	if !player.isStone() || g.at(p) == player || !g.mayBeFalse(p, player.opponent()) {
		return false
	}
	var buffer [spots]spot
	near := g.beside(p)
	for stone := range g.each(p, g.sidesWith(p, player)) {
		var chain spotSet
		breathes := false
		g.flood(buffer[:0], stone, &chain, func(q spot) bool {
			isTerritory := owners[q&mask] == player && g.at(q) != player
			breathes = breathes || isTerritory && q != p
			return !breathes && !isTerritory && owners[q&mask] != player.opponent()
		})
		if !breathes && slices.ContainsFunc(near[:], func(q spot) bool { return g.at(q) == player && !chain[q] }) {
			return true
		}
	}
	return false
}
