package commands

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/bridge"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func compareCommand(link *bridge.Link) *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "compare PATH... --out DIR",
		Short: "Rank any models on the same positions, with KataGo as the ceiling",
		Long: `Score the config's models on one seeded sample of positions, print them ranked, and
write the tables and report.html to DIR. The families katago and gnugo are models too.

The paths are as for run, or the folder of one complete run, whose games and ownership
are then used as they are stored.`,
		Example: `  seiryoku compare cwi --out classics --config classics
  seiryoku compare cwi --out ceiling --add nearest,katago --katago-model NETWORK.bin.gz`,
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error { return j.study(cmd, args, pipeline.Compare) },
	}
	defaults := configs.Default()
	defaults.MapsEvery, defaults.PositionsEvery = 0, 0
	j.addAll(cmd.Flags(), "", defaults, leagueFlags, studyFlags)
	j.amend = link.Amend
	return cmd
}

func leagueFlags(f *pflag.FlagSet, c *configs.Config) {
	bind(f.StringVar, &c.Compare.Add, "add", "also compare these `families`, such as nearest,katago")
	bind(f.StringVar, &c.Compare.Baseline, "baseline", "measure gains from the model of this `name` or family")
	bind(f.BoolVar, &c.Compare.HeldOutOnly, "held-out-only", "take only the games that a tuning with this --seed held out")
}
