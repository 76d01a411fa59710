package sample

import (
	"math"
	"slices"
)

// Era is a span of years that begins where the one before it ends.
type Era struct {
	Name     string
	lastYear int
}

// Eras are in order, and cover all years.
var Eras = []Era{
	{"before 1900", 1899}, {"1900-1949", 1949}, {"1950-1999", 1999}, {"2000-2019", 2019}, {"2020 on", math.MaxInt},
}

// EraOf indexes Eras. It is -1 for the year 0, which a game with no date has.
func EraOf(year int) int {
	return slices.IndexFunc(Eras, func(e Era) bool { return year != 0 && year <= e.lastYear })
}
