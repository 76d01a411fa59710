package vec

// Step is an offset into a table of weights, and the factor to add the row there by.
type Step = [2]int32

// Steps is a list of steps that knows how much of a table it reads.
type Steps struct {
	list     []Step
	furthest uint32
}

// Reset empties the list.
func (s *Steps) Reset() { s.list, s.furthest = s.list[:0], 0 }

// Add appends a step.
func (s *Steps) Add(offset, factor int32) {
	s.list, s.furthest = append(s.list, Step{offset, factor}), max(s.furthest, uint32(offset))
}

// AddRows adds to dst, for each step, a row of weights as long as dst. It wraps on overflow.
func AddRows(dst, weights []int32, steps *Steps) {
	active.addRows(dst, weights[:int(steps.furthest)+whole(len(dst))], steps.list)
}

// AddWideRows is AddRows for int64.
func AddWideRows(dst, weights []int64, steps *Steps) {
	active.addWideRows(dst, weights[:int(steps.furthest)+whole(len(dst))], steps.list)
}
