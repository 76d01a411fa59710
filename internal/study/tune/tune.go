// Package tune is the study that finds the parameters with which a model predicts final ownership best,
// and says how sure that is.
//
// Start at run.go. line.go searches one parameter, thrifty.go one of a slow model, joint.go several, and shape.go fits a
// free kernel. parts.go repeats the search in groups of games and slices of points, and sensitivity.go under other settings.
package tune

import (
	"errors"
	"math"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

var (
	topic     = &configs.Topic{Title: "The search"}
	modelName = configs.Declare("", configs.Setting{
		Key: "tune.model", Common: true, Topic: topic, Help: "which of the config's models to tune, by `name` or family",
		More: "If empty, the first power law or exponential decay.",
	})
	parameters = configs.Declare([]string(nil), configs.Setting{
		Key: "tune.parameter", Common: true, Topic: topic, Separators: ", ",
		Help: "search the parameters with these `names`, or fit a shape (default: all but the radius)",
	})
	ranges = configs.Declare([]string(nil), configs.Setting{
		Key: "tune.range", Common: true, Topic: topic, Separators: ",;",
		Help: "where to search, as `NAME=LOW:HIGH,...`, or LOW:HIGH for a single parameter",
	})
	objective = configs.Declare("accuracy", configs.Setting{
		Key: "tune.objective", Common: true, Topic: topic, Choices: []string{"accuracy", "brier", "logloss"},
		Help: "the `measure` to optimise: accuracy, brier or logloss",
	})
	sensitivityGames = configs.Declare(0, configs.Setting{
		Key: "tune.sensitivity_games", Common: true, Topic: topic, Max: math.MaxInt32,
		Help: "also show how the optimum depends on the question, on at most `N` games, such as 5000",
	})
	tolerance = configs.Declare(0.001, configs.Setting{
		Key: "tune.tolerance", Topic: topic, Max: 1,
		Help: "a candidate is nearly as good if its accuracy or loss is within this `amount` of the best",
		More: "For accuracy, 0.001 is 0.1 percentage points.",
	})
)

// Kind is `seiryoku tune`.
var Kind = study.Kind{
	Purpose: job.Purpose{
		Name: "tune", Topics: []*configs.Topic{topic, configs.Grouping, configs.PerModel}, Resolve: resolve, Idle: idle,
		Defaults: func(c *configs.Config) { c.MapsEvery = 0 }, // Maps are most of a run's size, and the search needs none.
	},
	Short: "Find the exponent or other parameters with which a model predicts best",
	Long: `Search for the parameters with which a model predicts final ownership best, and report how
sure the answer is. Write the tables, report.html and the winner's config best.toml to DIR.`,
	Example: `  seiryoku tune games.tgz --out tuned
  seiryoku tune cwi --out phases --slice phase
  seiryoku tune cwi --out joint --parameter exponent,radius --range exponent=1:3,radius=2:13
  seiryoku tune cwi --out eras --play-out --by era
  seiryoku tune cwi --out shape --parameter shape`,
	AnswerKey: "tuning",
	Tables: []*folder.Info{
		Curves.Info, CurveGames.Info, Sensitivities.Info, Calibrations.Info, Kernels.Info, TunedGroups.Info,
		TunedSlices.Info, study.Profiles.Info,
	},
	Exclusions: func(j *job.Job) ([]study.Exclusion, error) { return study.Learnt(j, j.Studied[0]) },
	Ask:        run, Page: addToPage,
}

// Search makes a config tune some parameters of the models of one family, over their whole ranges.
func Search(c *configs.Config, family string, names []string) {
	modelName.Set(c, family)
	parameters.Set(c, names)
	ranges.Set(c, nil)
}

// resolve leaves the config's models to be scored after every move only if the job stores its games.
func resolve(j *job.Job) error {
	if err := job.RefuseEngines(j); err != nil {
		return err
	}
	s, err := spaceOf(j.Config)
	if err != nil {
		return err
	}
	if len(s.axes) == 0 && j.Study.By != "" {
		return errors.New("tune.by: a shape has no single optimum to compare between groups. " +
			"Fit it on each group with --games, or use `seiryoku compare --by` on its best.toml")
	}
	slicings, err := study.SlicingsOf(j.Config)
	if err != nil {
		return err
	}
	if len(s.axes) == 0 && slicings != nil {
		return errors.New("tune.slice: a shape has no single optimum to compare between slices. " +
			"Use `seiryoku compare --slice` on its best.toml")
	}
	fixed := s.model
	for _, a := range s.axes {
		fixed = fixed.Without(a.Name)
	}
	j.Studied = []influence.Spec{fixed, s.reference}
	if !j.StoresGames {
		j.Specs = nil
	}
	return nil
}

func idle(j *job.Job, key string) string {
	switch tuned := j.Studied[0]; {
	case key == sensitivityGames.Key && slices.ContainsFunc(parameters.In(j.Config), sameName(shapeParameter)):
		return "a shape has no sensitivity table. Fit it again with --moves or --target"
	case configs.Find(key).Topic != configs.Models || key == "models" || j.AnyModelTakes(key):
		return ""
	case key == "exponents" && tuned.Takes("exponent"):
		return "the tuning searches the exponent, and --range says where"
	default:
		return "the family " + tuned.Family + " has no setting " + key
	}
}
