package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// This file finds the models that show may draw: the user's own, and those of a folder.

// configOver lays the user's settings over those of a folder, which may be nil, and starts the user's own programs.
// Without --model, it picks the model that the user has added, or else a study's winner.
func (s *showing) configOver(ctx context.Context, stored *folder.Folder) (config configs.Config, err error) {
	if s.own, err = s.config(); err != nil {
		return config, err
	}
	var winner influence.Spec
	if stored != nil && !s.flags.Changed("config") {
		if s.defaults, winner, err = storedConfig(stored); err != nil {
			return config, err
		}
		s.own = s.own.WithProgramsOf(s.defaults)
	}
	if s.own, s.guests, err = job.Meet(ctx, s.own); err != nil {
		return config, err
	}
	if s.model == "" && s.commands != nil {
		s.model = s.own.Models[len(s.own.Models)-1].Name
	}
	if stored == nil || s.flags.Changed("config") {
		return s.own, nil
	}
	s.commands, s.amend = nil, nil
	if config, err = s.config(); err != nil {
		return config, err
	}
	for _, mine := range s.own.Models {
		config.Models = slices.DeleteFunc(config.Models, func(m influence.Spec) bool { return m.Name == mine.Name })
	}
	if s.model == "" && winner.Name != "" && s.drawsMap() {
		if _, err := winner.Resolve(); err != nil {
			return config, fmt.Errorf("the winner in %s, %s, is a Python function or of a family that this program lacks. "+
				"Choose another model with --model", stored.Dir, winner.Name)
		}
		s.model = "0" // That is its model_id, whatever the flags have made of its name.
	}
	config.Models = append(config.Models, s.own.Models...)
	return config, nil
}

// storedConfig has a study's own models, the winner first, in place of those that its config lists. It leaves out
// any that this program cannot build.
func storedConfig(stored *folder.Folder) (config configs.Config, winner influence.Spec, err error) {
	config = stored.Manifest.Config
	if study.Named(stored.Manifest.Command) != nil {
		d, err := pipeline.Document(stored.Dir)
		if err != nil {
			return config, winner, err
		}
		if len(d.Studied) > 0 {
			winner, config.Exponents, config.Models = d.Studied[0], nil, d.Studied
		}
		for _, model := range d.Models {
			if d.OwnsGames() && !slices.ContainsFunc(config.Models, func(m influence.Spec) bool { return m.Name == model.Name }) {
				config.Models = append(config.Models, model)
			}
		}
	}
	config.Models = slices.DeleteFunc(slices.Clone(config.Models), func(m influence.Spec) bool {
		_, err := m.Resolve()
		return err != nil
	})
	if len(config.Models)+len(config.Exponents) == 0 {
		config.Exponents = configs.Default().Exponents
	}
	return config, winner, nil
}

// ownModels are those that the user's settings give. An engine counts once a flag names it or its program.
func (s *showing) ownModels() []influence.Spec {
	models, _ := s.own.Specs() // The config has been checked.
	if s.model == s.spec.Family || s.flags.Changed("katago-model") || s.flags.Changed("gtp-command") {
		engines, _ := s.own.Named(s.spec.Family)
		models = append(models, engines...)
	}
	return models
}
