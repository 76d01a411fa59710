package configs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
)

// maxModels keeps a slip in a cross of exponents and radii from exhausting memory.
const maxModels = 256 // Limit: Models in a job

// Specs lists the run's models, resolved, in order of model_id. Each entry of Models takes
// the keys that it leaves out from the top level, and is repeated for each exponent and radius
// that it takes so. If no entry takes the exponents, they stand for plain power laws.
func (c Config) Specs() ([]influence.Spec, error) {
	entries := c.Models
	if len(c.Exponents) > 0 && !slices.ContainsFunc(entries, c.takesExponents) {
		entries = append([]influence.Spec{{}}, entries...)
	}
	var specs []influence.Spec
	for _, entry := range entries {
		for _, spec := range c.expand(entry) {
			spec, err := spec.Resolve()
			if err != nil {
				return nil, Error{"models", err}
			}
			same := slices.IndexFunc(specs, func(s influence.Spec) bool { return s.Name == spec.Name })
			switch {
			case same >= 0 && !specs[same].Equal(spec):
				return nil, Error{"models", fmt.Errorf("the name %q stands for more than one model", spec.Name)}
			case same < 0 && len(specs) == maxModels:
				return nil, Error{"models", fmt.Errorf("more than %d in one run", maxModels)}
			case same < 0:
				specs = append(specs, spec)
			}
		}
	}
	if len(specs) == 0 {
		return nil, Error{"exponents", errors.New("the list is empty, and there are no other models")}
	}
	return specs, nil
}

// takes reports whether an entry takes a parameter from the top level. A family that
// declares a default of its own keeps that until the top level is changed.
func takes(entry influence.Spec, key string, changed bool) bool {
	return entry.Takes(key) && entry.Given(key) == nil && (changed || entry.Value(key) == influence.Spec{}.Value(key))
}

func (c Config) takesExponents(entry influence.Spec) bool {
	return len(c.Exponents) > 0 && takes(entry, "exponent", !slices.Equal(c.Exponents, usualExponents))
}

// AllRadii is Radii, or else Radius alone.
func (c Config) AllRadii() []float64 {
	if len(c.Radii) > 0 {
		return c.Radii
	}
	return []float64{c.Radius}
}

// expand gives an entry of Models the values that it takes from the settings.
func (c Config) expand(entry influence.Spec) []influence.Spec {
	if c.Ownership.Source == "gtp" && !strings.Contains(c.Ownership.GTPCommand, "gnugo") {
		c.Ownership.GTPCommand = "" // That command is the judge's, and starts another engine.
	}
	for _, s := range settings {
		if s.Parameter != "exponent" && s.Parameter != "radius" && takes(entry, s.Parameter, true) {
			entry = entry.With(s.Parameter, s.Value(c))
		}
	}
	specs := []influence.Spec{entry}
	if takes(entry, "radius", !slices.Equal(c.AllRadii(), usualRadii)) {
		specs = crossed(specs, "radius", c.AllRadii())
	}
	if c.takesExponents(entry) {
		specs = crossed(specs, "exponent", c.Exponents)
	}
	return specs
}

func crossed(specs []influence.Spec, parameter string, values []float64) (all []influence.Spec) {
	for _, spec := range specs {
		for _, value := range values {
			all = append(all, spec.With(parameter, value))
		}
	}
	return all
}

// Feeds reports whether a model has the setting's value, or one of its values, as its parameter.
func (s *Setting) Feeds(model influence.Spec, c Config) bool {
	given := model.Given(s.Parameter)
	if numbers, isList := s.Value(c).([]float64); isList {
		return given != nil && (len(numbers) == 0 || slices.Contains(numbers, model.Value(s.Parameter)))
	}
	return given != nil && given == model.With(s.Parameter, s.Value(c)).Given(s.Parameter)
}

// Named gives the model with a name or model_id, or else all those of a family.
// A family that the config does not list takes its keys from the top level.
func (c Config) Named(name string) ([]influence.Spec, error) {
	specs, err := c.Specs()
	var names []string
	var ofFamily []influence.Spec
	for id, spec := range specs {
		if name == spec.Name || name == strconv.Itoa(id) {
			return specs[id : id+1], nil
		}
		if name == spec.Family {
			ofFamily = append(ofFamily, spec)
		}
		names = append(names, spec.Name)
	}
	if err != nil || ofFamily != nil {
		return ofFamily, err
	}
	c.Exponents, c.Models = nil, []influence.Spec{{Family: name}}
	if specs, err = c.Specs(); err != nil {
		return nil, fmt.Errorf("%q is none of the config's models, %s, and as a family: %w",
			name, strings.Join(names, ", "), err)
	}
	return specs, nil
}

// WithProgramsOf takes, for each model that has a command, the model of another config with that command,
// which has what the program said of itself.
func (c Config) WithProgramsOf(other Config) Config {
	c.Models = slices.Clone(c.Models)
	for i, model := range c.Models {
		command := model.Text("command")
		if j := slices.IndexFunc(other.Models, func(m influence.Spec) bool { return m.Text("command") == command }); command != "" && j >= 0 {
			c.Models[i] = other.Models[j]
		}
	}
	return c
}
