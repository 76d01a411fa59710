package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// settings lays flags over a config.
type settings struct {
	flags  *pflag.FlagSet
	source *string
	// defaults are the command's own, for the keys that neither a file nor a flag gives.
	defaults configs.Config
	groups   []flagGroup
	// file is the config before the flags, if one was named.
	file configs.Config
	// amend, if set, has the last word.
	amend func(*configs.Config)
}

// flagGroup defines some flags, each for a field of a config.
type flagGroup func(*pflag.FlagSet, *configs.Config)

// newSettings defines --config, the flags that choose models, and the given groups.
func newSettings(flags *pflag.FlagSet, defaults configs.Config, groups ...flagGroup) *settings {
	flags.SortFlags = false
	source := flags.String("config", "default",
		"a TOML `file`, or a preset: "+strings.Join(configs.Presets(), ", ")+"; flags override it")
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
		return file, job.Refusal{Cause: err}
	}
	c, err := s.over(file)
	s.file = file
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
			c = c.Give(keyOf(typed.Name), typed.Name)
		}
	})
	if s.amend != nil {
		s.amend(&c)
	}
	if err := c.Validate(); err != nil {
		return c, job.Refusal{Cause: err}
	}
	return c, nil
}

// keyOf finds the key that a flag sets, which has the flag's name in any section.
func keyOf(flag string) string {
	if flag == "ownership" || flag == "ownership-source" {
		return "ownership.source"
	}
	name, keys := strings.ReplaceAll(flag, "-", "_"), job.Keys()
	return keys[slices.IndexFunc(keys, func(key string) bool { return key == name || strings.HasSuffix(key, "."+name) })]
}

// resolve gives the job of a command that writes no folder, and refuses or warns of the settings that it would ignore.
func (s *settings) resolve(cmd *cobra.Command, p job.Purpose, config configs.Config, steps job.Steps) (*job.Job, error) {
	j, err := p.Job(config, steps)
	if err != nil {
		return nil, err
	}
	warnings, err := j.Check(job.RequestsOf(config, s.defaults))
	for _, warning := range warnings {
		cmd.PrintErrln(warning)
	}
	return j, err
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

// pickModel leaves a job with the one model that modelUsage describes. A family needs no config.
func pickModel(name string) func(*job.Job) error {
	return func(j *job.Job) (err error) {
		if name != "" {
			if j.Specs, err = j.Named(name); err != nil {
				return fmt.Errorf("--model: %w", err)
			}
			j.Specs = j.Specs[:1]
			return nil
		}
		best := slices.IndexFunc(j.Specs, func(m influence.Spec) bool { return m.Family == "best" })
		if best < 0 {
			best = max(slices.IndexFunc(j.Specs, func(m influence.Spec) bool { return m.Exponent == 2.4 }), 0)
		}
		j.Specs = j.Specs[best : best+1]
		return nil
	}
}

// useChance picks the family chance for a flag that works by it, and refuses the flags that would choose another map.
func (s *settings) useChance(flag string, model *string, alsoIdle ...string) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(modelKeys)), alsoIdle) {
		if s.flags.Changed(name) {
			return usagef("%s always uses the model chance, so it takes no --%s", flag, name)
		}
	}
	if *model != "" && *model != "chance" {
		return usagef("%s always uses the model chance, so it takes no other --model", flag)
	}
	*model = "chance"
	return nil
}
