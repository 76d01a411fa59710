package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report DIR",
		Short: "Write a run's report.html and figures again",
		Args:  arguments(1, 1, wantedFolder),
		RunE: func(cmd *cobra.Command, args []string) error {
			results, err := pipeline.Document(args[0])
			if err != nil {
				return err
			}
			if err := results.Write(cmd.Context()); err != nil {
				return err
			}
			printWarnings(cmd, results.Alerts())
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "Report:", text.Printable(filepath.Join(args[0], folder.ReportFile)))
			return err
		},
	}
}
