package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
)

// shapeParameter is the value of tune.parameter that asks for a free weight at every offset.
const shapeParameter = "shape"

// maxAxes bounds a joint search, whose candidates grow quickly with each parameter.
const maxAxes = 6

// space is the models that a tuning chooses among.
type space struct {
	// model has no name, and all that is not searched.
	model influence.Spec
	// axes are the parameters that are searched jointly. There are none for a shape.
	axes []searchRange
	// reference is the power law that the winner is compared with, less its exponent. It has
	// the options of model. For a shape, its radius is the reach of the free weights.
	reference influence.Spec
	// others names the config's models that are left alone.
	others []string
}

// searchRange is a parameter, and the range of it that is searched.
type searchRange struct {
	influence.Parameter
	Low, High float64
}

// spaceOf reads the settings that say what to search. It refuses, by name, a setting that the search would ignore.
func spaceOf(c configs.Config) (space, error) {
	names := slices.Clone(parameters.In(c))
	given, err := parseRanges(ranges.In(c))
	if err != nil {
		return space{}, err
	}
	if len(names) == 0 { // The ranges say what is meant.
		for _, r := range given {
			names = append(names, strings.Fields(r.Name)...)
		}
	}
	isShape := slices.ContainsFunc(names, sameName(shapeParameter))
	var s space
	if s.model, s.others, err = tunedModel(c, names, isShape); err != nil {
		return space{}, err
	}
	if isShape {
		err = checkShape(c, s.model, names)
	} else {
		s.axes, err = axesOf(s.model, names, given)
	}
	if err != nil {
		return space{}, err
	}
	s.reference = influence.Spec{Family: "power"}.With("radius", c.AllRadii()[0])
	for _, name := range []string{"edge", "walls", "strength"} {
		if s.model.Takes(name) {
			s.reference = s.reference.With(name, s.model.Text(name))
		}
	}
	if isDecay(s.model) {
		s.reference = s.reference.With("radius", s.model.Value("radius"))
	}
	return s, checkRadii(c, s)
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

func isDecay(s influence.Spec) bool { return s.Family == "power" || s.Family == "exponential" }

// numbersOf lists the parameters that can be searched.
func numbersOf(s influence.Spec) []influence.Parameter {
	return slices.DeleteFunc(s.Parameters(), func(p influence.Parameter) bool { return p.Kind != influence.Number || p.Setup })
}

func parameterOf(s influence.Spec, name string) (influence.Parameter, bool) {
	numbers := numbersOf(s)
	i := slices.IndexFunc(numbers, func(p influence.Parameter) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return influence.Parameter{}, false
	}
	return numbers[i], true
}

// tunedModel takes tune.model. Without that, it takes the first power law or exponential decay that
// has the parameters, or else the first other model, as long as no second family has them too.
func tunedModel(c configs.Config, names []string, isShape bool) (model influence.Spec, others []string, err error) {
	all, err := c.Specs()
	specs := all
	if err == nil && modelName.In(c) != "" {
		specs, err = c.Named(modelName.In(c))
	}
	if err != nil {
		return model, nil, fmt.Errorf("tune.model: %w", err)
	}
	lacks := func(s influence.Spec) bool {
		if isShape {
			return !isDecay(s) && s.Family != "kernel"
		}
		unknown := func(name string) bool { _, has := parameterOf(s, name); return !has }
		return len(numbersOf(s)) == 0 || slices.ContainsFunc(names, unknown)
	}
	fitting := slices.DeleteFunc(slices.Clone(specs), lacks)
	if len(fitting) == 0 && modelName.In(c) == "" { // An exponent asks for a power law, and a base for exponential decay.
		fitting = slices.DeleteFunc(otherDecays(specs), lacks)
	}
	if len(fitting) == 0 {
		return model, nil, unfit(specs[0], names)
	}
	model = fitting[max(slices.IndexFunc(fitting, isDecay), 0)]
	// Models that differ only in what is searched are one. A search of the radius alone keeps the exponent or base.
	key := options
	if len(names) == 1 && sameName("radius")(names[0]) {
		key = func(s influence.Spec) influence.Spec { s.Name, s.TrainedOn = "", nil; return s }
		isArticle := func(s influence.Spec) bool { return options(s).Equal(options(model)) && s.Value("exponent") == article }
		if i := slices.IndexFunc(fitting, isArticle); i >= 0 {
			model = fitting[i]
		}
	}
	rival := slices.IndexFunc(fitting, func(s influence.Spec) bool { return s.Family != model.Family })
	if rival >= 0 && !isDecay(model) {
		return model, nil, fmt.Errorf("tune.model: %s and %s could both be tuned: name one with --model",
			model.Name, fitting[rival].Name)
	}
	for _, other := range all {
		if !key(other).Equal(key(model)) {
			others = append(others, other.Name)
		}
	}
	model.Name, model.TrainedOn = "", nil
	return model, others, nil
}

// options is a decay without its exponent or base. Models that differ only in those have the same options.
func options(s influence.Spec) influence.Spec {
	s.Name, s.TrainedOn = "", nil
	return s.Without("exponent", "base")
}

// otherDecays gives each power law as exponential decay, and the reverse.
func otherDecays(specs []influence.Spec) (others []influence.Spec) {
	for _, s := range specs {
		other := options(s)
		other.Family = "power"
		if s.Family == "power" {
			other.Family = "exponential"
		}
		if resolved, err := other.Resolve(); isDecay(s) && err == nil {
			others = append(others, resolved)
		}
	}
	return others
}

func unfit(model influence.Spec, names []string) error {
	var has []string
	for _, p := range numbersOf(model) {
		has = append(has, p.Name)
	}
	if len(names) > 0 {
		model.Name = strings.Join(names, ",") + " of " + model.Name
	}
	return fmt.Errorf("tune.parameter: cannot tune %s, which has %s. --model names another model or family",
		model.Name, cmp.Or(strings.Join(has, ", "), "no parameter"))
}

// axesOf takes, without names, every parameter but the radius, or else the radius.
func axesOf(model influence.Spec, names []string, given []searchRange) (axes []searchRange, err error) {
	if len(names) == 0 {
		for _, p := range numbersOf(model) {
			if p.Name != "radius" || len(numbersOf(model)) == 1 {
				names = append(names, p.Name)
			}
		}
	}
	for i, name := range names {
		if slices.IndexFunc(names, sameName(name)) != i || i == maxAxes {
			return nil, fmt.Errorf("tune.parameter: name each parameter once, and %d at most", maxAxes)
		}
		p, _ := parameterOf(model, name)
		axes = append(axes, searchRange{p, p.SearchMin, p.SearchMax})
		if p.SearchMin == 0 && p.SearchMax == 0 {
			axes[i].Low, axes[i].High = p.Min, p.Max
		}
	}
	for _, r := range given {
		i := slices.IndexFunc(names, sameName(r.Name))
		switch {
		case r.Name == "" && len(names) > 1:
			return nil, fmt.Errorf("tune.range: say which of %s it is for, as in %s=%g:%g",
				strings.Join(names, ", "), names[0], r.Low, r.High)
		case r.Name != "" && i < 0:
			return nil, fmt.Errorf("tune.range: %s is not tuned: add it to --parameter", r.Name)
		}
		axes[max(i, 0)].Low, axes[max(i, 0)].High = r.Low, r.High
	}
	for _, a := range axes {
		if err := cmp.Or(a.Check(a.Low), a.Check(a.High)); err != nil {
			return nil, fmt.Errorf("tune.range: %w", err)
		}
		if a.Low >= a.High {
			return nil, fmt.Errorf("tune.parameter: %s has no range to search", a.Name)
		}
	}
	return axes, nil
}

// parseRanges reads "exponent=1:3,radius=2:13", or one range with no name, as "1:3" or "1,3".
func parseRanges(items []string) (parsed []searchRange, err error) {
	if len(items) == 2 && !strings.ContainsAny(items[0]+items[1], "=:") {
		items = []string{items[0] + ":" + items[1]}
	}
	for _, item := range items {
		var r searchRange
		name, ends, hasName := strings.Cut(item, "=")
		if !hasName {
			name, ends = "", item
		}
		from, to, _ := strings.Cut(ends, ":")
		low, lowErr := strconv.ParseFloat(strings.TrimSpace(from), 64)
		high, highErr := strconv.ParseFloat(strings.TrimSpace(to), 64)
		r.Name, r.Low, r.High = strings.TrimSpace(name), low, high
		if lowErr != nil || highErr != nil || !(low < high) {
			return nil, fmt.Errorf("tune.range: %q is not LOW:HIGH or NAME=LOW:HIGH, with LOW below HIGH", item)
		}
		clashes := func(other searchRange) bool { return other.Name == "" || r.Name == "" || sameName(r.Name)(other.Name) }
		if slices.ContainsFunc(parsed, clashes) {
			return nil, fmt.Errorf("tune.range: %q must name each parameter once", strings.Join(items, ","))
		}
		parsed = append(parsed, r)
	}
	return parsed, nil
}

func checkShape(c configs.Config, model influence.Spec, names []string) error {
	switch {
	case len(names) > 1:
		return errors.New("tune.parameter: a shape is fitted alone; --radius gives its reach")
	case len(ranges.In(c)) > 0:
		return errors.New("tune.range: the weights of a shape are free, so it takes no range")
	case model.Text("walls") != "none":
		return errors.New("walls: a shape cannot be fitted with walls. Fit it without, and add them to its best.toml")
	}
	return nil
}

// checkRadii refuses several radii, unless tune.model picks a model of one.
func checkRadii(c configs.Config, s space) error {
	if len(c.Radii) < 2 {
		return nil
	}
	picked, _ := c.Named(modelName.In(c)) // It gives none for no name.
	isOther := func(m influence.Spec) bool { return m.Value("radius") != s.model.Value("radius") }
	if modelName.In(c) != "" && !slices.ContainsFunc(picked, isOther) {
		return nil
	}
	return fmt.Errorf("radii: a tuning searches at one radius. Give --radius, or search the radius too, "+
		"as in --parameter exponent,radius --range radius=%g:%g", slices.Min(c.Radii), slices.Max(c.Radii))
}
