package configs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/seiryoku-go/seiryoku/influence"
)

// This file lets a tuning's best.toml say what its model learnt from.

// earlierWinner matches the first line of a best.toml. Those of releases up to 0.3.0 have no key trained_on.
var earlierWinner = regexp.MustCompile(`\A\x{feff}?# The best \S+ by \w+ on \w+, over (\d+) games on (\d+x\d+)\.`)

// EarlierTraining is that of a tuning of format 3 or before, with its config, its board and its number of held-out games.
func EarlierTraining(c Config, board string, heldOut int) *influence.Training {
	t := &influence.Training{Board: board, Moves: string(c.Study.Moves), Tuning: "."}
	if heldOut > 0 {
		t.Split, t.Seed, t.Holdout = influence.ByRecord, c.Seed, c.Study.Holdout
	}
	return t
}

// withTraining completes the models of a file that lies in dir.
func (c Config) withTraining(text []byte, dir string) Config {
	c.Models = slices.Clone(c.Models)
	knows := func(model influence.Spec) bool { return model.TrainedOn != nil }
	if head := earlierWinner.FindSubmatch(text); head != nil && !slices.ContainsFunc(c.Models, knows) {
		c = c.withEarlierTraining(string(head[1]), string(head[2]), dir)
	}
	for i, model := range c.Models {
		if t := model.TrainedOn; t != nil && t.Tuning == "." {
			c.Models[i].TrainedOn = new(*t)
			c.Models[i].TrainedOn.Tuning = dir
		}
	}
	return c
}

// withEarlierTraining reads the split from the manifest beside the file. Without one, only the file of release 0.3.0 tells it.
func (c Config) withEarlierTraining(games, board, dir string) Config {
	var manifest struct {
		Config Config
		Tuning struct {
			Games   json.Number
			Board   string
			HeldOut int `json:"held_out_games"`
		}
	}
	text, _ := os.ReadFile(filepath.Join(dir, "manifest.json")) // There need be none.
	t := &influence.Training{Split: influence.UnknownSplit, Board: board}
	_, hasSeed := c.Given("seed")
	switch tuning := &manifest.Tuning; {
	case json.Unmarshal(text, &manifest) == nil && tuning.Games.String() == games && tuning.Board == board:
		t = EarlierTraining(manifest.Config, board, tuning.HeldOut)
	case hasSeed:
		t.Split, t.Seed, t.Holdout = influence.ByRecord, c.Seed, c.Study.Holdout
	}
	if _, isPowerLaw := c.Given("exponents"); isPowerLaw {
		c.Models = slices.Insert(c.Models, 0, influence.Spec{})
	}
	if len(c.Models) > 0 {
		c.Models[0].TrainedOn = t
	}
	return c
}

// WithoutTraining is the config as releases up to 0.3.0 read it.
func (c Config) WithoutTraining() Config {
	var models []influence.Spec
	for _, model := range c.Models {
		wasAdded := model.TrainedOn != nil && len(model.Table()) == 1
		if model.TrainedOn = nil; !wasAdded {
			models = append(models, model)
		}
	}
	c.Models = models
	return c
}
