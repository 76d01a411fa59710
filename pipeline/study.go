package pipeline

import (
	"context"

	"github.com/seiryoku-go/seiryoku/internal/runstore"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/tune"
)

// study is the step after the merge: it asks the job's question of the games in source.
func (r *run) study(ctx context.Context, source *runstore.Folder) error {
	corpus, err := study.Load(ctx, source, r.job, r.workers())
	if err != nil {
		return err
	}
	return tune.Run(ctx, r.job, corpus, r.folder, func(stage string, done, total int) {
		r.progress(Progress{Stage: stage, Done: int64(done), Total: int64(total)})
	})
}
