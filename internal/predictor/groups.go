package predictor

// groups are the connected areas in which the flow clearly favours one side.
// A group's space is that of its points which do not hold its own stones.
type groups struct {
	// shapes holds nook or closedEye, times the colour of the stones around.
	shapes [cells]int8
	// side is 0 outside every group.
	side [cells]int8
	// A run is a stretch of a group along a row. Runs are joined into trees.
	runOf [cells]int16
	runs  [cells]run
}

// run holds, at the root of a tree, the totals of the whole group.
type run struct {
	parent            int16
	closedEyes, nooks int16
	space, eyes       fixed
}

func (r *run) absorb(other *run) {
	other.parent = r.parent
	r.closedEyes, r.nooks = r.closedEyes+other.closedEyes, r.nooks+other.nooks
	r.space, r.eyes = r.space+other.space, r.eyes+other.eyes
}

// The shapes of an empty point with no enemy beside it, and too few on its diagonals to make it false.
const (
	nook      = 1 // One neighbour is empty.
	closedEye = 2 // None is.
)

func (e *Estimator) findShapes() {
	clear(e.shapes[:])
	stride := e.model.stride
	for i := range e.empty {
		c := e.empty[i].cell
		open := beside(&e.vacant, c, stride)
		if open > 1 {
			continue
		}
		walls, signed := beside(&e.occupied, c, stride), beside(&e.signed, c, stride)
		if walls == 0 || max(signed, -signed) != walls {
			continue
		}
		color := signed / walls
		spoilers := (diagonal(&e.occupied, c, stride) - color*diagonal(&e.signed, c, stride)) / 2
		if spoilers == 0 || spoilers == 1 && e.empty[i].line > 0 {
			e.shapes[c&mask] = color * (closedEye - nook*open)
		}
	}
}

func (g *groups) root(r int16) int16 {
	for g.runs[r&mask].parent != r {
		r = g.runs[r&mask].parent
	}
	return r
}

func (e *Estimator) findGroups() {
	spaceLimit, eyeLimit := toFixed(e.model.params.SpaceLimit), toFixed(e.model.params.EyeLimit)
	stride, last := e.model.stride, int16(0)
	for i := range e.model.places {
		c := e.model.places[i].cell & mask
		flow := toFixed(e.flow[c])
		size := max(flow, -flow)
		if size <= spaceLimit {
			e.side[c] = 0
			continue
		}
		side := int8(flow>>31 | 1)
		e.side[c] = side
		continues := e.side[(c-1)&mask] == side
		if !continues {
			last++
			e.runs[last&mask] = run{parent: last}
		}
		e.runOf[c] = last
		// The latest run is always the root of its tree.
		current := &e.runs[last&mask]
		if above := (c - stride) & mask; e.side[above] == side && (!continues || e.side[(above-1)&mask] != side) {
			if r := e.root(e.runOf[above]); r != last {
				current.absorb(&e.runs[r&mask])
			}
		}
		if e.signed[c] != side {
			current.space += size - spaceLimit
			current.eyes += max(size-eyeLimit, 0)
			if shape := e.shapes[c] * side; shape > 0 {
				current.closedEyes += int16(shape / closedEye)
				current.nooks += int16(shape % closedEye)
			}
		}
	}
}

// groupOf is empty for a chain whose own flow is too weak, or its enemy's.
func (g *groups) groupOf(c *chain) run {
	first := c.stones[0] & mask
	if float32(g.side[first]) != c.color {
		return run{}
	}
	return g.runs[g.root(g.runOf[first])&mask]
}
