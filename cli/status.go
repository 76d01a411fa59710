package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func statusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status DIR",
		Short: "Say which shards of a run are done",
		Args:  arguments(1, 1, wantedFolder),
		RunE:  func(cmd *cobra.Command, args []string) error { return printStatus(cmd, args[0], asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print shards, done, missing and complete as JSON")
	return cmd
}

func printStatus(cmd *cobra.Command, dir string, asJSON bool) error {
	status, err := pipeline.Status(dir)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, status)
	}
	dir = text.ShellWord(text.Printable(dir))
	next := "The run is complete."
	if len(status.Missing) > 0 {
		missing := folder.ListShards(status.Missing)
		next = fmt.Sprintf("Missing: %s\nDo each with: seiryoku run --plan %s --shard I", missing, dir)
	} else if !status.Complete {
		next = "Finish with: seiryoku merge " + dir
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d of %d shards are done.\n%s\n", len(status.Done), status.Shards, next)
	return err
}
