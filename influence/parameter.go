package influence

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// Parameter is a number that a family takes.
type Parameter struct {
	// Name is its key in a config: letters, digits and underscores.
	Name    string
	Default float64
	// Min and Max are the least and the greatest value allowed.
	Min, Max float64
	// Whole allows whole numbers only.
	Whole bool
	// SearchMin and SearchMax are the range that a tuning searches unless told otherwise.
	// If both are 0, it searches from Min to Max.
	SearchMin, SearchMax float64

	// aboveMin and belowMax leave the ends themselves out.
	aboveMin, belowMax bool
	// prefix stands before the value in a model's name.
	prefix string
}

// The parameters that have a field in Spec.
var (
	exponent  = Parameter{Name: "exponent", Default: 2.4, Max: 16, SearchMin: 0.5, SearchMax: 8, aboveMin: true}
	radius    = Parameter{Name: "radius", Default: 13, Min: 1, Max: 100, SearchMin: 2, SearchMax: 13, prefix: "r"}
	dilations = Parameter{Name: "dilations", Default: 4, Min: 1, Max: 50, Whole: true, SearchMin: 1, SearchMax: 16}
	erosions  = Parameter{Name: "erosions", Max: 500, Whole: true, SearchMax: 24}
	base      = Parameter{
		Name: "base", Default: 0.5, Max: 1, SearchMin: 0.1, SearchMax: 0.9, aboveMin: true, belowMax: true,
	}

	usualParameters = []Parameter{exponent, base, dilations, erosions, radius}
)

// Check says why the parameter cannot have a value. The message begins with its name.
func (p Parameter) Check(value float64) error {
	within := value >= p.Min && value <= p.Max
	if within && !(p.aboveMin && value == p.Min) && !(p.belowMax && value == p.Max) {
		if p.Whole && value != math.Trunc(value) {
			return fmt.Errorf("%s must be a whole number, not %v", p.Name, value)
		}
		return nil
	}
	switch {
	case p.belowMax:
		return fmt.Errorf("%s must be above %v and below %v, not %v", p.Name, p.Min, p.Max, value)
	case p.aboveMin:
		return fmt.Errorf("%s must be above %v and at most %v, not %v", p.Name, p.Min, p.Max, value)
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", p.Name, p.Min, p.Max, value)
}

var parameterName = regexp.MustCompile(`^[A-Za-z]\w*$`)

func (p Parameter) checkDeclaration() error {
	reserved := slices.Concat([]string{"name", "family", "shape"}, optionKeys)
	switch {
	case !parameterName.MatchString(p.Name) || slices.Contains(reserved, p.Name):
		return fmt.Errorf("%q cannot be a parameter's name", p.Name)
	case math.IsInf(p.Min, 0) || math.IsInf(p.Max, 0):
		return fmt.Errorf("%s needs a finite Min and Max", p.Name)
	}
	return p.Check(p.Default)
}

// label is a value's part of a model's name.
func (p Parameter) label(value float64) string {
	return p.prefix + strconv.FormatFloat(value, 'g', -1, 64)
}
