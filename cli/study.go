package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// studyCommand is the command of any kind of study.
func studyCommand(kind *study.Kind, link *serve.Link) *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use: kind.Name + " PATH... --out DIR", Short: kind.Short, Example: kind.Example,
		Long: kind.Long + "\n\nThe paths are as for run. If the only path is a complete run, its games are not copied.",
		Args: arguments(1, -1, wantedPaths),
		RunE: func(cmd *cobra.Command, args []string) error {
			return j.do(cmd, args, func(ctx context.Context, options pipeline.Options) (pipeline.Result, error) {
				return pipeline.Do(ctx, kind.Name, options)
			})
		},
	}
	j.addAll(cmd.Flags(), "", kind.Name)
	j.amend = link.Amend
	return cmd
}
