package commands

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
)

// settings lays flags over a config.
type settings struct {
	flags  *pflag.FlagSet
	source *string
	// defaults are the command's own, for the keys that neither a file nor a flag gives.
	defaults configs.Config
	groups   []flagGroup
	// amend, if set, has the last word.
	amend func(*configs.Config)
}

// flagGroup defines some flags, each for a field of a config.
type flagGroup func(*pflag.FlagSet, *configs.Config)

// newSettings defines --config, the flags that choose models, and the given groups.
func newSettings(flags *pflag.FlagSet, defaults configs.Config, groups ...flagGroup) *settings {
	flags.SortFlags = false
	source := flags.String("config", "default",
		"a TOML `file`, or a preset: "+strings.Join(configs.Presets(), ", ")+"; flags win over it")
	s := newBareSettings(flags, defaults, append([]flagGroup{modelFlags}, groups...)...)
	s.source = source
	return s
}

// newBareSettings defines the given groups alone.
func newBareSettings(flags *pflag.FlagSet, defaults configs.Config, groups ...flagGroup) *settings {
	s := &settings{flags: flags, defaults: defaults, groups: groups}
	for _, define := range s.groups {
		define(flags, &defaults)
	}
	return s
}

// config gives the command's own defaults, under the config that was named, under the flags.
func (s *settings) config() (configs.Config, error) {
	if !s.flags.Changed("config") {
		return s.over(s.defaults)
	}
	file, err := s.defaults.Load(*s.source)
	if err != nil {
		return file, usageError{err}
	}
	c, err := s.over(file)
	// A flag may supply what the file lacks, so only what stays wrong is the file's fault.
	if err != nil && err.Error() == fmt.Sprint(file.Validate()) {
		return c, usagef("config %s: %w", *s.source, err)
	}
	return c, err
}

// over defines the flags once more, on the fields of c, and gives them the values that were typed.
func (s *settings) over(c configs.Config) (configs.Config, error) {
	if s.flags.Changed("radius") && s.flags.Changed("radii") {
		return c, usagef("give --radius or --radii, not both")
	}
	if s.flags.Changed("radius") {
		c.Radii = nil
	}
	again := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, define := range s.groups {
		define(again, &c)
	}
	s.flags.Visit(func(typed *pflag.Flag) {
		if again.Lookup(typed.Name) != nil {
			_ = again.Set(typed.Name, typed.Value.String()) // It has been parsed once.
			c.Models = without(c.Models, modelKeys[typed.Name])
		}
	})
	if s.amend != nil {
		s.amend(&c)
	}
	if err := c.Validate(); err != nil {
		return c, usageError{err}
	}
	return c, nil
}

// modelKeys are the keys of [[models]] that a flag wins over too.
var modelKeys = map[string]string{
	"exponents": "exponent", "radius": "radius", "radii": "radius",
	"edge": "edge", "walls": "walls", "strength": "strength",
}

func without(models []influence.Spec, key string) []influence.Spec {
	models = slices.Clone(models)
	for i, model := range models {
		if keys := model.Table(); keys[key] != nil {
			delete(keys, key)
			delete(keys, "name") // It may describe the old value.
			models[i], _ = influence.SpecOf(keys)
		}
	}
	return models
}

const modelUsage = "which of the config's models, by `name`, family or model_id " +
	"(default: best if listed, else exponent 2.4, else the first)"

// model picks one of the config's models as modelUsage says. A family needs no config.
func (s *settings) model(name string) (configs.Config, influence.Spec, error) {
	c, err := s.config()
	if err != nil {
		return c, influence.Spec{}, err
	}
	if name == "" {
		specs, _ := c.Specs() // The config is checked.
		best := slices.IndexFunc(specs, func(m influence.Spec) bool { return m.Family == "best" })
		if best < 0 {
			best = slices.IndexFunc(specs, func(m influence.Spec) bool { return m.Exponent == 2.4 })
		}
		return c, specs[max(best, 0)], nil
	}
	specs, err := c.Named(name)
	if err != nil {
		return c, influence.Spec{}, usagef("--model: %w", err)
	}
	return c, specs[0], nil
}

// useChance picks the family chance for a flag that works by it, and refuses the flags that would choose another map.
func (s *settings) useChance(flag string, model *string, alsoIdle ...string) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(modelKeys)), alsoIdle) {
		if s.flags.Changed(name) {
			return usagef("%s works by the family chance, and takes no --%s", flag, name)
		}
	}
	if *model != "" && *model != "chance" {
		return usagef("%s works by the family chance, and takes no other --model", flag)
	}
	*model = "chance"
	return nil
}

// numberList is a flag such as 2.0,2.4,3.0. Given again, it adds to the list.
type numberList struct {
	values *[]float64
	given  bool
}

func (l *numberList) Type() string { return "list" }

func (l *numberList) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*l.values), "[]"), " ", ",")
}

func (l *numberList) Set(text string) error {
	if !l.given {
		*l.values, l.given = nil, true
	}
	for word := range strings.SplitSeq(text, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", word)
		}
		*l.values = append(*l.values, value)
	}
	return nil
}
