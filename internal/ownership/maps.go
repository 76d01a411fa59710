package ownership

import "github.com/seiryoku-go/seiryoku/board"

// Values for each spot of a grid.
type (
	spotSet  [spots]bool
	ownerMap [spots]shade
	// leanMap runs from -sure, always White's, to sure, always Black's.
	leanMap [spots]int16
)

const sure = 1000

// toward is the lean of p in favour of a player.
func (l *leanMap) toward(player shade, p spot) int { return int(player.color()) * int(l[p&mask]) }

// ownerAt is the player to whom p leans by at least the threshold, or vacant.
func (l *leanMap) ownerAt(p spot, threshold int) shade {
	switch lean := int(l[p&mask]); {
	case lean >= threshold:
		return black
	case lean <= -threshold:
		return white
	}
	return vacant
}

func (s *spotSet) put(members []spot, in bool) {
	for _, p := range members {
		s[p&mask] = in
	}
}

func (s *spotSet) size() (n int) {
	for _, in := range s {
		if in {
			n++
		}
	}
	return n
}

// chainsOf is the whole of each chain that has a stone among the points.
func (g *grid) chainsOf(points []board.Point) *spotSet {
	var set spotSet
	for _, point := range points {
		for p := g.spotOf(point); g.at(p).isStone() && !set[p]; p = g.next(p) {
			set[p] = true
		}
	}
	return &set
}

func (g *grid) leansOf(values []float32) *leanMap {
	var leans leanMap
	for p, value := range values {
		leans[g.spotOf(board.Point(p))] = int16(value * sure)
	}
	return &leans
}

func (g *grid) unpad(owners *ownerMap) []board.Color {
	colors := make([]board.Color, 0, g.size.Points())
	for p := g.first; p < g.end; p++ {
		if g.at(p) != border {
			colors = append(colors, owners[p].color())
		}
	}
	return colors
}

// flood appends to region start and every unseen spot that it reaches through spots that are inside.
func (g *grid) flood(region []spot, start spot, seen *spotSet, inside func(spot) bool) []spot {
	seen[start&mask] = true
	from := len(region)
	region = append(region, start)
	for i := from; i < len(region); i++ {
		p := region[i]
		for _, step := range &g.steps {
			if q := p + step; !seen[q&mask] && g.at(q) != border && inside(q) {
				seen[q&mask] = true
				region = append(region, q)
			}
		}
	}
	return region
}

// room counts the spots of a region that do not hold the player's stones.
func (g *grid) room(region []spot, player shade) (room int) {
	for _, p := range region {
		if g.at(p) != player {
			room++
		}
	}
	return room
}
