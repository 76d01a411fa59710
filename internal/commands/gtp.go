package commands

import (
	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/player"
	"github.com/seiryoku-go/seiryoku/internal/version"
)

func gtpCommand() *cobra.Command {
	var s *settings
	var model string
	cmd := &cobra.Command{
		Use:   "gtp",
		Short: "Play Go on the boundary of an influence map",
		Long: `Speak the Go Text Protocol, version 2, on standard input and output as "Kidou Senshi
Random": a player that picks points where the influence map changes sign.`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, spec, err := s.model(model)
			if err != nil {
				return err
			}
			return player.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), spec, uint64(config.Seed), version.String())
		},
	}
	cmd.Flags().StringVar(&model, "model", "", modelUsage)
	s = newSettings(cmd.Flags(), configs.Default())
	return cmd
}
