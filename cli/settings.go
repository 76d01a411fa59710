package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// settings lays flags over a config.
type settings struct {
	flags  *pflag.FlagSet
	source *string
	// defaults are the command's own, for the keys that neither a file nor a flag gives.
	defaults configs.Config
	// commands are the programs of --model-command.
	commands []string
	// amend, if set, has the last word.
	amend func(*configs.Config)
}

// newSettings defines a flag for each setting of some topics, and with the topic of models also --config.
// A flag of the same name that the command has already keeps it, and the setting's is then named after its whole key.
func newSettings(flags *pflag.FlagSet, defaults configs.Config, topics ...*configs.Topic) *settings {
	s := &settings{flags: flags, defaults: defaults}
	flags.SortFlags = false
	if slices.Contains(topics, configs.Models) {
		s.source = flags.String("config", "default",
			"a TOML `file`, or a preset: "+strings.Join(configs.Presets(), ", ")+"; flags override it")
		setGroup(flags, "config", configs.Models.Title, true)
	}
	for _, topic := range topics {
		for _, setting := range configs.Settings() {
			if setting.Topic != topic || setting.Flag == configs.NoFlag {
				continue
			}
			name := setting.Flag
			if flags.Lookup(name) != nil {
				name = strings.NewReplacer(".", "-", "_", "-").Replace(setting.Key)
			}
			flag := flags.VarPF(&settingFlag{Setting: setting, byDefault: setting.Value(defaults)}, name, "", setting.Help)
			if setGroup(flags, name, topic.Title, setting.Common); flag.Value.Type() == "bool" {
				flag.NoOptDefVal = "true"
			}
		}
	}
	if slices.Contains(topics, configs.Judging) {
		flags.BoolFunc("include-resigned", "", func(string) error {
			return errors.New("it overstated accuracies, and is gone. --play-out judges resigned games")
		})
		flags.Lookup("include-resigned").Hidden = true
	}
	return s
}

// addModelCommand defines the flag that makes a program a model.
func (s *settings) addModelCommand() {
	s.flags.StringArrayVar(&s.commands, "model-command", nil, "add the model that this `command` starts, such as \"python model.py\"")
	setGroup(s.flags, "model-command", configs.Models.Title, true)
}

// withProgramsNumbered stands in for the names that programs give themselves once they are started.
func withProgramsNumbered(c configs.Config) configs.Config {
	c.Models = slices.Clone(c.Models)
	for i, model := range c.Models {
		if model.Family == engine.CommandFamily && model.Name == "" {
			c.Models[i].Name = fmt.Sprint("program ", i+1)
		}
	}
	return c
}

// config gives the command's own defaults, under the config that was named, under the flags.
func (s *settings) config() (c configs.Config, err error) {
	c = s.defaults
	if s.flags.Changed("config") {
		if c, err = c.Load(*s.source); err != nil {
			return c, job.Refusal{Cause: err}
		}
	}
	if s.flags.Changed("radius") && s.flags.Changed("radii") {
		return c, usagef("give --radius or --radii, not both")
	}
	if s.flags.Changed("radius") {
		c.Radii = nil
	}
	s.flags.Visit(func(typed *pflag.Flag) {
		if f, isSetting := typed.Value.(*settingFlag); isSetting {
			_ = c.SetFlag(f.Setting, typed.Name, f.given) // Each text has been parsed once.
		}
	})
	for _, command := range s.commands {
		c.Models = append(slices.Clip(c.Models), influence.Spec{Family: engine.CommandFamily}.With("command", command))
	}
	if s.amend != nil {
		s.amend(&c)
	}
	err = withProgramsNumbered(c).Validate()
	if wrong, ok := errors.AsType[configs.Error](err); ok {
		if flag, given := c.Given(wrong.Key); given && flag == "" {
			return c, usagef("config %s: %w", *s.source, err)
		}
		return c, job.Refusal{Cause: err}
	}
	return c, err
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

const modelUsage = "which of the config's models, by `name`, family or model_id " +
	"(default: a study's winner, else best if listed, else exponent 2.4, else the first)"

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
			best = max(slices.IndexFunc(j.Specs, func(m influence.Spec) bool { return m.Value("exponent") == 2.4 }), 0)
		}
		j.Specs = j.Specs[best : best+1]
		return nil
	}
}

// useChance picks the family chance for a flag that works by it, and refuses the flags that would choose another map.
func (s *settings) useChance(flag string, model *string, alsoIdle ...string) error {
	for _, setting := range configs.Settings() {
		if setting.Topic == configs.Models {
			alsoIdle = append(alsoIdle, setting.Flag)
		}
	}
	for _, name := range alsoIdle {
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
