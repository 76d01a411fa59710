package learned

import (
	"math/bits"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// cellSet has a bit for each cell, for Black and for White.
type cellSet [cells / vec.Block]vec.Sides

// groups are the connected areas in which the flow clearly favours one side.
// A group's space is that of its points which do not hold its own stones.
type groups struct {
	// These are the empty points with no enemy beside them, and too few on their diagonals to make them false.
	// A nook has one empty neighbour, and a closed eye none.
	nooks, closedEyes cellSet
	// level is the flow, and space and eyes are what it has beyond their limits, with its sign.
	level, space, eyes [cells]fixed
	// side is 0 outside every group.
	side  [cells]board.Color
	sides cellSet
	// A run is a stretch of a group along a row. starts has the first cell of each, and runsBefore counts those
	// in the words before. Runs are numbered from 1, and joined into trees with the last at the root.
	starts     [len(cellSet{})]uint64
	runsBefore [len(cellSet{})]int
	runs       [cells]run
	// before adds up the space, and above it the eyes, of all earlier cells.
	before [cells]int64
}

// run holds, at the root of a tree, the totals of the whole group. Its space and eyes have the group's sign.
type run struct {
	parent            int32
	closedEyes, nooks int16
	space, eyes       fixed
}

func (r *run) absorb(other *run) {
	other.parent = r.parent
	r.closedEyes, r.nooks = r.closedEyes+other.closedEyes, r.nooks+other.nooks
	r.space, r.eyes = r.space+other.space, r.eyes+other.eyes
}

func (e *Estimator) setShape(c cell) {
	stride, word, bit := e.model.stride, c&mask/vec.Block, uint64(1)<<(c&(vec.Block-1))
	for side := range e.nooks[word] {
		e.nooks[word][side] &^= bit
		e.closedEyes[word][side] &^= bit
	}
	open := beside(&e.vacant, c, stride)
	if open > 1 || e.vacant[c&mask] == 0 {
		return
	}
	walls, signed := beside(&e.occupied, c, stride), beside(&e.signed, c, stride)
	if walls == 0 || max(signed, -signed) != walls {
		return
	}
	color := signed / walls
	spoilers := (diagonal(&e.occupied, c, stride) - color*diagonal(&e.signed, c, stride)) / 2
	if spoilers == 0 || spoilers == 1 && e.model.placeOf[c&mask].line > 0 {
		[2]*cellSet{&e.closedEyes, &e.nooks}[open][word][(1-color)/2] |= bit
	}
}

// runAt takes a cell in a group.
func (g *groups) runAt(c int) *run {
	word := c & mask / vec.Block
	return &g.runs[(g.runsBefore[word]+bits.OnesCount64(g.starts[word]<<(^c&(vec.Block-1))))&mask]
}

// groupAt takes a cell in a group.
func (g *groups) groupAt(c int) *run {
	r := g.runAt(c)
	root := r.parent
	for g.runs[root&mask].parent != root {
		root = g.runs[root&mask].parent
	}
	r.parent = root
	return &g.runs[root&mask]
}

// moved gives a word of one side's cells, each moved on by a step of less than a word.
func (s *cellSet) moved(word, side, step int) uint64 {
	return s[word][side]<<(step&63) | s[word-1][side]>>(-step&63)
}

// findGroups needs the flow of this round, and then sets each chain's group.
func (e *Estimator) findGroups() {
	params, end := &e.model.params, firstCell+e.model.span
	flow := e.flow[firstCell:end]
	vec.Shrink(e.level[firstCell:end], flow, one, 0)
	vec.Shrink(e.space[firstCell:end], flow, one, toFixed(params.SpaceLimit))
	vec.Shrink(e.eyes[firstCell:end], flow, one, toFixed(params.EyeLimit))
	vec.Signs(e.side[firstCell:end], e.space[firstCell:end])
	vec.Pack(e.sides[:end/vec.Block], e.side[:])
	e.findRuns(end)
	e.joinRuns(end, int(e.model.stride))
	for _, c := range e.all {
		c.group = &e.runs[0] // It stays empty, for a chain whose own flow is too weak, or its enemy's.
		if first, stones := c.stones[0].cell&mask, fixed(len(c.stones)); float32(e.side[first]) == c.color {
			c.group = e.groupAt(int(first))
			c.group.space -= stones * e.space[first]
			c.group.eyes -= stones * e.eyes[first]
		}
	}
}

func (g *groups) findRuns(end int) {
	sum, space := int64(0), g.space[firstCell:end]
	eyes, through := g.eyes[firstCell:][:len(space)], g.before[firstCell+1:][:len(space)]
	for i := range space {
		sum += int64(space[i]) + int64(eyes[i])<<32
		through[i] = sum
	}
	begun, ended := 0, 0
	var firsts [cells]int16
	for word := firstCell / vec.Block; word <= end/vec.Block; word++ {
		var starts, stops uint64
		for side, here := range g.sides[word] {
			behind := g.sides.moved(word, side, 1)
			starts, stops = starts|here&^behind, stops|behind&^here
		}
		g.starts[word], g.runsBefore[word] = starts, begun
		for ; starts != 0; starts &= starts - 1 {
			begun++
			firsts[begun&mask] = int16(word*vec.Block + bits.TrailingZeros64(starts))
		}
		for ; stops != 0; stops &= stops - 1 {
			ended++
			sum := g.before[(word*vec.Block+bits.TrailingZeros64(stops))&mask] - g.before[firsts[ended&mask]&mask]
			g.runs[ended&mask] = run{parent: int32(ended), space: fixed(sum), eyes: fixed((sum + 1<<31) >> 32)}
		}
	}
}

// joinRuns goes through the cells in order, so the lower of two runs is always a root.
func (g *groups) joinRuns(end, stride int) {
	var carry [2]uint64
	for word := firstCell / vec.Block; word < end/vec.Block; word++ {
		var links, nooks, closedEyes uint64
		for side, here := range g.sides[word] {
			under := here & g.sides.moved(word, side, stride)
			links, carry[side] = links|under&^(under<<1|carry[side]), under>>63
			nooks, closedEyes = nooks|here&g.nooks[word][side], closedEyes|here&g.closedEyes[word][side]
		}
		for ; links != 0; links &= links - 1 {
			c := word*vec.Block + bits.TrailingZeros64(links)
			if upper, lower := g.groupAt(c-stride), g.runAt(c); upper != lower {
				lower.absorb(upper)
			}
		}
		for ; nooks != 0; nooks &= nooks - 1 {
			g.groupAt(word*vec.Block+bits.TrailingZeros64(nooks)).nooks++
		}
		for ; closedEyes != 0; closedEyes &= closedEyes - 1 {
			g.groupAt(word*vec.Block+bits.TrailingZeros64(closedEyes)).closedEyes++
		}
	}
}
