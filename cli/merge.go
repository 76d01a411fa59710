package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/pipeline"
)

func mergeCommand() *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Complete a run whose shards are all done",
		Long: `Find the duplicates across all shards, and write the table games, the summaries, the
manifest and report.html. The tables with a row for each move are not rewritten.`,
		Args: arguments(1, 1, wantedFolder),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.options.Out = args[0]
			return j.complete(cmd, func(ctx context.Context, o pipeline.Options) (pipeline.Result, error) {
				return pipeline.Merge(ctx, o.Out, o.Runtime)
			})
		},
	}
	j.addRuntime(cmd.Flags())
	return cmd
}
