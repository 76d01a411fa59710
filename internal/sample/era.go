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

// Division is a list of eras in order, which covers all years.
type Division []Era

// The names of both divisions are values in released tables, so neither can take the place of the other.
var (
	// Broad is for studies, which need many judged games in each era.
	Broad = Division{
		{"before 1900", 1899}, {"1900-1949", 1949}, {"1950-1999", 1999}, {"2000-2019", 2019}, {"2020 on", math.MaxInt},
	}
	// ByOpening is for the table styles. The new fuseki came in the 1930s, and AlphaGo in 2016.
	ByOpening = Division{
		{"before 1900", 1899}, {"1900-1929", 1929}, {"1930-1949", 1949}, {"1950-1979", 1979}, {"1980-1999", 1999},
		{"2000-2016", 2016}, {"2017 on", math.MaxInt},
	}
)

// Of is the index of a year's era. It is -1 for the year 0, which a game with no date has.
func (d Division) Of(year int) int {
	return slices.IndexFunc(d, func(e Era) bool { return year != 0 && year <= e.lastYear })
}
