package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/kind"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func compareCommand(link *serve.Link) *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "compare PATH... --out DIR",
		Short: "Rank models by their accuracy on the same positions",
		Long: `Score the config's models on the same sample of positions, print their ranking, and
write the tables and report.html to DIR. The engines katago and gnugo can be models too.

The paths are as for run. If the only path is a complete run, its games are not copied.`,
		Example: `  seiryoku compare cwi --out classics --config classics
  seiryoku compare cwi --out ceiling --add nearest,katago --katago-model NETWORK.bin.gz`,
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := j.prepare(args); err != nil {
				return err
			}
			j.warnOfOtherSplit(cmd)
			return j.complete(cmd, pipeline.Compare)
		},
	}
	j.addAll(cmd.Flags(), "", kind.Compare, leagueFlags, groupFlags, studyFlags)
	j.amend = link.Amend
	return cmd
}

// warnOfOtherSplit notices a flag that changes which games are held out, where a config such as best.toml says which.
func (j *folderJob) warnOfOtherSplit(cmd *cobra.Command) {
	c := j.options.Config
	_, hasSeed := j.file.Given("seed")
	_, hasHoldout := j.file.Given("tune.holdout")
	if c.Compare.HeldOutOnly && hasSeed && hasHoldout && (c.Seed != j.file.Seed || c.Tune.Holdout > j.file.Tune.Holdout) {
		const warning = "warning: the config has seed %d and holdout %g. If its model was tuned with those, " +
			"then with this --seed or --holdout it is scored on games that it learnt from\n"
		cmd.PrintErrf(warning, j.file.Seed, j.file.Tune.Holdout)
	}
}

func leagueFlags(f *pflag.FlagSet, c *configs.Config) {
	f.Var(&textList{value: &c.Compare.Add, separator: ","}, "add", "also compare these `families`, such as nearest,katago")
	bind(f.StringVar, &c.Compare.Baseline, "baseline", "measure gains from the model of this `name` or family")
	bind(f.BoolVar, &c.Compare.HeldOutOnly, "held-out-only", "take only the games that a tuning with this --seed held out")
}
