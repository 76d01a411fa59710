package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/pipeline"
)

func planCommand() *cobra.Command {
	var j folderJob
	var shards int
	cmd := &cobra.Command{
		Use:   "plan PATH... --out DIR --shards N",
		Short: "Split a run into shards for a cluster",
		Long: `Split the inputs into shards of about equal work, and save them with the config in DIR.
Then do each shard with "run --plan DIR --shard I", in any order and on any machine that
sees the same paths. Finish with "merge DIR".`,
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error {
			if shards < 1 || shards > pipeline.MaxShards {
				return usagef("--shards: give a number between 1 and %d", pipeline.MaxShards)
			}
			if j.strict {
				cmd.PrintErrln("warning: --strict had no effect: a plan reads no game. Give it to the shards or to merge")
			}
			if err := j.prepare(args); err != nil {
				return err
			}
			err := j.work(cmd, func(ctx context.Context) error { return pipeline.Plan(ctx, j.options, shards) })
			if err != nil {
				return err
			}
			return printStatus(cmd, j.options.Out, j.json)
		},
	}
	cmd.Flags().IntVar(&shards, "shards", 0, "the number `N` of shards")
	j.addAll(cmd.Flags(), "", "run")
	return cmd
}
