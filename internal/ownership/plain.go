package ownership

import "github.com/seiryoku-go/seiryoku/board"

// With roomPerStray more points for each, plain territory may hold mostStrays enemy stones, too few to live.
const roomPerStray, mostStrays = 4, 4

// plainRoom is the size from which an empty area, walled by one player, is territory without any playout.
func plainRoom(size board.Size) int { return min(max(size.Width, size.Height, 7)+1, 16) }

// plainOwners gives, by block, an owner to what needs no playouts: plain territory, the chains that touch it,
// and the homes that have eyes to spare.
func (b *blocks) plainOwners() (owners [mostBlocks]shade) {
	if b.position.hasWalls() {
		b.claimPlain(&owners, black)
		b.claimPlain(&owners, white)
		b.claimSafeHomes(&owners)
	}
	return owners
}

// claimSafeHomes leaves out the chains that are short of liberties, which could be cut off.
func (b *blocks) claimSafeHomes(owners *[mostBlocks]shade) {
	const spareEyes = enoughEyes + halvesPerEye
	g := b.position
	var strays spotSet
	for p := g.first; p < g.end; p++ {
		strays[p] = g.at(p).isStone() && owners[b.of[p]] == g.at(p).opponent()
	}
	var h homes
	h.find(b, &strays, &noSpots)
	for i, block := range b.list {
		short := block.shade != vacant && g.libertiesOf(block.first).number() <= 2
		if owners[i] == vacant && h.eyes(block.first) >= spareEyes && !short {
			owners[i] = h.owner(block.first)
		}
	}
}

func (b *blocks) claimPlain(owners *[mostBlocks]shade, player shade) {
	var areas partition
	for _, pair := range b.contacts {
		if b.list[pair[0]].shade != player && b.list[pair[1]].shade != player {
			areas.join(pair[0], pair[1])
		}
	}
	var sizes, strays [mostBlocks]int16
	for i, block := range b.list {
		root := areas.root(uint16(i))
		sizes[root] += int16(block.size)
		strays[root] += int16(block.size * oneIf(block.shade != vacant))
	}
	var plain [mostBlocks]bool
	for i, block := range b.list {
		root := areas.root(uint16(i))
		room := int(sizes[root] - roomPerStray*strays[root])
		if block.shade != player && strays[root] <= mostStrays && room >= plainRoom(b.position.size) {
			owners[i], plain[i] = player, block.shade == vacant
		}
	}
	for _, pair := range b.contacts {
		if plain[pair[0]] || plain[pair[1]] {
			owners[pair[0]], owners[pair[1]] = player, player
		}
	}
}
