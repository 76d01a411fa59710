package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
)

// modelsEvery thins the archive, which the slowest models would take a quarter of an hour over.
const modelsEvery = 3

// models runs each model of the presets alone and warm, on games that no model was fitted on.
func (b *bench) models() error {
	fmt.Printf("%-30s %7s %7s %10s %12s\n", "model, largest board", "games", "area %", "territory", "moves/CPU s")
	dir, err := b.unpack("models", modelsEvery)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, preset := range []string{"default", "article", "corrections", "classics", "best"} {
		config, err := configs.Load(preset)
		if err != nil {
			return err
		}
		specs, err := config.Specs()
		for i := 0; i < len(specs) && err == nil; i++ {
			if !seen[specs[i].Name] {
				seen[specs[i].Name], err = true, b.model(dir, specs[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) model(dir string, spec influence.Spec) error {
	config, path := configs.Default(), filepath.Join(b.scratch, "model.toml")
	config.Exponents, config.Models, config.Filter.SkipFitted = nil, []influence.Spec{spec}, true
	text, err := config.TOML(configs.Default())
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		return err
	}
	c, err := b.run(nil, b.warm(dir, "--config", path)...)
	if err != nil {
		return err
	}
	var games int64
	accuracy := map[string]float64{}
	for _, row := range c.Summary {
		if row.Phase == "all" && row.Games >= games {
			games, accuracy[row.Target] = row.Games, 100*row.Accuracy
		}
	}
	fmt.Printf("%-30s %7d %7.2f %10.2f %12.0f\n", spec.Name, games, accuracy["area"], accuracy["territory"], c.rate)
	return nil
}
