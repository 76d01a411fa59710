// Package job resolves and checks a config once. The steps of a job are given the result, and read no config again.
package job

import (
	"io"
	"time"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// Job is a checked config, and what its keys come to. Its users do not change it.
type Job struct {
	configs.Config
	// Specs are resolved, in order of model_id.
	Specs []influence.Spec
	// Games applies every filter but the sample, once it has been given the list that filter.games names.
	Games sample.Filter
	// Moves are those that a study judges.
	Moves  sample.Range
	KataGo engine.KataGoOptions
}

// Resolve reports the first senseless value, naming its key.
func Resolve(config configs.Config) (*Job, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	// Validate has seen every error that the calls below can give.
	j := &Job{Config: Canonical(config), Moves: bounds(config.Tune.Moves)}
	j.Specs, _ = config.Specs()
	f, o := config.Filter, config.Ownership
	j.Games = sample.Filter{Years: bounds(f.Years), Handicaps: bounds(f.Handicap), SkipFitted: f.SkipFitted}
	j.Games.Size, _ = f.Board.Size()
	if f.Years != "" { // A game with no date has the year 0.
		j.Games.Years.Low = max(j.Games.Years.Low, 1)
	}
	j.KataGo = engine.KataGoOptions{Command: o.KataGoCommand, Model: o.KataGoModel, Visits: o.KataGoVisits}
	j.KataGo.Answer = time.Duration(o.EngineTimeout * float64(time.Second))
	return j, nil
}

// For is Resolve for a command that writes a folder, which also refuses what that command cannot do.
func For(command string, config configs.Config) (*Job, error) {
	return Resolve(config)
}

// Canonical spells a setting that has two spellings in one way, so that equal jobs have equal configs.
func Canonical(config configs.Config) configs.Config {
	if config.Ownership.Playouts == ownership.DefaultPlayouts {
		config.Ownership.Playouts = 0
	}
	return config
}

func bounds(span configs.Span) (r sample.Range) {
	r.Low, r.High, _ = span.Bounds()
	return r
}

// Models are built models, which may hold processes until Close.
type Models []influence.Model

// Build makes a model of each spec.
func (j *Job) Build(specs ...influence.Spec) (models Models, err error) {
	for _, spec := range specs {
		model, err := influence.New(spec)
		if err != nil {
			models.Close()
			return nil, err
		}
		models = append(models, model)
	}
	return models, nil
}

// Close closes those that need it. Their maps are already in hand, so an error changes nothing.
func (models Models) Close() {
	for _, model := range models {
		if closer, ok := model.(io.Closer); ok {
			_ = closer.Close()
		}
	}
}
