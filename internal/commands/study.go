package commands

import (
	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/runstore"
)

// study runs tune or compare. A question that the command cannot answer is wrong usage.
func (j *folderJob) study(cmd *cobra.Command, paths []string, do wholeJob) error {
	if err := j.prepare(paths); err != nil {
		return err
	}
	if _, err := job.For(cmd.Name(), j.options.Config); err != nil {
		return usageError{err}
	}
	stored := len(paths) == 1 && runstore.IsRun(paths[0])
	for _, name := range []string{"encoding", "chunk-files", "maps-every", "positions-every", "stagger", "classes"} {
		if stored && cmd.Flags().Changed(name) {
			cmd.PrintErrf("warning: --%s is for reading records, and a stored run has been read already\n", name)
		}
	}
	return j.complete(cmd, do)
}
