package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

func configCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "config [PRESET]",
		Short:   "Print a built-in config, as a start for your own",
		Long:    "Print a preset: " + strings.Join(configs.Presets(), ", ") + ". The default one explains every key.",
		Example: "  seiryoku config > mine.toml",
		Args:    arguments(0, 1, "one preset at most"),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := configs.PresetText(cmp.Or(strings.Join(args, ""), "default"))
			if err != nil {
				return job.Refusal{Cause: err}
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
}
