package influence

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a parameter's values.
type Kind int

// The kinds.
const (
	// Number is the default. `seiryoku tune` can search a number.
	Number Kind = iota
	// Choice is one of a few words.
	Choice
	// Text is any text, such as a path.
	Text
	// Table is a list of [Weight].
	Table
)

// Parameter is a value that a family takes.
type Parameter struct {
	// Name is its key in a config: letters, digits and underscores.
	Name string
	Kind Kind
	// Setup marks one that says how to run a program. It is no part of a model's name, and is never searched.
	Setup bool

	// Default is a number's. Min and Max are the least and the greatest value allowed.
	Default, Min, Max float64
	// Whole allows whole numbers only.
	Whole bool
	// SearchMin and SearchMax are the range that a tuning searches unless told otherwise.
	// If both are 0, it searches from Min to Max.
	SearchMin, SearchMax float64

	// Choices are a choice's. The first is the default, and is left out of a model's name.
	Choices []string

	// aboveMin and belowMax leave the ends themselves out.
	aboveMin, belowMax bool
	// prefix stands before a number in a model's name.
	prefix string
}

// The parameters of the built-in families.
var (
	exponent  = Parameter{Name: "exponent", Default: 2.4, Max: 16, SearchMin: 0.5, SearchMax: 8, aboveMin: true}
	radius    = Parameter{Name: "radius", Default: 13, Min: 1, Max: 100, SearchMin: 2, SearchMax: 13, prefix: "r"}
	dilations = Parameter{Name: "dilations", Default: 4, Min: 1, Max: 50, Whole: true, SearchMin: 1, SearchMax: 16}
	erosions  = Parameter{Name: "erosions", Max: 500, Whole: true, SearchMax: 24}
	base      = Parameter{
		Name: "base", Default: 0.5, Max: 1, SearchMin: 0.1, SearchMax: 0.9, aboveMin: true, belowMax: true,
	}
	weightTable = Parameter{Name: "weights", Kind: Table}
	edge        = Parameter{Name: "edge", Kind: Choice, Choices: []string{"none", edgeMirror, edgeNormalize}}
	walls       = Parameter{Name: "walls", Kind: Choice, Choices: []string{"none", wallsBlock}}
	strength    = Parameter{Name: "strength", Kind: Choice, Choices: []string{"none", strengthFitted}}

	builtInParameters = []Parameter{exponent, base, dilations, erosions, radius, weightTable, edge, walls, strength}
)

const (
	edgeMirror     = "mirror"
	edgeNormalize  = "normalize"
	wallsBlock     = "block"
	strengthFitted = "fitted"
)

// defaultValue has the type that a Spec holds for the parameter's kind.
func (p Parameter) defaultValue() any {
	switch p.Kind {
	case Number:
		return p.Default
	case Choice:
		return p.Choices[0]
	case Text:
		return ""
	}
	return []Weight(nil)
}

// Check says why the parameter cannot have a value. The message begins with its name.
func (p Parameter) Check(value any) error {
	_, _, err := p.resolve(value)
	return err
}

// resolve gives a value in its one spelling, and its part of a model's name, which may be empty.
func (p Parameter) resolve(value any) (resolved any, label string, err error) {
	number, isNumber := value.(float64)
	word, isText := value.(string)
	weights, isTable := value.([]Weight)
	switch {
	case p.Kind == Number && isNumber:
		return value, p.prefix + strconv.FormatFloat(number, 'g', -1, 64), p.checkRange(number)
	case p.Kind == Choice && !slices.Contains(p.Choices, word):
		return nil, "", fmt.Errorf("%s must be one of %s, not %.40q", p.Name, strings.Join(p.Choices, ", "), fmt.Sprint(value))
	case p.Kind == Choice && word != p.Choices[0]:
		return value, word, nil
	case p.Kind == Choice, p.Kind == Text && isText:
		return value, "", nil
	case p.Kind == Table && isTable:
		return resolveWeights(weights)
	}
	wanted := map[Kind]string{Number: "a number", Text: "a text", Table: "a list of [dx, dy, weight]"}[p.Kind]
	return nil, "", fmt.Errorf("%s must be %s, not %.40q", p.Name, wanted, fmt.Sprint(value))
}

func (p Parameter) checkRange(value float64) error {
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

// CanName reports whether a family of one's own may give a number this name.
func CanName(name string) bool {
	isTaken := func(p Parameter) bool { return p.Kind != Number && strings.EqualFold(p.Name, name) }
	return parameterName.MatchString(name) && !slices.ContainsFunc(builtInParameters, isTaken) &&
		!slices.Contains([]string{"name", "family", "shape", trainedOnKey}, strings.ToLower(name))
}

func (p Parameter) checkDeclaration() error {
	isBuiltIn := slices.ContainsFunc(builtInParameters, func(other Parameter) bool { return reflect.DeepEqual(p, other) })
	switch {
	case isBuiltIn:
		return nil
	case !CanName(p.Name):
		return fmt.Errorf("%q cannot be a parameter's name", p.Name)
	case p.Kind == Table:
		return fmt.Errorf("%s cannot be a table: list \"weights\" in Keys", p.Name)
	case p.Kind == Choice && len(p.Choices) == 0:
		return fmt.Errorf("%s needs Choices", p.Name)
	case math.IsInf(p.Min, 0) || math.IsInf(p.Max, 0):
		return fmt.Errorf("%s needs a finite Min and Max", p.Name)
	}
	return p.Check(p.defaultValue())
}
