// Package configs holds the table of settings, the Config that has their values, and the presets.
//
// Measures and studies add their own settings to the table, so import package pipeline to have them all.
package configs

import (
	"fmt"
	"maps"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
)

// Config is all that decides a job's rows, besides its inputs. Start from Default or Load.
// The settings that have no field, such as "tune.objective", are changed with Set.
type Config struct {
	Exponents, Radii      []float64
	Radius                float64
	Edge, Walls, Strength string
	// Models may leave keys out. Specs gives the full list.
	Models []influence.Spec

	Encoding, Format                      string
	MapsEvery, PositionsEvery, ChunkFiles int
	Stagger                               bool
	Seed                                  int64

	Ownership Ownership
	Filter    Filter
	Study     Study

	// declared has the values of the settings that Declare added.
	declared map[string]any
	// given has the keys that the user gave, each with its flag, or with nothing if a file gave it.
	given map[string]string
	// hadIncludeResigned says that play_out stands in for a file's include_resigned.
	hadIncludeResigned bool
}

// Ownership says how final territory is decided.
type Ownership struct {
	Source                                 string
	Playouts                               int
	PlayOut                                bool
	KataGoCommand, KataGoModel, GTPCommand string
	KataGoVisits                           int
	EngineTimeout                          float64
}

// Filter chooses games. Its zero value takes all.
type Filter struct {
	Years, Handicap Span
	Board           Board
	Players         []string
	Games           string
	Sample          int
	SkipFitted      bool
}

// Study chooses the positions and points that any study scores. A config file has these keys under [tune].
type Study struct {
	Target                string
	Moves                 Span
	Holdout               float64
	SampleEvery, MaxGames int
	By, Reference         string
}

// Default has every setting's default.
func Default() (c Config) {
	for _, s := range settings {
		s.set(&c, s.Default)
	}
	c.Exponents = slices.Clone(c.Exponents)
	return c
}

// Set gives a key a value, as a config file would. Call Validate for its range.
func (c *Config) Set(key string, value any) error {
	s := Find(key)
	if s == nil {
		return fmt.Errorf("unknown key %q; `seiryoku config` prints every key", key)
	}
	converted, err := s.convert(value)
	if err != nil {
		return Error{key, err}
	}
	s.set(c, converted)
	c.given = with(c.given, key, "")
	return nil
}

// SetFlag gives a setting the texts that were typed for a flag. It wins over the keys of Models too.
func (c *Config) SetFlag(s *Setting, flag string, texts []string) error {
	value, err := s.Parse(texts...)
	if err != nil {
		return Error{s.Key, err}
	}
	s.set(c, value)
	c.given = with(c.given, s.Key, flag)
	c.Models = slices.Clone(c.Models)
	for i, model := range c.Models {
		if p, _ := model.Parameter(s.Parameter); model.Given(s.Parameter) != nil {
			c.Models[i] = model.Without(s.Parameter)
			if !p.Setup {
				c.Models[i].Name = "" // It may describe the old value.
			}
		}
	}
	return nil
}

// Given reports whether the user gave a key, even with its default value. flag is empty unless a flag gave it.
func (c Config) Given(key string) (flag string, given bool) {
	flag, given = c.given[key]
	return flag, given
}

// with copies the map, which copies of a Config share.
func with[T any](values map[string]T, key string, value T) map[string]T {
	changed := map[string]T{}
	maps.Copy(changed, values)
	changed[key] = value
	return changed
}
