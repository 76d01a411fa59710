package predictor

// groups are the connected areas in which the flow clearly favours one side.
// A group's space is that of its points which do not hold its own stones.
type groups struct {
	// A cell adds its shape to a group of Black's, or of White's, and then keeps the bits of its mask.
	worth [cells][2]struct{ shape, mask totals }
	// side is 0 outside every group.
	side [cells]int8
	// A run is a stretch of cells of one side. Runs are joined into trees, with the last at the root.
	runOf, parent [cells]int16
	// sums has a run's totals, and at a root those of the whole group.
	sums [cells]totals
	// links are the pairs of runs that touch, with the upper one in the upper half.
	links [cells]int32
}

// totals has a group's space, eye space, nooks and closed eyes in one word, so that one addition adds them all.
type totals uint64

const (
	eyesShift = 22
	// These are the shapes of an empty point with no enemy beside it, and too few on its diagonals to make it false.
	nook      totals = 1 << 44 // One neighbour is empty.
	closedEye totals = 1 << 54 // None is.
)

func (t totals) space() fixed    { return fixed(t % (1 << eyesShift)) }
func (t totals) eyes() fixed     { return fixed(t % nook >> eyesShift) }
func (t totals) nooks() int      { return int(t % closedEye / nook) }
func (t totals) closedEyes() int { return int(t / closedEye) }

func (e *Estimator) setShape(c cell) {
	stride := e.model.stride
	open, walls := beside(&e.vacant, c, stride), beside(&e.occupied, c, stride)
	for i, color := range [2]int8{1, -1} {
		worth := &e.worth[c&mask][i]
		worth.shape, worth.mask = 0, ^totals(0)
		if e.signed[c&mask] == color {
			worth.mask = 0
		}
		if e.vacant[c&mask] == 0 || open > 1 || walls == 0 || color*beside(&e.signed, c, stride) != walls {
			continue
		}
		spoilers := (diagonal(&e.occupied, c, stride) - color*diagonal(&e.signed, c, stride)) / 2
		if spoilers == 0 || spoilers == 1 && e.model.placeOf[c&mask].line > 0 {
			worth.shape = [2]totals{closedEye, nook}[open]
		}
	}
}

func (g *groups) root(r int16) int16 {
	for g.parent[r&mask] != r {
		r = g.parent[r&mask]
	}
	return r
}

// isNonzero is 1 or 0.
func isNonzero(x int32) int32 { return int32(uint32(x|-x) >> 31) }

// findRuns returns the last run. The CPU could predict no test of the flow, so it makes none.
// It leaves in sums the totals of all cells up to the end of each run.
func (e *Estimator) findRuns() (last int32) {
	spaceLimit, eyeLimit := toFixed(e.model.params.SpaceLimit), toFixed(e.model.params.EyeLimit)
	flows, sum, before := e.flow, totals(0), int32(0)
	e.sums[0] = 0
	for c := firstCell; c < firstCell+e.model.span; c++ {
		flow := toFixed(flows[c&mask])
		size, worth := max(flow, -flow), &e.worth[c&mask][uint32(flow)>>31]
		sum += (totals(size-spaceLimit) + totals(max(size-eyeLimit, 0))<<eyesShift + worth.shape) & worth.mask
		side := (spaceLimit - size) >> 31 & (flow>>31 | 1)
		last += isNonzero(side ^ before)
		e.side[c&mask], e.runOf[c&mask], e.sums[last&mask], before = int8(side), int16(last), sum, side
	}
	return last
}

func (g *groups) findLinks(span, stride int) []int32 {
	count, before := int32(0), int32(0)
	for c := firstCell + stride; c < firstCell+span; c++ {
		above, side := (c-stride)&mask, int32(g.side[c&mask])
		link := int32(g.runOf[above])<<16 | int32(g.runOf[c&mask])
		g.links[count&mask] = link
		count += (side*int32(g.side[above]) + 1) >> 1 & isNonzero(link^before)
		before = link
	}
	return g.links[:count]
}

func (e *Estimator) findGroups() {
	last := e.findRuns()
	for r := last; r > 0; r-- {
		e.sums[r&mask] -= e.sums[(r-1)&mask]
		e.parent[r&mask] = int16(r)
	}
	for _, link := range e.findLinks(e.model.span, int(e.model.stride)) {
		if upper, lower := e.root(int16(link>>16)), int16(link); upper != lower {
			e.parent[upper&mask] = lower
			e.sums[lower&mask] += e.sums[upper&mask]
		}
	}
}

// groupOf is empty for a chain whose own flow is too weak, or its enemy's.
func (g *groups) groupOf(c *chain) totals {
	first := c.stones[0].cell & mask
	if float32(g.side[first]) != c.color {
		return 0
	}
	return g.sums[g.root(g.runOf[first])&mask]
}
