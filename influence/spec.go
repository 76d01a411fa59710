package influence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Spec describes a model, as a [[models]] table of a config does: a name, a family, and values
// for the family's parameters. Its methods never change it.
type Spec struct {
	// Name labels the model in tables. The default is made from the family and the values.
	Name string
	// Family is a name that was given to [Register]. The default is "power".
	Family string
	// TrainedOn is nil unless the model is known to have learnt from some games.
	TrainedOn *Training
	// values has a float64, a string or a []Weight for each parameter that is set.
	values map[string]any
}

const defaultFamily = "power"

func (s Spec) family() *Family {
	family, _ := findFamily(cmp.Or(s.Family, defaultFamily))
	return family
}

// With returns s with a parameter set to a number, a text or a []Weight. [Spec.Resolve] checks it.
func (s Spec) With(name string, value any) Spec {
	if whole, isInt := value.(int); isInt {
		value = float64(whole)
	}
	values := make(map[string]any, len(s.values)+1)
	maps.Copy(values, s.values)
	values[name], s.values = value, values
	return s
}

// Without returns s with some parameters unset.
func (s Spec) Without(names ...string) Spec {
	s.values = maps.Clone(s.values)
	maps.DeleteFunc(s.values, func(name string, _ any) bool { return slices.Contains(names, name) })
	return s
}

// Given is the value to which a parameter is set, or nil.
func (s Spec) Given(name string) any { return s.values[name] }

func (s Spec) valueOrDefault(name string) any {
	if p, taken := s.Parameter(name); taken && s.values[name] == nil {
		return p.defaultValue()
	}
	return s.values[name]
}

// Value is a number's value, or its default if it is not set. It is 0 for a name that the family lacks.
func (s Spec) Value(name string) float64 {
	number, _ := s.valueOrDefault(name).(float64)
	return number
}

// Text is Value for a choice or a text. It is empty for a name that the family lacks.
func (s Spec) Text(name string) string {
	word, _ := s.valueOrDefault(name).(string)
	return word
}

// Weights gives the parameter "weights". In a resolved Spec, DX >= DY >= 0, and the offsets are in order of distance.
func (s Spec) Weights() []Weight {
	weights, _ := s.values[weightTable.Name].([]Weight)
	return slices.Clone(weights)
}

// Equal reports whether two Specs have the same name, family and values.
func (s Spec) Equal(other Spec) bool { return s.Key() == other.Key() }

// Key is a text that equal Specs share, for use in maps.
func (s Spec) Key() string { return fmt.Sprintf("%#v", s.Table()) }

// Parameters lists all that the family takes.
func (s Spec) Parameters() []Parameter { return slices.Clone(s.family().Parameters) }

// Parameter finds one of them.
func (s Spec) Parameter(name string) (Parameter, bool) { return s.family().parameter(name) }

// Takes reports whether the family has a parameter, such as "exponent" or "edge".
func (s Spec) Takes(name string) bool {
	_, taken := s.Parameter(name)
	return taken
}

// Fitted reports whether the model learnt from the games for which [FittedOn] is true.
func (s Spec) Fitted() bool { return s.family().Fitted || s.Text(strength.Name) == strengthFitted }

// UserFitted reports whether the model may have been fitted to the user's own games.
func (s Spec) UserFitted() bool { return s.family().UserFitted }

// Cost is the family's, unless walls or strength add to it.
func (s Spec) Cost() Cost {
	cost := s.family().Cost
	if cost == Incremental && (s.Text(walls.Name) == wallsBlock || s.Text(strength.Name) == strengthFitted) {
		return Resummed
	}
	return cost
}

// IsEngine reports whether the model is a Go engine, which is too slow to ask after every move.
func (s Spec) IsEngine() bool { return s.Cost() == Engine }

// IsProgram reports whether building the model leads to starting another program.
func (s Spec) IsProgram() bool { return s.IsEngine() || s.Cost() == Remote && s.Takes("command") }

// Output is that of the parameter "output", or else the family's.
func (s Spec) Output() Output {
	if s.Cost() == Remote {
		return Output(s.Text("output"))
	}
	return cmp.Or(s.family().Output, AsInfluence)
}

// Formula is how a stone's influence falls with the distance d, as in "1/d^2.4". Most families have none.
func (s Spec) Formula() string {
	if formula := s.family().Formula; formula != nil {
		return formula(s)
	}
	return ""
}

// Resolve fills in the defaults of the family's parameters, and a name such as
// "power-2.4-r13-mirror". An error names the key at fault. Resolving twice changes nothing more.
func (s Spec) Resolve() (Spec, error) {
	s.Family = cmp.Or(s.Family, defaultFamily)
	family, found := findFamily(s.Family)
	if !found {
		return Spec{}, fmt.Errorf("family must be one of %s, not %q", strings.Join(familyNames(), ", "), s.Family)
	}
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if !s.Takes(key) {
			taken := cmp.Or(strings.Join(family.keys(), ", "), "no keys")
			return Spec{}, fmt.Errorf("%s is not a key of family %q, which takes %s", key, s.Family, taken)
		}
	}
	labels, values := []string{s.Family}, map[string]any{}
	for _, p := range family.Parameters {
		value, label, err := p.resolve(s.valueOrDefault(p.Name))
		if err != nil {
			return Spec{}, err
		}
		values[p.Name] = value
		if label != "" && !p.Setup {
			labels = append(labels, label)
		}
	}
	s.Name, s.values = cmp.Or(s.Name, strings.Join(labels, "-")), values
	return s, nil
}

// Baseline picks the model that others are compared with: the first power law
// with the article's exponent and neither fix, or else the first model.
func Baseline(models []Spec) int {
	return max(0, slices.IndexFunc(models, func(s Spec) bool {
		return s.Family == defaultFamily && s.Value(exponent.Name) == exponent.Default &&
			s.Text(edge.Name) == "none" && s.Text(walls.Name) == "none"
	}))
}
