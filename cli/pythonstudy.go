package cli

import (
	"cmp"
	"context"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/sample"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// mostGamesForTraining is more than a study takes by default, so that a whole archive of professional games fits.
const mostGamesForTraining = 200_000

// likeCompare makes a command that takes the flags of compare, and one folder. Those flags that only say
// what a comparison writes have no effect.
func likeCompare(name string, link *serve.Link, do func(context.Context, *cobra.Command, *folderJob) error) (*cobra.Command, *folderJob) {
	cmd, j := &cobra.Command{Use: name + " DIR", Args: arguments(1, 1, wantedFolder)}, &folderJob{}
	j.addAll(cmd.Flags(), "", compare.Kind.Name)
	j.amend = link.Amend
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		for _, name := range []string{"out", "overwrite", "by", "reference", "slice", "baseline", "format", "strict"} {
			if cmd.Flags().Changed(name) {
				cmd.PrintErrf("warning: --%s had no effect: nothing is ranked or written\n", name)
			}
		}
		if j.options.Config, err = j.config(); err != nil {
			return err
		}
		j.options.Paths, j.options.Out, j.options.Config.Study.By = args, "", ""
		return j.work(cmd, func(ctx context.Context) error { return do(ctx, cmd, j) })
	}
	return cmd, j
}

// positionsCommand sends the sample that compare would score.
func positionsCommand(link *serve.Link) *cobra.Command {
	var batchSize int
	cmd, j := likeCompare("positions", link, func(ctx context.Context, cmd *cobra.Command, j *folderJob) error {
		const mostInBatch = 1 << 20
		if batchSize < 1 || batchSize > mostInBatch {
			return usagef("batch_size: %d is not between 1 and %d", batchSize, mostInBatch)
		}
		sampled, err := pipeline.Positions(ctx, j.options)
		if err != nil {
			return err
		}
		if more := sampled.Describe().LeftOut[study.OverMaxGames]; more > 0 && !cmd.Flags().Changed("max-games") {
			cmd.PrintErrf("warning: %s left out, to bound memory. A higher max_games takes them\n", text.Plural(more, "game"))
		}
		return link.TellPositions(ctx, sampled, batchSize)
	})
	cmd.Flags().IntVar(&batchSize, "batch-size", 0, "")
	j.defaults.Study.MaxGames = mostGamesForTraining
	return cmd
}

// examplesCommand prints the positions of a stored comparison where one model is most wrong, or two differ most.
func examplesCommand(link *serve.Link) *cobra.Command {
	var names []string
	var count int
	cmd, _ := likeCompare("examples", link, func(ctx context.Context, cmd *cobra.Command, j *folderJob) error {
		f, err := folder.OpenComplete(j.options.Paths[0])
		if err != nil {
			return err
		}
		config, guests, err := job.Meet(ctx, j.options.Config)
		if err != nil {
			return err
		}
		defer guests.Close()
		own, err := j.purpose.Job(config, job.Steps{})
		if err != nil {
			return err
		}
		own.Guests = guests
		s, specs, err := compare.Reopen(ctx, f, own, runtime.GOMAXPROCS(0), names)
		if err != nil {
			return err
		}
		var moves sample.Range
		moves.Low, moves.High, _ = config.Study.Moves.Bounds() // The job has checked them.
		byModel, err := compare.Examples(ctx, s, specs, moves, count)
		var printed [][]map[string]any
		for _, rows := range byModel {
			printed = append(printed, report.ByColumn(rows))
		}
		return cmp.Or(err, printJSON(cmd, map[string]any{"rows": printed}))
	})
	cmd.Flags().StringArrayVar(&names, "of", nil, "")
	cmd.Flags().IntVar(&count, "count", 1, "")
	return cmd
}
