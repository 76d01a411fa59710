package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func runCommand(link *serve.Link) *cobra.Command {
	var j folderJob
	var plan string
	var shard int
	cmd := &cobra.Command{
		Use:   "run PATH... --out DIR",
		Short: "Score influence models on game records, folders and archives",
		Long: `Read every game under the paths, judge its final ownership, score each model after
every move, and write the tables and report.html to DIR.

Inputs are folders, records (SGF, GIB, NGF, UGF and OGS's JSON), and .zip, .tar and .7z
archives. Records and tar files may be compressed by gzip, bzip2, xz or zstd. A game that
cannot be read becomes a row of the table rejects. If a run is stopped, the same command
resumes it.

A path may also be the folder of a complete run. Its games keep their stored ownership,
and its records are not needed.`,
		Example: `  seiryoku run games.tgz --out cwi
  seiryoku run cwi --out rivals --config classics --maps-every 0
  seiryoku run cwi fox newgames --out all --play-out
  seiryoku run --plan big --shard 3`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("plan") || cmd.Flags().Changed("shard") {
				return j.runShard(cmd, args, plan, shard)
			}
			if len(args) == 0 {
				return usagef("run takes %s", wantedPaths)
			}
			return j.do(cmd, args, pipeline.Run)
		},
	}
	j.addAll(cmd.Flags(), "", "run")
	j.amend = link.Amend
	cmd.Flags().StringVar(&plan, "plan", "", "do one shard of the plan in this `folder`")
	cmd.Flags().IntVar(&shard, "shard", 0, "with --plan, do shard number `I`, counted from 0")
	setRare(cmd.Flags(), "plan", "shard")
	return cmd
}

func (j *folderJob) runShard(cmd *cobra.Command, args []string, dir string, shard int) error {
	flags := cmd.Flags()
	if !flags.Changed("plan") || !flags.Changed("shard") {
		return usagef("--plan and --shard go together")
	}
	if len(args) > 0 || slices.ContainsFunc([]string{"out", "overwrite", "ownership-from", "model-command"}, flags.Changed) {
		return usagef("the plan sets the inputs, the models and the output, " +
			"so give no path, --out, --overwrite, --ownership-from or --model-command")
	}
	if j.options.AllowDamaged {
		cmd.PrintErrln("warning: --allow-damaged had no effect on a shard. Give it to plan or to merge")
	}
	stored, err := folder.Open(dir)
	if err != nil {
		return err
	}
	if count := len(stored.Manifest.Shards); shard < 0 || shard >= count {
		return usagef("--shard: the plan has shards 0 to %d, not %d", count-1, shard)
	}
	j.options.Out = dir
	if !flags.Changed("config") {
		j.defaults = stored.Manifest.Config
	}
	config, err := j.config()
	if err != nil {
		return err
	}
	config = config.WithProgramsOf(stored.Manifest.Config)
	if key := j.purpose.Difference(stored.Manifest.Config, config); key != "" {
		return fmt.Errorf("the plan in %s has another config: %s. Make a new plan to change it", dir, key)
	}
	var result pipeline.Result
	if err := j.work(cmd, func(ctx context.Context) (err error) {
		result, err = pipeline.RunShard(ctx, dir, shard, j.options.Runtime)
		return err
	}); err != nil {
		return err
	}
	if result.AlreadyDone {
		cmd.PrintErrf("Shard %d was already done.\n", shard)
	} else {
		cmd.PrintErrf("Shard %d is done. Games: %s read, %s rejected.\n",
			shard, text.Thousands(result.Games), text.Thousands(result.Rejected))
	}
	if err := printStatus(cmd, dir, j.json); err != nil {
		return err
	}
	if !j.strict || result.AlreadyDone {
		return nil
	}
	counts, err := stored.SkippedBy(shard)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // The run may have been merged meanwhile.
		return err
	}
	counts.Rejected = result.Rejected
	return j.checkStrict(counts)
}
