package cli

import (
	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func demoCommand() *cobra.Command {
	var j folderJob
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run the main job on embedded games",
		Long: `Run the whole pipeline on embedded 19x19 games, engine-played by KataGo self-play.
Without --out, an earlier demo's output is replaced.`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := j.prepare([]string{"demo"}); err != nil {
				return err
			}
			j.options.FS = demo.Games()
			held, err := folder.Open(j.options.Out)
			if err == nil && held.Manifest.Command == j.purpose.Name && !cmd.Flags().Changed("out") {
				j.options.Overwrite = true
			}
			return j.complete(cmd, pipeline.Run)
		},
	}
	j.addAll(cmd.Flags(), "seiryoku-demo", "demo")
	return cmd
}
