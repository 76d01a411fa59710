package job

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
)

// Guests are the models of other processes that a job has met. Their programs keep running until Close.
// Its methods take nil for none.
type Guests struct {
	// These are indexed by the model's name. A list of games may be long, so no config or table holds it.
	running      map[string]*engine.Guest
	fingerprints map[string][]string
}

// Meet starts the programs of a config's models, and gives the config with what they say of themselves.
// What the config says comes first. A model that nothing names is called by its command.
func Meet(ctx context.Context, config configs.Config) (_ configs.Config, guests *Guests, err error) {
	guests = &Guests{map[string]*engine.Guest{}, map[string][]string{}}
	config.Models = slices.Clone(config.Models)
	for i, spec := range config.Models {
		if spec.Family == engine.CommandFamily {
			if spec, err = guests.start(ctx, spec, config.Ownership.EngineTimeout); err != nil {
				guests.Close()
				return config, nil, fmt.Errorf("model %s: %w", cmp.Or(spec.Name, spec.Text("command")), err)
			}
		}
		if t := spec.TrainedOn; t != nil && spec.Cost() == influence.Remote {
			guests.fingerprints[spec.Name], spec.TrainedOn = t.Fingerprints, new(*t)
			spec.TrainedOn.Fingerprints = nil
		}
		config.Models[i] = spec
	}
	return config, guests, nil
}

func (g *Guests) start(ctx context.Context, spec influence.Spec, timeout float64) (influence.Spec, error) {
	model, err := influence.New(spec.With("engine_timeout", cmp.Or(spec.Given("engine_timeout"), any(timeout))))
	if err != nil {
		return spec, err
	}
	guest := model.(*engine.Guest)
	said, err := guest.Introduce(ctx)
	name := cmp.Or(spec.Name, said.Name, spec.Text("command"))
	if err == nil && g.running[name] != nil {
		err = fmt.Errorf("another program is called %q too. Give each a name in a config", name)
	}
	if err != nil {
		_ = guest.Close() // It never fails.
		return spec, err
	}
	g.running[name] = guest
	spec.Name, spec.TrainedOn = name, cmp.Or(spec.TrainedOn, said.TrainedOn)
	return spec.With("output", guest.Spec.Given("output")), nil
}

// model is nil unless the spec's program is running. Closing it leaves that alone.
func (g *Guests) model(spec influence.Spec) influence.Model {
	if g == nil || spec.Family != engine.CommandFamily || g.running[spec.Name] == nil {
		return nil
	}
	return &g.running[spec.Name].Remote
}

// Fingerprints are the games that a model says it learnt from.
func (g *Guests) Fingerprints(name string) []string {
	if g == nil {
		return nil
	}
	return g.fingerprints[name]
}

// Close ends the programs.
func (g *Guests) Close() {
	if g != nil {
		for _, guest := range g.running {
			_ = guest.Close() // It never fails.
		}
	}
}
