package cli

import (
	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/player"
	"github.com/seiryoku-go/seiryoku/internal/version"
)

func gtpCommand() *cobra.Command {
	var s *settings
	var model, policy string
	topics := []*configs.Topic{configs.Models, configs.Seeding}
	cmd := &cobra.Command{
		Use:   "gtp",
		Short: "Play Go on the boundary of an influence map, or on its big points",
		Long: `Play Go over the Go Text Protocol, version 2, on standard input and output. The player,
"Kidou Senshi Random", picks a random point where the influence map changes sign. With
--policy big-points it plays the move that adds most to its expected area, according to
the model chance.`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if policy != player.Boundary && policy != player.BigPoints {
				return usagef("--policy: %q is not one of %s, %s", policy, player.Boundary, player.BigPoints)
			}
			if policy == player.BigPoints {
				if err := s.useChance("--policy "+policy, &model); err != nil {
					return err
				}
			}
			config, err := s.config()
			if err != nil {
				return err
			}
			purpose := job.Purpose{Name: "gtp", Topics: topics, Resolve: pickModel(model)}
			j, err := s.resolve(cmd, purpose, config, job.Steps{})
			if err != nil {
				return err
			}
			if j.Specs[0].IsProgram() {
				return usagef("--model: %s is another program, which the player cannot use", j.Specs[0].Name)
			}
			options := player.Options{Spec: j.Specs[0], Policy: policy, Seed: uint64(config.Seed), Version: version.String()}
			return player.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options)
		},
	}
	cmd.Flags().StringVar(&model, "model", "", modelUsage)
	cmd.Flags().StringVar(&policy, "policy", player.Boundary, "how to choose a move: boundary or big-points")
	s = newSettings(cmd.Flags(), configs.Default(), topics...)
	return cmd
}
