package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/kind"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func tuneCommand(link *serve.Link) *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "tune PATH... --out DIR",
		Short: "Find the exponent or other parameters with which a model predicts best",
		Long: `Search for the parameters with which a model predicts final ownership best. Report how
sure the answer is, and how it changes with the phase, the era and other choices. Write
the tables, report.html and the winner's config best.toml to DIR.

The paths are as for run. If the only path is a complete run, its games are not copied.`,
		Example: `  seiryoku tune games.tgz --out tuned
  seiryoku tune cwi --out opening --moves 1:50 --objective logloss
  seiryoku tune cwi --out joint --parameter exponent,radius --range exponent=1:3,radius=2:13
  seiryoku tune cwi --out eras --play-out --by era
  seiryoku tune cwi --out bouzy --model bouzy
  seiryoku tune cwi --out shape --parameter shape`,
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error { return j.do(cmd, args, pipeline.Tune) },
	}
	j.addAll(cmd.Flags(), "", kind.Tune, searchFlags, groupFlags, studyFlags, outputFlags)
	j.amend = link.Amend
	return cmd
}

func searchFlags(f *pflag.FlagSet, c *configs.Config) {
	t := &c.Tune
	bind(f.StringVar, &t.Model, "model", "which of the config's models to tune, by `name` or family")
	f.Var(&textList{value: &t.Parameter, separator: ","}, "parameter",
		"search the parameters with these `names`, or fit a shape (default: all but the radius)")
	f.Var(&textList{value: &t.Range, separator: ","}, "range",
		"where to search, as `NAME=LOW:HIGH,...`, or LOW:HIGH for a single parameter")
	bind(f.StringVar, &t.Objective, "objective", "what to optimise: accuracy, brier or logloss")
	bind(f.IntVar, &t.SensitivityGames, "sensitivity-games",
		"use at most `N` games for each row of the sensitivity table; 0 skips the table")
	bind(f.Float64Var, &t.Tolerance, "tolerance",
		"a candidate is nearly as good if its accuracy or loss is within this of the best")
}
