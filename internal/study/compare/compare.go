// Package compare is the study that ranks any models on the same positions: by accuracy, by the losses of
// their values as chances, and by precision at equal coverage.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

var (
	topic = &configs.Topic{Title: "The comparison"}
	add   = configs.Declare([]string(nil), configs.Setting{
		Key: "compare.add", Common: true, Topic: topic, Separators: ", ", Help: "also compare these `families`, such as nearest,katago",
		More: "A comparison also uses target, moves, holdout, sample_every, max_games, by and reference from [tune].",
	})
	baselineName = configs.Declare("", configs.Setting{
		Key: "compare.baseline", Common: true, Topic: topic,
		Help: "measure gains from the model of this `name` or family (default: exponent 2.4, or else the first)",
	})
	heldOutOnly = configs.Declare(false, configs.Setting{
		Key: "compare.held_out_only", Topic: topic,
		Help: "take only the games that a tuning with this seed and holdout would hold out",
	})
)

// Kind is `seiryoku compare`.
var Kind = study.Kind{
	Purpose: job.Purpose{
		Name: "compare", Topics: []*configs.Topic{topic, configs.Grouping}, Resolve: resolve, Idle: idle,
		Defaults: func(c *configs.Config) { c.MapsEvery, c.PositionsEvery = 0, 0 },
	},
	Short: "Rank models by their accuracy on the same positions",
	Long: `Score the config's models on the same sample of positions, print their ranking, and
write the tables and report.html to DIR. The engines katago and gnugo can be models too.`,
	Example: `  seiryoku compare cwi --out classics --config classics
  seiryoku compare cwi --out mine --model-command "python model.py" --slice line,fate
  seiryoku compare cwi --out ceiling --add nearest,katago --katago-model NETWORK.bin.gz`,
	AnswerKey: "comparison",
	Tables: []*folder.Info{
		Standings.Info, Coverages.Info, Reliabilities.Info, WorstPositions.Info, ComparisonGames.Info, ComparisonGroups.Info,
		ComparisonSlices.Info, ComparisonPoints.Info, study.Profiles.Info,
	},
	Exclusions: exclusions, Ask: run, Page: addToPage,
}

// resolve makes all the models studied ones, so none is scored after every move.
func resolve(j *job.Job) error {
	j.Studied, j.Specs = j.Specs, nil
	for _, name := range add.In(j.Config) {
		specs, err := j.Named(name)
		if err != nil {
			return fmt.Errorf("compare.add: %w", err)
		}
		for _, spec := range specs {
			if !slices.ContainsFunc(j.Studied, func(other influence.Spec) bool { return other.Name == spec.Name }) {
				j.Studied = append(j.Studied, spec)
			}
		}
	}
	if heldOutOnly.In(j.Config) && j.Study.Holdout == 0 {
		return errors.New("compare.held_out_only: with a holdout of 0, no game is held out")
	}
	if _, err := slicingsOf(j.Config); err != nil {
		return err
	}
	_, err := baselineOf(j)
	return cmp.Or(err, takeQuestion(j))
}

// slicingsOf gives those of the table comparison_slices.
func slicingsOf(c configs.Config) ([]*study.Slicing, error) {
	return study.SlicingsOf(c, "phase", "line", "distance")
}

// baselineOf indexes the job's studied models.
func baselineOf(j *job.Job) (int, error) {
	wanted := baselineName.In(j.Config)
	if wanted == "" {
		return influence.Baseline(j.Studied), nil
	}
	var names []string
	var ofFamily []int
	for i, spec := range j.Studied {
		if spec.Name == wanted {
			return i, nil
		}
		if spec.Family == wanted {
			ofFamily = append(ofFamily, i)
		}
		names = append(names, spec.Name)
	}
	if len(ofFamily) != 1 {
		return 0, fmt.Errorf("compare.baseline: %q must name one of %s", wanted, strings.Join(names, ", "))
	}
	return ofFamily[0], nil
}

func idle(j *job.Job, key string) string {
	switch key {
	case "ownership.katago_model", "ownership.katago_visits", "ownership.gtp_command": // The ranking would lack an engine.
		return j.WhyNoEngineTakes(key)
	case "tune.holdout":
		if !heldOutOnly.In(j.Config) {
			return "a comparison holds games out only with --held-out-only"
		}
	}
	return ""
}
