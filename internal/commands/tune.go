package commands

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func tuneCommand() *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "tune PATH... --out DIR",
		Short: "Find the exponent that predicts territory best",
		Long: `Search for the best exponent, say how sure that is and how it depends on the question,
and write the tables, report.html and the winning config best.toml to DIR.

The paths are as for run, or the folder of one complete run, whose games and ownership
are then used as they are stored.`,
		Example: `  seiryoku tune games.tgz --out tuned
  seiryoku tune cwi --out opening --moves 1:50 --objective logloss`,
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := j.prepare(args); err != nil {
				return err
			}
			return j.complete(cmd, pipeline.Tune)
		},
	}
	defaults := configs.Default()
	defaults.MapsEvery = 0 // They are most of a run's size, and the search needs none.
	j.addAll(cmd.Flags(), "", defaults, searchFlags, studyFlags, outputFlags)
	return cmd
}

func searchFlags(f *pflag.FlagSet, c *configs.Config) {
	t := &c.Tune
	bind(f.StringVar, &t.Parameter, "parameter", "exponent, or base to tune exponential decay (default: as the model)")
	bind(f.StringVar, &t.Range, "range", "search `LOW:HIGH` (default 0.5:8, or 0.1:0.9 for the base)")
	bind(f.StringVar, &t.Objective, "objective", "accuracy, brier or logloss")
	bind(f.IntVar, &t.SensitivityGames, "sensitivity-games", "at most `N` games for a row of sensitivity; 0 skips it")
	bind(f.Float64Var, &t.Tolerance, "tolerance", "scores within this of the best are nearly as good")
}
