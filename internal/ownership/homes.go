package ownership

// Eyes are counted in halves, because a space of middling size may make one or two. More than mostEyes add nothing.
const halvesPerEye, enoughEyes, mostEyes = 2, 4, 8

// homes is what a guess at the dead stones implies. A space is a connected area of vacant spots and dead stones.
// A home is living chains of one player, and the spaces that link them and that nothing else borders.
type homes struct {
	blocks *blocks
	// unowned counts the vacant spots that are in no home.
	unowned int
	// The rest is indexed by block: owners by any, and sizes by the root of a home.
	owners [mostBlocks]shade
	linked partition
	sizes  [mostBlocks]homeSize
}

type homeSize struct{ room, eyes int16 }

// owner is the player whose home p is in, or vacant.
func (h *homes) owner(p spot) shade { return h.owners[h.blocks.of[p&mask]] }

func (h *homes) size(p spot) homeSize { return h.sizes[h.linked.root(h.blocks.of[p&mask])] }
func (h *homes) eyes(p spot) int      { return min(int(h.size(p).eyes), mostEyes) }

// secure reports a spot whose home has two eyes.
func (h *homes) secure(p spot) bool { return h.eyes(p) >= enoughEyes }

// space is kept for the root of each space.
type space struct {
	walls shade
	// eyeSpots is its spots that are not false eyes, and dead its dead stones.
	eyeSpots, dead int16
}

func (s space) eyes() int16 {
	switch spare := s.eyeSpots - s.dead - largestDeadShape; {
	case spare > 0:
		return enoughEyes + spare/2
	case s.eyeSpots > smallSacrifice:
		return halvesPerEye + 1
	}
	return halvesPerEye * int16(oneIf(s.eyeSpots > 0))
}

// find takes whole chains as dead. The chains that are apart live, but share no home.
func (h *homes) find(b *blocks, dead, apart *spotSet) {
	h.blocks, h.unowned = b, 0
	clear(h.linked[:len(b.list)])
	clear(h.sizes[:len(b.list)])
	for i, block := range b.list {
		h.owners[i] = block.shade * shade(oneIf(!dead[block.first]))
	}
	var spaces [mostBlocks]space
	h.findSpaces(&spaces)
	h.discountFalseEyes(&spaces, dead)
	for i, block := range b.list {
		if h.owners[i] != vacant {
			continue
		}
		root := h.linked.root(uint16(i))
		if !spaces[root].walls.isStone() {
			h.unowned += block.size * oneIf(block.shade == vacant)
			continue
		}
		h.owners[i], h.sizes[i].room = spaces[root].walls, int16(block.size)
		if int(root) == i {
			h.sizes[i].eyes = spaces[root].eyes()
		}
	}
	h.link(apart)
}

// findSpaces needs only the living chains to have an owner.
func (h *homes) findSpaces(spaces *[mostBlocks]space) {
	for _, pair := range h.blocks.contacts {
		if h.owners[pair[0]]|h.owners[pair[1]] == vacant {
			h.linked.join(pair[0], pair[1])
		}
	}
	for _, pair := range h.blocks.contacts {
		spaces[h.linked.root(pair[0])].walls |= h.owners[pair[1]]
		spaces[h.linked.root(pair[1])].walls |= h.owners[pair[0]]
	}
	for i, block := range h.blocks.list {
		space := &spaces[h.linked.root(uint16(i))]
		space.eyeSpots += int16(block.size)
		space.dead += int16(block.size * oneIf(block.shade != vacant))
	}
}

func (h *homes) discountFalseEyes(spaces *[mostBlocks]space, dead *spotSet) {
	g := h.blocks.position
	for _, p := range h.blocks.pinched {
		space := &spaces[h.linked.root(h.blocks.of[p&mask])]
		if h.owner(p) != vacant || !space.walls.isStone() {
			continue
		}
		cuts := oneIf(g.touches(p, border))
		for q := range g.each(p, g.diagonalStones(p, space.walls.opponent())) {
			cuts += oneIf(!dead[q&mask])
		}
		space.eyeSpots -= int16(oneIf(cuts >= 2))
	}
}

// link joins the blocks of each home, and adds up their sizes.
func (h *homes) link(apart *spotSet) {
	list := h.blocks.list
	for _, pair := range h.blocks.contacts {
		a, b := pair[0], pair[1]
		if h.owners[a]&h.owners[b] != vacant && !apart[list[a].first] && !apart[list[b].first] {
			h.linked.join(a, b)
		}
	}
	for i := range uint16(len(list)) {
		if root := h.linked.root(i); root != i {
			whole, part := &h.sizes[root], h.sizes[i]
			*whole = homeSize{whole.room + part.room, whole.eyes + part.eyes}
		}
	}
}

// noSpots is never changed.
var noSpots spotSet
